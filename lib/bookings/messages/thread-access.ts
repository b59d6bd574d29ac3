import { eq } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { dayMs } from "@/lib/core/brussels-time";
import type { Language } from "@/lib/core/language";
import { ownerBookingPath, passPath } from "@/lib/core/links";
import { messageLimits } from "@/lib/core/message-limits";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { bookingNotFound, findById, findByPass, isSecret } from "../find-booking";
import { hasOpenCase } from "../is-share-frozen";
import type { BookingRow } from "../tables";

/** The driver proves herself by her pass, and the owner by her session. */
export type ThreadAccess = { pass: unknown } | { actor: Actor; booking_id: unknown };

export type Side = "guest" | "owner";

/** One address serves both sides: it holds the pass or the booking's id. */
export const accessBy = (thread: unknown, actor: Actor): ThreadAccess =>
  isSecret(thread) ? { pass: thread } : { actor, booking_id: thread };

export function threadPath(language: Language, access: ThreadAccess): string {
  const page =
    "pass" in access
      ? passPath(language, String(access.pass))
      : ownerBookingPath(language, String(access.booking_id));
  return `${page}#messages`;
}

/** Someone else's booking looks like one that does not exist, and so does one that was never paid. */
export async function findThread(
  db: Database,
  access: ThreadAccess,
): Promise<{ booking: BookingRow; side: Side }> {
  if ("pass" in access) return { booking: await findByPass(db, access.pass), side: "guest" };
  const userId = userIdOf(access.actor);
  const booking = await findById(db, access.booking_id);
  if (booking.ownerId !== userId || !booking.confirmedAt) throw bookingNotFound();
  return { booking, side: "owner" };
}

/** Until some days after the stay or its cancellation, or while a case is open, and as long as both are there. */
export async function isThreadOpen({ db, clock }: Store, booking: BookingRow): Promise<boolean> {
  if (!booking.email || (await db.$count(users, eq(users.id, booking.ownerId))) === 0) return false;
  return clock.now() < threadClosesAt(booking) || hasOpenCase(db, booking.id);
}

export function threadClosesAt({ cancelledAt, endsAt }: BookingRow): Date {
  return new Date((cancelledAt ?? endsAt).getTime() + messageLimits.daysAfterStay * dayMs);
}
