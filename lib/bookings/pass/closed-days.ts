import { type Day, today } from "@/lib/core/brussels-time";
import { daysOf } from "@/lib/core/stay";
import type { Database } from "@/lib/platform/database";
import { endOfLaterMonth, monthsAhead } from "../calendar-events";
import { readClosedDays } from "../monthly/credits";
import { findStanding } from "../monthly/standing";
import type { BookingRow } from "../tables";

/** The days of a monthly stay on which the owner has closed the spot, as far as her calendar file reaches. */
export async function readAllClosedDays(db: Database, booking: BookingRow): Promise<Day[]> {
  const standing = booking.status === "confirmed" && (await findStanding(db, booking));
  if (!standing) return [];
  const days = daysOf({ ...booking.stay, to: endOfLaterMonth(booking.stay, monthsAhead) });
  // A day stays credited when it is reopened, so the credits do not tell what is closed.
  return readClosedDays(db, booking, { ...standing.following, days, creditedDays: [] });
}

/** Those from today to the end of its next month. */
export async function readComingClosedDays(db: Database, booking: BookingRow, now: Date): Promise<Day[]> {
  const closed = await readAllClosedDays(db, booking);
  return closed.filter((day) => today(now) <= day && day <= endOfLaterMonth(booking.stay, 1));
}
