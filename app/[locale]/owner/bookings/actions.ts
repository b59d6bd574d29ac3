"use server";

import { refresh } from "next/cache";
import { RedirectType, redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import { appContext } from "@/lib/app-context";
import { cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { cancelDays } from "@/lib/bookings/changes/drop-days";
import { proposePrice } from "@/lib/bookings/monthly/change-price";
import { giveNotice } from "@/lib/bookings/monthly/give-notice";
import type { FormState } from "@/lib/core/form-state";
import type { Language } from "@/lib/core/language";
import { ownerBookingPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { currentActor } from "@/lib/web/session";
import { submitForm } from "@/lib/web/submit-form";

export async function cancelBookingAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async ({ booking_id, reason }) => {
    await cancelWithFullRefund(appContext(), { actor: await currentActor(), booking_id, reason });
    refresh();
  });
}

export async function cancelDaysAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async ({ booking_id, day, expected_refund }, language) => {
    const { refund } = await cancelDays(appContext(), {
      actor: await currentActor(),
      booking_id,
      day,
      expected_refund,
    });
    refresh();
    return (await getTranslations("ownerBookings.days"))("done", { amount: formatMoney(refund, language) });
  });
}

export async function giveNoticeAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async ({ booking_id }, language) => {
    await giveNotice(appContext(), { actor: await currentActor(), booking_id });
    showBooking(language, booking_id);
  });
}

export async function proposePriceAction(_: FormState, form: FormData): Promise<FormState> {
  return submitForm(form, async ({ booking_id, new_price }, language) => {
    await proposePrice(appContext(), { actor: await currentActor(), booking_id, price: new_price });
    showBooking(language, booking_id);
  });
}

/** From its top, where it says what now stands. */
function showBooking(language: Language, id: unknown): never {
  refresh();
  redirect(ownerBookingPath(language, String(id)), RedirectType.replace);
}
