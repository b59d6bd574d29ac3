"use server";

import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { appContext } from "@/lib/app-context";
import { giveUpDay } from "@/lib/bookings/overstay/give-up-day";
import { payOverstay } from "@/lib/bookings/overstay/pay-overstay";
import { disputeOverstay, sayCarLeft } from "@/lib/bookings/overstay/report-overstay";
import type { FormState } from "@/lib/core/form-state";
import { submitForm } from "@/lib/web/submit-form";

export async function answerOverstay(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async (values, language) => {
    const input = { ...values, pass: values.pass, language };
    refresh();
    if (values.intent === "pay") redirect(await payOverstay(appContext(), input));
    if (values.intent === "left") await sayCarLeft(appContext(), input);
    if (values.intent === "dispute") await disputeOverstay(appContext(), input);
    if (values.intent === "give_up") await giveUpDay(appContext(), input);
  });
}
