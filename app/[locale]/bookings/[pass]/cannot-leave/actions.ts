"use server";

import { refresh } from "next/cache";
import { appContext } from "@/lib/app-context";
import { reportCannotLeave } from "@/lib/bookings/cases/report-cannot-leave";
import type { FormState } from "@/lib/core/form-state";
import { submitForm } from "@/lib/web/submit-form";

export async function alertOwnerAndStaff(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async ({ pass, message }) => {
    await reportCannotLeave(appContext(), { pass, message });
    refresh();
  });
}
