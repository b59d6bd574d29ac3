"use server";

import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import { setMailLanguage } from "@/lib/accounts/account";
import { deleteAccount } from "@/lib/accounts/delete-account";
import { appContext } from "@/lib/app-context";
import { signOut } from "@/lib/auth/sessions";
import type { FormState } from "@/lib/core/form-state";
import { pagePath } from "@/lib/core/links";
import { setOwnerDetails } from "@/lib/owners/owner-details";
import { changeSession, currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function setOwnerDetailsAction(_: FormState, form: FormData) {
  return submitForm(form, async ({ name, phone }) => {
    await setOwnerDetails(appContext(), { name, phone, actor: await currentActor() });
    refresh();
    return (await getTranslations("ownerDetails"))("saved");
  });
}

export async function setLanguageAction(_: FormState, form: FormData) {
  return submitForm(form, async (values) => {
    await setMailLanguage(appContext(), { ...values, actor: await currentActor() });
    refresh();
    return (await getTranslations("account.language"))("saved");
  });
}

export async function deleteAccountAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    const { paidOut } = await deleteAccount(appContext(), { ...values, actor: await currentActor() });
    await changeSession((request) => signOut(appContext(), request));
    redirect(pagePath(language, "/sign-in", { deleted: paidOut > 0 ? "paid" : 1 }));
  });
}
