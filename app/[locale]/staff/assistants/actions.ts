"use server";

import { redirect } from "next/navigation";
import { disconnectAssistant } from "@/lib/admin/assistants/connections";
import { revokeToken } from "@/lib/admin/assistants/tokens";
import { appContext } from "@/lib/context/app-context";
import type { FormState } from "@/lib/core/form-state";
import { pagePath } from "@/lib/core/links";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function endAccessAction(_: FormState, form: FormData) {
  return submitForm(form, async (values, language) => {
    const end = values.token ? revokeToken : disconnectAssistant;
    await end(appContext(), { ...values, actor: await currentActor() });
    redirect(pagePath(language, "/staff/assistants", { ended: 1 }));
  });
}
