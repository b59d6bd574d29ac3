"use server";

import { refresh } from "next/cache";
import { headers } from "next/headers";
import { RedirectType, redirect } from "next/navigation";
import { getLocale } from "next-intl/server";
import { z } from "zod";
import { appContext } from "@/lib/app-context";
import type { Actor } from "@/lib/core/actor";
import type { FormState, FormValues } from "@/lib/core/form-state";
import { parseInput } from "@/lib/core/input";
import type { Language } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { movePhoto, removePhoto, restorePhoto } from "@/lib/owners/listing/change-photos";
import { deleteDraft } from "@/lib/owners/listing/drafts";
import { importFromPartner } from "@/lib/owners/listing/import-from-partner";
import { pauseListing, publishListing } from "@/lib/owners/listing/publish-listing";
import { leaveListingStep, saveListingStep } from "@/lib/owners/listing/save-listing-step";
import { listingPath, listingSteps, newListingId } from "@/lib/owners/listing/steps";
import { suggestPin } from "@/lib/owners/listing/suggest-pin";
import { clientAddress } from "@/lib/web/client-address";
import { attempt } from "@/lib/web/explain-on-page";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

/** Every button of a step sends the step's form, so that none of them loses what is typed in it. */
export async function saveStepAction(_: FormState, form: FormData): Promise<FormState> {
  let typed: FormValues | undefined;
  const state = await submitForm(form, async (values, language) => {
    typed = values;
    const actor = await currentActor();
    const destination = values.photo
      ? await changePhoto(actor, values)
      : await saveOrLeave(actor, values, language);
    // The browser's Back must show what was saved, and must not offer to start a second draft.
    refresh();
    if (destination)
      redirect(destination, values.id === newListingId ? RedirectType.replace : RedirectType.push);
  });
  return { values: typed, ...state };
}

const photoChanges = { move: movePhoto, remove: removePhoto, restore: restorePhoto };

/** A button sends one value, which says all that it wants: "remove KEY", or "move KEY 2". */
async function changePhoto(actor: Actor, { id, photo }: FormValues): Promise<undefined> {
  const [verb, key, position] = String(photo).split(" ");
  const { change } = parseInput(z.object({ change: z.enum(["move", "remove", "restore"]) }), {
    change: verb,
  });
  await photoChanges[change](appContext(), { actor, id, key, position });
}

/** Gives the page to go to. */
async function saveOrLeave(actor: Actor, values: FormValues, language: Language): Promise<string> {
  const input = { ...values, language };
  if (!values.leave_for) {
    const { id, next } = await saveListingStep(appContext(), { ...input, actor });
    return listingPath(language, id, next);
  }
  await leaveListingStep(appContext(), { ...input, actor });
  const step = listingSteps.find((name) => name === values.leave_for);
  return step ? listingPath(language, String(values.id), step) : pagePath(language, "/owner");
}

export async function importAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    const visitor = clientAddress(await headers());
    const id = await importFromPartner(appContext(), {
      ...values,
      language,
      visitor,
      actor: await currentActor(),
    });
    redirect(listingPath(language, id, "address"), RedirectType.replace);
  });
}

export async function locateAction(_: FormState, form: FormData) {
  const language = await getLocale();
  const address = { ...Object.fromEntries(form), language };
  return attempt(suggestPin(appContext(), { ...address, actor: await currentActor() }), language);
}

export async function publishAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    const id = await publishListing(appContext(), { ...values, actor: await currentActor() });
    // The layout may be asking for the name and phone that she has just given.
    refresh();
    redirect(`${listingPath(language, id)}/published`, RedirectType.replace);
  });
}

export async function pauseAction(_: FormState, form: FormData) {
  return submitForm(form, async (values) => {
    await pauseListing(appContext(), { ...values, actor: await currentActor() });
    refresh();
  });
}

export async function deleteDraftAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    await deleteDraft(appContext(), { ...values, actor: await currentActor() });
    redirect(pagePath(language, "/owner"), RedirectType.replace);
  });
}
