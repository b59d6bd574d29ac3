import { and, eq, gt } from "drizzle-orm";
import type { Store } from "@/lib/bookings/context";
import { bookings } from "@/lib/bookings/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { findOwnSpot } from "../find-own-spot";
import { calendarLimits } from "./calendar-limits";
import { duringClosure, isStanding, type OwnerBooking, selectOwnerBookings } from "./owner-bookings";
import { pageOf } from "./page-of";

/** The bookings and holds that have yet to end, of one spot or of all. With `closed`, only those in a closure. */
export async function listComingBookings(
  context: Store,
  input: { actor: Actor; spot_id?: unknown; page?: unknown; closed?: unknown },
): Promise<{ bookings: OwnerBooking[]; spotName?: string; page: number; pages: number }> {
  const { actor } = input;
  const now = context.clock.now();
  const spot = input.spot_id ? await findOwnSpot(context, actor, input.spot_id) : undefined;
  const coming = and(
    isStanding,
    gt(bookings.endsAt, now),
    spot && eq(bookings.spotId, spot.id),
    input.closed ? duringClosure(now) : undefined,
  );
  const count = await context.db.$count(bookings, and(eq(bookings.ownerId, userIdOf(actor)), coming));
  const { page, pages, ...rows } = pageOf(input.page, count, calendarLimits.bookingsPerPage);
  return {
    bookings: await selectOwnerBookings(context, actor, coming, rows),
    spotName: spot?.name,
    page,
    pages,
  };
}
