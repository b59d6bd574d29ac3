import { eq } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import { outside } from "@/lib/core/periods";
import { neededPeriods, type Period, periodOf, type Stay, stayDuring } from "@/lib/core/stay";
import { isFreeToCancel } from "@/lib/core/terms";
import { noticeGiven } from "@/lib/listings/availability/availability-filter";
import { spots } from "@/lib/listings/tables";
import { listPaidOrders } from "@/lib/payments/orders";
import { findHoldingPayment } from "@/lib/payments/payments";
import type { Store } from "@/lib/platform/context";
import { readBookedAccess } from "../booked-place";
import { hasRoomToStayOn } from "../periods";
import type { BookingRow } from "../tables";
import { lastRefundableDay, requireAccess } from "../terms";

/** Each one mails the owner. */
const mostMoves = 20;

/** A move is a free cancellation and a new booking in one, so it has the deadline of the first. */
export function isMovable(booking: BookingRow, now: Date): boolean {
  return booking.status === "confirmed" && !booking.stay.monthly && isFreeToCancel(booking, now);
}

/** Refuses a booking that can go nowhere, with what she can still do. Gives the notice that the owner asks. */
export async function requireMovable(
  { db, clock }: Store,
  booking: BookingRow,
): Promise<{ noticeMinutes: number }> {
  const now = clock.now();
  requireAccess(booking, now);
  if (booking.stay.monthly) throw new AppError("invalid_input", "move_monthly");
  if (!isMovable(booking, now)) {
    const cause = now < booking.startsAt ? "code" : "begun";
    const params = { cause, isPattern: String(Boolean(booking.stay.weekdays)) };
    throw new AppError("invalid_input", "move_too_late", { params });
  }
  const moves = (await listPaidOrders(db, booking.id)).filter(({ kind }) => kind === "move");
  if (moves.length >= mostMoves) throw new AppError("invalid_input", "move_limit", { params: { mostMoves } });

  const notOffered = (obstacle: string) =>
    new AppError("spot_unavailable", "no_move", { params: { obstacle } });
  const [spot] = await db.select().from(spots).where(eq(spots.id, booking.spotId));
  if (spot?.status !== "published") throw notOffered(spot?.status === "suspended" ? "suspended" : "paused");
  // The listing's free time is then that of another place.
  if ((await readBookedAccess(db, booking)).hasMoved) throw notOffered("moved");
  return spot;
}

/** Refuses what a new booking at `askedAt` would be refused. Time that she has or holds is free to her. */
export async function checkMove(
  store: Store,
  booking: BookingRow,
  stay: Stay,
  askedAt = store.clock.now(),
): Promise<void> {
  const { noticeMinutes } = await requireMovable(store, booking);
  if (stay.monthly) throw new AppError("invalid_input", "move_to_monthly", { field: "monthly" });
  const lastDay = lastRefundableDay(booking);
  if (stayDuring(periodOf(stay)).to > lastDay)
    throw new AppError("too_far_ahead", "move", { field: "to", params: { lastDay } });

  const hold = await findHoldingPayment(store.db, booking.id);
  const own = [booking.stay, ...(hold ? [hold.order.stay] : [])].flatMap((each) =>
    neededPeriods(each, askedAt),
  );
  const wanted = neededPeriods(stay, askedAt);
  // The owner already expects a car that arrives in time which is hers.
  const isExpected = ({ start }: Period) => own.some((period) => period.start <= start && start < period.end);
  const arrival = wanted.find((period) => !isExpected(period))?.start;
  if (arrival && noticeGiven(arrival, askedAt) < noticeMinutes)
    throw new AppError("spot_unavailable", "move_notice");
  const gained = outside(wanted, own);
  if (gained.length > 0 && !(await hasRoomToStayOn(store.db, booking.spotId, gained)))
    throw new AppError("spot_unavailable", "move_taken");
}
