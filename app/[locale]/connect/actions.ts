"use server";

import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { appContext } from "@/lib/app-context";
import type { FormState } from "@/lib/core/form-state";
import { answerConsent } from "@/lib/staff/connect-assistant";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function answerConsentAction(_: FormState, form: FormData) {
  return submitForm(form, async ({ answer, ...request }) => {
    const [actor, cookie] = [await currentActor(), (await cookies()).toString()];
    redirect(await answerConsent(appContext(), { actor, cookie, request, accept: answer === "allow" }));
  });
}
