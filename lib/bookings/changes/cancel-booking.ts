import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { isStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput, text } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import { toDecimal } from "@/lib/core/money";
import { amountInput } from "@/lib/core/public-price";
import { countDays, daysOf, withoutDays } from "@/lib/core/stay";
import { isFreeToCancel } from "@/lib/core/terms";
import { findHoldingPayment } from "@/lib/payments/payments";
import { readHeldBack, readRefundable } from "@/lib/payments/refundable";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { closePayment } from "../checkout/end-hold";
import { bookingNotFound, findById, updateBooking, withBooking, withPass } from "../find-booking";
import type { PublicBooking } from "../get-booking";
import { publicBooking } from "../get-booking";
import { quoteCredit } from "../money/credit-order";
import { type End, endPlan, lastDayFromNow, lastDayOfStop, quoteEnd } from "../monthly/end-plan";
import { findStanding, type Standing, updatePlan } from "../monthly/standing";
import { findWarning } from "../overstay/warn-displaced";
import type { BookingRow } from "../tables";
import { requireActive } from "../terms";
import { type Action, transition } from "../transitions";
import { changeAtOnce } from "./change-stay";
import { droppableDays } from "./open-days";
import { billChange } from "./price-change";

/** The body of `POST /api/v1/bookings/{pass}/cancel`. */
export const cancelInput = z.object({
  expected_refund: optional(amountInput).describe(
    "The refund that the guest was shown. If it has since become less, nothing is cancelled.",
  ),
});

export interface DriverCancellation {
  free: boolean;
  refund: Cents;
  /** She gets this too, once her bank has decided a dispute. */
  afterDispute: Cents;
}

/** What a driver gets back if she cancels at this moment. */
export async function previewCancellation(
  db: Database,
  booking: BookingRow,
  at: Date,
): Promise<DriverCancellation> {
  if (!isFreeToCancel(booking, at) && !(await isDisplaced(db, booking, at))) {
    const standing = await findStanding(db, booking);
    const rest = await billRest(db, booking, at);
    const quote = standing
      ? await quoteEnd(db, standing, stopOf(standing, at))
      : rest && (await quoteCredit(db, booking.id, rest.bill));
    const { refund = 0, afterDispute = 0 } = quote ?? {};
    return { free: false, refund: refund - afterDispute, afterDispute };
  }
  return {
    free: true,
    refund: await readRefundable(db, booking.id),
    afterDispute: await readHeldBack(db, booking.id),
  };
}

/** Of a pattern or a month, another car takes only one day. */
export const isWholeStayLost = ({ stay }: BookingRow) =>
  !stay.monthly && (!stay.weekdays || countDays(stay) === 1);

const isDisplaced = async (db: Database, booking: BookingRow, at: Date) =>
  isWholeStayLost(booking) && (await findWarning(db, booking, at)) !== undefined;

/** What is left of a pattern goes back as if she dropped it. Its first day is spent once cancelling is not free. */
async function billRest(db: Database, booking: BookingRow, at: Date) {
  const [first] = daysOf(booking.stay);
  const days = droppableDays(booking, at).filter((day) => day !== first);
  if (days.length === 0) return undefined;
  const change = { kind: "drop", stay: withoutDays(booking.stay, days) } as const;
  return { change, bill: await billChange(db, booking, change) };
}

/**
 * The driver cancels. Once that is no longer free, a monthly stay stops instead, and a pattern forfeits only the
 * days that she can no longer drop. Doing it again changes nothing.
 */
export function cancelBooking(
  context: Store,
  input: { pass: unknown; expected_refund?: unknown },
): Promise<PublicBooking> {
  return withPass(context, input.pass, async (store, booking) => {
    const { expected_refund = 0 } = parseInput(cancelInput, input);
    if (booking.status === "cancelled") return publicBooking(store.db, booking);
    const at = store.clock.now();
    const standing = await findStanding(store.db, booking);
    if (!standing) requireActive(booking, at);
    const { free, refund, afterDispute } = await previewCancellation(store.db, booking, at);
    if (standing && !free && !(await quoteEnd(store.db, standing, stopOf(standing, at))))
      return publicBooking(store.db, booking);
    if (refund + (standing ? afterDispute : 0) < expected_refund) {
      throw new AppError("price_changed", "refund", {
        field: "expected_refund",
        params: { refund: toDecimal(refund) },
      });
    }
    if (standing && !free)
      return publicBooking(store.db, await endPlan(store, standing, stopOf(standing, at)));
    if (free && !isFreeToCancel(booking, at)) await updateBooking(store.db, booking, { wasDisplaced: true });
    const rest = !free && (await billRest(store.db, booking, at));
    if (rest) await changeAtOnce(store, booking, rest.change, rest.bill);
    const left = await findById(store.db, booking.id);
    return cancel(store, left, { name: free ? "cancel" : "forfeit", by: "guest", refund, at });
  });
}

const stopOf = (standing: Standing, at: Date): End => ({ by: "guest", lastDay: lastDayOfStop(standing, at) });

/**
 * The spot's owner, until the stay ends, or support, at any time, cancels a booking or a hold. All goes back.
 * A monthly stay that has begun keeps its past: support ends it today, and the owner has to give notice.
 */
export async function cancelWithFullRefund(
  context: Store,
  input: { actor: Actor; booking_id: unknown; reason?: unknown },
): Promise<PublicBooking> {
  const { actor } = input;
  const { id, ownerId } = await findById(context.db, input.booking_id);
  const isSupport = isStaff(actor, "support");
  const isOwner = actor.kind === "user" && actor.userId === ownerId;
  if (!isOwner && !isSupport) throw bookingNotFound();
  const { reason } = parseInput(z.object({ reason: optional(text(500)) }), input);

  return withBooking(context, id, async (store, booking) => {
    if (booking.status === "cancelled") return publicBooking(store.db, booking);
    const at = store.clock.now();
    const standing = at >= booking.startsAt && (await findStanding(store.db, booking));
    if (standing) {
      if (!isSupport) throw new AppError("invalid_input", "needs_notice");
      const end: End = { by: "staff", lastDay: lastDayFromNow(booking, at), reason };
      return publicBooking(store.db, await endPlan(store, standing, end));
    }
    if (booking.status === "confirmed" && !isSupport) requireActive(booking, at);
    const refund = await readRefundable(store.db, id);
    return cancel(store, booking, { name: "cancel", by: isOwner ? "owner" : "staff", refund, reason, at });
  });
}

async function cancel(store: Store, booking: BookingRow, action: Action): Promise<PublicBooking> {
  // The sweeper closes its session, and refunds it if it was paid meanwhile.
  const hold = await findHoldingPayment(store.db, booking.id);
  if (hold) await closePayment(store, hold, "lapsed");
  // So that the sweep forgets her saved method today.
  if (booking.stay.monthly) await updatePlan(store, booking.id, {});
  return publicBooking(store.db, await transition(store, booking, action));
}
