"use server";

import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { PasskeyState } from "@/components/staff/passkey-form";
import { appContext } from "@/lib/app-context";
import { passkeysPath } from "@/lib/auth/passkeys/passkeys";
import type { Prompt } from "@/lib/auth/passkeys/webauthn";
import { isStaff, roles } from "@/lib/core/actor";
import type { FormState, FormValues } from "@/lib/core/form-state";
import type { Language } from "@/lib/core/language";
import { addPasskey, beginAdding, removePasskey } from "@/lib/staff/passkeys/own-passkeys";
import { beginStep, passStep, skipStep } from "@/lib/staff/passkeys/second-step";
import { currentActor } from "@/lib/web/session";
import { pathAfterSignIn, requireSecondStep } from "@/lib/web/staff-area";
import { submitForm } from "@/lib/web/submit-form";

async function goOn({ next }: FormValues, language: Language): Promise<never> {
  redirect(pathAfterSignIn(await currentActor(), language, next));
}

export async function takeStepAction(_: FormState, form: FormData): Promise<PasskeyState> {
  let prompt: Prompt | undefined;
  const state = await submitForm(form, async (values, language) => {
    const input = { ...values, actor: await currentActor() };
    // She passed in another tab, or only our answer was lost.
    if (isStaff(input.actor, ...roles)) await goOn(values, language);
    if (values.created) await addPasskey(appContext(), input);
    else if (values.signed) await passStep(appContext(), input);
    else prompt = await beginStep(appContext(), input);
    if (!prompt) await goOn(values, language);
  });
  return { ...state, prompt };
}

export async function skipStepAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    await skipStep(appContext(), { actor: await currentActor() });
    await goOn(values, language);
  });
}

export async function addPasskeyAction(_: FormState, form: FormData): Promise<PasskeyState> {
  let prompt: Prompt | undefined;
  const state = await submitForm(form, async (values) => {
    const input = { ...values, actor: await currentActor() };
    if (!values.created) {
      prompt = await beginAdding(appContext(), input);
      return;
    }
    await addPasskey(appContext(), input);
    refresh();
    return (await getTranslations("passkeys"))("added");
  });
  return { ...state, prompt };
}

export async function removePasskeyAction(_: FormState, form: FormData) {
  return submitForm(form, async (values) => {
    await removePasskey(appContext(), { ...values, actor: await currentActor() });
    // It may be the one that opened this session.
    await requireSecondStep(passkeysPath, ...roles);
    refresh();
  });
}
