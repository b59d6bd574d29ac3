"use server";

import { refresh } from "next/cache";
import { appContext } from "@/lib/app-context";
import { cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import type { FormState } from "@/lib/core/form-state";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function cancelBookingAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async ({ booking_id, reason }) => {
    await cancelWithFullRefund(appContext(), { actor: await currentActor(), booking_id, reason });
    refresh();
  });
}
