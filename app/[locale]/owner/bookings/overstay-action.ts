"use server";

import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import { appContext } from "@/lib/app-context";
import {
  disputeOverstay,
  reportOverstay,
  sayCarLeft,
  withdrawReport,
} from "@/lib/bookings/overstay/report-overstay";
import type { FormState } from "@/lib/core/form-state";
import { ownerBookingPath } from "@/lib/core/links";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function overstayAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async ({ intent, booking_id, overstay_id, at, message }, language) => {
    const input = { actor: await currentActor(), booking_id, overstay_id, at, message };
    refresh();
    if (intent === "left") return sayCarLeft(appContext(), input);
    if (intent === "dispute") return disputeOverstay(appContext(), input);
    if (intent === "withdraw") return withdrawReport(appContext(), input);
    await reportOverstay(appContext(), input);
    redirect(ownerBookingPath(language, String(booking_id)));
  });
}
