import { and, asc, desc, eq, gt, isNotNull, not, sql } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import type { Store } from "@/lib/platform/context";
import { findOwnSpot } from "../find-own-spot";
import { calendarLimits } from "./calendar-limits";
import { duringClosure, isStanding, type OwnerBooking, selectOwnerBookings } from "./owner-bookings";
import { pageOf } from "./page-of";

/**
 * The bookings and holds that have yet to end, of one spot or of all. With `closed`, only those in a
 * closure. With `past`, the paid ones that have ended or were cancelled, latest first.
 */
export async function listOwnerBookings(
  context: Store,
  input: { actor: Actor; spot_id?: unknown; page?: unknown; closed?: unknown; past?: unknown },
): Promise<{ bookings: OwnerBooking[]; spotName?: string; page: number; pages: number }> {
  const { actor } = input;
  const now = context.clock.now();
  const spot = input.spot_id ? await findOwnSpot(context, actor, input.spot_id) : undefined;
  const isComing = sql`(${isStanding} and ${gt(bookings.endsAt, now)})`;
  const listed = and(
    input.past ? and(isNotNull(bookings.confirmedAt), not(isComing)) : isComing,
    spot && eq(bookings.spotId, spot.id),
    input.closed ? duringClosure(now) : undefined,
  );
  const count = await context.db.$count(bookings, and(eq(bookings.ownerId, userIdOf(actor)), listed));
  const { page, pages, ...rows } = pageOf(input.page, count, calendarLimits.bookingsPerPage);
  return {
    bookings: await selectOwnerBookings(context, actor, listed, { ...rows, order: input.past ? desc : asc }),
    spotName: spot?.name,
    page,
    pages,
  };
}
