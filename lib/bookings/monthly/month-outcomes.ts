import { today } from "@/lib/core/brussels-time";
import { type Payment, updatePayment } from "@/lib/payments/payments";
import type { Sale } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { SavedMethod } from "@/lib/stripe/saved-methods";
import { findById } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { creditDays, readClosedDays } from "./credits";
import { endPlan, lastDayFromNow } from "./end-plan";
import { queueForgetting } from "./forget-method";
import { lastDayToPay, later } from "./schedule";
import { readStanding, type Standing, stillHasSpace, updatePlan } from "./standing";
import { plans } from "./tables";

// What a payment's outcome means for a monthly stay. Call all of these under the booking's lock.

/** Whether money that comes for a later month buys it. If not, all of it goes back. */
export async function acceptsMonth(store: Store, booking: BookingRow, { order }: Payment): Promise<boolean> {
  const standing = await readStanding(store.db, booking);
  if (standing.due?.sale?.id !== order.id) return false;
  // For a month in which she already parks, support decides what a lost space is worth.
  const hasBegun = standing.due.from <= today(store.clock.now()) && standing.due.to <= booking.stay.to;
  return hasBegun || !(await endIfSpaceIsGone(store, standing));
}

/** Follows every paid month, the first too. A newly saved method takes the place of the old one. */
export async function recordMonthPaid(store: Store, sale: Sale, saved?: SavedMethod): Promise<void> {
  const { db, clock } = store;
  const booking = await findById(db, sale.bookingId);
  if (sale.kind === "stay") await db.insert(plans).values({ bookingId: booking.id, price: sale.total });
  const { plan, billed, attempt } = await readStanding(db, booking);
  if (saved && saved.methodId !== plan.method?.methodId) await queueForgetting(db, plan.method);
  await updatePlan(store, booking.id, { method: saved ?? plan.method, collectOn: null, payBy: null });
  // Late money can overtake a second try.
  if (attempt) await updatePayment(db, attempt, { status: "lapsed", checkAt: clock.now() });
  // The owner may have closed days since it was billed.
  const month = billed.find(({ sale: { id } }) => id === sale.id);
  if (month) await creditDays(store, booking, month, "closed_day", await readClosedDays(db, booking, month));
}

/** Asks her to pay the month herself, unless it is no longer due. A second failure gives her no more time. */
export async function askToPay(
  store: Store,
  booking: BookingRow,
  sale: Sale,
  { failure, about = sale.id }: { failure: string; about?: string },
): Promise<void> {
  const { plan, due } = await readStanding(store.db, booking);
  if (due?.sale?.id !== sale.id) return;
  const payBy = plan.payBy ?? lastDayToPay(due, today(store.clock.now()));
  await updatePlan(store, booking.id, { payBy, collectOn: null });
  await recordEvent(store, booking.id, "month_failed", { from: due.from, amount: sale.total, failure });
  await queueMail(store, { bookingId: booking.id, kind: "month_unpaid", about, failure });
}

/** Ends it after the last month that is paid, and says whether it did. */
export async function endIfSpaceIsGone(store: Store, standing: Standing): Promise<boolean> {
  const { booking, paidUntil } = standing;
  if (await stillHasSpace(store.db, booking)) return false;
  const lastDay = later(paidUntil, lastDayFromNow(booking, store.clock.now()));
  await endPlan(store, standing, { by: "no_space", lastDay });
  return true;
}
