import { findById } from "@/lib/bookings/find-booking";
import { type OwnersRequest, previewNotice } from "@/lib/bookings/monthly/give-notice";
import { type MonthState, type Plan, readPlan } from "@/lib/bookings/monthly/read-plan";
import type { Day } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { commissionOn } from "@/lib/core/price-stay";
import { readBalances } from "@/lib/payments/ledger";
import type { Store } from "@/lib/platform/context";
import { findOwnerBooking } from "./owner-bookings";

export interface OwnerMonth {
  from: Day;
  to: Day;
  state: MonthState | "next";
  /** What the driver pays, before `givenBack`. */
  amount: Cents;
  givenBack: Cents;
  /** What she keeps of it, or would once it is paid. */
  share: Cents;
}

/** Never how the driver pays. */
export interface MonthlyStay extends Pick<Plan, "price" | "priceChange" | "ending" | "renews"> {
  months: OwnerMonth[];
  commissionPercent: number;
  /** The stay's last day if she gave notice now. Absent if it ends by then anyway. */
  noticeEndsOn?: Day;
}

/** Nothing for a stay that is not monthly, or was never paid. */
export async function viewMonthlyStay(
  context: Store,
  input: OwnersRequest,
): Promise<MonthlyStay | undefined> {
  const booking = await findById(context.db, (await findOwnerBooking(context, input)).id);
  const plan = await readPlan(context, booking);
  if (!plan) return undefined;
  const { id: bookingId, commissionPercent } = booking;
  const { price, priceChange, ending, renews, next } = plan;

  const months: OwnerMonth[] = [];
  const coming = next ? [{ ...next, state: "next" as const, credited: 0, refunded: 0 }] : [];
  for (const { from, to, state, amount, credited, refunded } of [...plan.months, ...coming]) {
    const share =
      state === "paid" || state === "refunded"
        ? (await readBalances(context.db, { bookingId, month: to, beforeTransfers: true })).owed_to_owners
        : amount - commissionOn(amount, commissionPercent);
    months.push({ from, to, state, amount, givenBack: credited + refunded, share });
  }

  const notice = booking.status === "confirmed" ? await previewNotice(context, input) : undefined;
  const noticeEndsOn = notice?.lastDay === booking.lastDay ? undefined : notice?.lastDay;
  return { price, priceChange, ending, renews, months, commissionPercent, noticeEndsOn };
}
