"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import { appContext } from "@/lib/app-context";
import { requestSignIn } from "@/lib/auth/request-sign-in";
import { signOut } from "@/lib/auth/sessions";
import { signIn } from "@/lib/auth/sign-in";
import type { FormState, FormValues } from "@/lib/core/form-state";
import type { Language } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { clientAddress } from "@/lib/web/client-address";
import { changeSession, currentActor } from "@/lib/web/session";
import { pathAfterSignIn } from "@/lib/web/staff-area";
import { submitForm } from "@/lib/web/submit-form";

async function requestMail(values: FormValues, language: Language) {
  return requestSignIn(appContext(), { ...values, language }, { address: clientAddress(await headers()) });
}

export async function requestCodeAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    const { email, next } = await requestMail(values, language);
    redirect(pagePath(language, "/sign-in/code", { email, next }));
  });
}

export async function resendCodeAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    await requestMail(values, language);
    return (await getTranslations("signIn"))("resent");
  });
}

export async function signInAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    await changeSession((request) =>
      signIn(appContext(), { ...values, language }, { address: clientAddress(request) }),
    );
    redirect(pathAfterSignIn(await currentActor(), language, values.next));
  });
}

export async function signOutAction(_: FormState, form: FormData) {
  return submitForm(form, async (_values, language) => {
    await changeSession((request) => signOut(appContext(), request));
    redirect(pagePath(language, ""));
  });
}
