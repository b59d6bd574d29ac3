"use server";

import { refresh } from "next/cache";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { appContext } from "@/lib/app-context";
import { sendMessage } from "@/lib/bookings/messages/send-message";
import { accessBy, threadPath } from "@/lib/bookings/messages/thread-access";
import type { FormState } from "@/lib/core/form-state";
import { actionHeader } from "@/lib/web/next-internals";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function sendMessageAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async ({ thread, text, phrase, key }, language) => {
    const access = accessBy(thread, await currentActor());
    await sendMessage(appContext(), { ...access, text, phrase, key });
    // Without JavaScript the answer is a new page, which would open at its top.
    if (!(await headers()).has(actionHeader)) redirect(threadPath(language, access));
    refresh();
  });
}
