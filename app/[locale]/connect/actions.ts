"use server";

import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { answerConsent } from "@/lib/admin/assistants/connections";
import { appContext } from "@/lib/context/app-context";
import type { FormState } from "@/lib/core/form-state";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function answerConsentAction(_: FormState, form: FormData) {
  return submitForm(form, async ({ answer, ...request }) => {
    const [actor, cookie] = [await currentActor(), (await cookies()).toString()];
    redirect(await answerConsent(appContext(), { actor, cookie, request, accept: answer === "allow" }));
  });
}
