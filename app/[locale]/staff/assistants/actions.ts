"use server";

import { redirect } from "next/navigation";
import { appContext } from "@/lib/app-context";
import type { FormState } from "@/lib/core/form-state";
import { pagePath } from "@/lib/core/links";
import { disconnectAssistant } from "@/lib/staff/connect-assistant";
import { revokeToken } from "@/lib/staff/personal-tokens";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function endAccessAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    const end = values.token ? revokeToken : disconnectAssistant;
    await end(appContext(), { ...values, actor: await currentActor() });
    redirect(pagePath(language, "/staff/assistants", { ended: 1 }));
  });
}
