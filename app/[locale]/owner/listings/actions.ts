"use server";

import { refresh } from "next/cache";
import { headers } from "next/headers";
import { RedirectType, redirect } from "next/navigation";
import { getLocale } from "next-intl/server";
import { appContext } from "@/lib/context/app-context";
import type { FormState } from "@/lib/core/form-state";
import { pagePath } from "@/lib/core/links";
import { movePhoto, removePhoto } from "@/lib/owners/listing/change-photos";
import { deleteDraft } from "@/lib/owners/listing/delete-draft";
import { importFromPartner } from "@/lib/owners/listing/import-from-partner";
import { locateAddress } from "@/lib/owners/listing/locate-address";
import { pauseListing } from "@/lib/owners/listing/pause-listing";
import { publishListing } from "@/lib/owners/listing/publish-listing";
import { saveListingStep } from "@/lib/owners/listing/save-listing-step";
import { listingPath, newListingId } from "@/lib/owners/listing/steps";
import { clientAddress } from "@/lib/web/client-address";
import { attempt } from "@/lib/web/page-query";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function saveStepAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    const { id, next } = await saveListingStep(appContext(), await currentActor(), { ...values, language });
    // The browser's Back must show what was saved, and must not offer to start a second draft.
    refresh();
    redirect(
      listingPath(language, id, next),
      values.id === newListingId ? RedirectType.replace : RedirectType.push,
    );
  });
}

export async function importAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    const visitor = clientAddress(await headers());
    const id = await importFromPartner(appContext(), await currentActor(), { ...values, language, visitor });
    redirect(listingPath(language, id, "address"), RedirectType.replace);
  });
}

export async function locateAction(_: FormState, form: FormData) {
  const language = await getLocale();
  const address = { ...Object.fromEntries(form), language };
  return attempt(locateAddress(appContext(), await currentActor(), address), language);
}

export async function movePhotoAction(_: FormState, form: FormData) {
  return submitForm(form, async (values) => {
    await movePhoto(appContext(), await currentActor(), values);
    refresh();
  });
}

export async function removePhotoAction(_: FormState, form: FormData) {
  return submitForm(form, async (values) => {
    await removePhoto(appContext(), await currentActor(), values);
    refresh();
  });
}

export async function publishAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    const id = await publishListing(appContext(), await currentActor(), values);
    redirect(`${listingPath(language, id)}/published`, RedirectType.replace);
  });
}

export async function pauseAction(_: FormState, form: FormData) {
  return submitForm(form, async (values) => {
    await pauseListing(appContext(), await currentActor(), values);
    refresh();
  });
}

export async function deleteDraftAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    await deleteDraft(appContext(), await currentActor(), values);
    redirect(pagePath(language, "/owner"), RedirectType.replace);
  });
}
