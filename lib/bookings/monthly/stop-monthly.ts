import { z } from "zod";
import { type Actor, requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput, type RawInput, text } from "@/lib/core/input";
import { isFreeToCancel } from "@/lib/core/terms";
import { readHeldBack, readRefundable } from "@/lib/payments/refundable";
import type { Store } from "@/lib/platform/context";
import { cancelBooking, cancelInput, cancelWithFullRefund } from "../changes/cancel-booking";
import { findByPass, withBooking } from "../find-booking";
import type { PublicBooking } from "../get-booking";
import type { BookingRow } from "../tables";
import { type Ending, endPlan, lastDayFromNow, lastDayOfStop, quoteEnd } from "./end-plan";
import { readStanding, type Standing } from "./standing";

/** The body of `POST /api/v1/bookings/{pass}/stop`. */
export const stopInput = cancelInput;

/** The driver stops: for a monthly stay, that is what cancelling means. Doing it again changes nothing. */
export async function stopMonthly(
  context: Store,
  input: { pass: unknown; expected_refund?: unknown },
): Promise<PublicBooking> {
  const { stay } = await findByPass(context.db, input.pass);
  if (!stay.monthly) throw new AppError("invalid_input", "not_a_monthly_stay");
  return cancelBooking(context, input);
}

/** `isCancellation`: the stay has not begun, so it never does, and all goes back. */
export type EndPreview = Ending & { isCancellation: boolean };

/** Nothing if stopping would change nothing. */
export async function previewStop({ db, clock }: Store, standing: Standing): Promise<EndPreview | null> {
  const { booking } = standing;
  if (booking.status !== "confirmed") return null;
  if (isFreeToCancel(booking, clock.now())) return previewCancelling({ db, clock }, standing);
  const ending = await quoteEnd(db, standing, { by: "guest", lastDay: lastDayOfStop(standing, clock.now()) });
  return ending ? { ...ending, isCancellation: false } : null;
}

export const endMoments = ["month_end", "now"] as const;
type EndMoment = (typeof endMoments)[number];

const endInput = z.object({ booking_id: z.uuid(), when: z.enum(endMoments), reason: optional(text(500)) });

/** Support ends a monthly stay after the month under way, or today. The paid days after that go back. */
export async function endMonthly(
  context: Store,
  input: { actor: Actor } & RawInput<typeof endInput>,
): Promise<void> {
  const { actor } = input;
  requireStaff(actor, "support");
  const { booking_id, when, reason } = parseInput(endInput, input);
  await withBooking(context, booking_id, async (store, booking) => {
    const standing = await readStanding(store.db, booking);
    if (booking.status !== "confirmed") throw new AppError("invalid_input", "booking_cancelled");
    if (when === "now") await cancelWithFullRefund(store, { actor, booking_id, reason });
    else
      await endPlan(store, standing, {
        by: "staff",
        lastDay: lastDayOfStop(standing, store.clock.now()),
        reason,
      });
  });
}

/** For a stay that ends by then anyway, it shows that day and no money. */
export async function previewEndMonthly(
  store: Store,
  booking: BookingRow,
  when: EndMoment,
): Promise<EndPreview> {
  const standing = await readStanding(store.db, booking);
  const now = store.clock.now();
  if (when === "now" && now < booking.startsAt) return previewCancelling(store, standing);
  const lastDay = when === "now" ? lastDayFromNow(booking, now) : lastDayOfStop(standing, now);
  const unchanged = { lastDay, refunds: [], refund: 0, afterDispute: 0, owed: 0 };
  const ending = await quoteEnd(store.db, standing, { by: "staff", lastDay });
  return { ...(ending ?? unchanged), isCancellation: false };
}

async function previewCancelling({ db }: Store, { booking, billed }: Standing): Promise<EndPreview> {
  const afterDispute = await readHeldBack(db, booking.id);
  const refund = (await readRefundable(db, booking.id)) + afterDispute;
  const refunds = billed.slice(0, 1).map(({ sale }) => ({ orderId: sale.id, amount: refund }));
  return { lastDay: booking.stay.from, refunds, refund, afterDispute, owed: 0, isCancellation: true };
}
