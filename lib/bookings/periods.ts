import { AppError } from "@/lib/core/app-error";
import type { Period, Stay } from "@/lib/core/stay";
import { neededPeriod } from "@/lib/core/stay";
import { countFreeSpaces } from "@/lib/listings/availability/count-free-spaces";
import { setPeriods } from "@/lib/listings/availability/occupancy";
import type { Database } from "@/lib/platform/database";
import type { BookingRow } from "./tables";

/** The time that a booking occupies for a stay. Its start was judged when it was made, and is not judged again. */
const periodFor = (booking: BookingRow, stay: Stay) => neededPeriod(stay, booking.createdAt);

/** Occupies the time of these stays, and no other. Only this settles a race. */
export function occupy(db: Database, booking: BookingRow, stays: Stay[]): Promise<void> {
  const periods = stays.map((stay) => periodFor(booking, stay));
  return setPeriods(db, booking, periods);
}

/** Refuses unless the spot is open and free for the booking, with the notice that the owner had when it was made. */
export async function requireRoom(db: Database, booking: BookingRow): Promise<void> {
  const asBooked = { db, clock: { now: () => booking.createdAt } };
  const period = periodFor(booking, booking.stay);
  if ((await countFreeSpaces(asBooked, { spotId: booking.spotId, period })) === 0) throw taken();
}

/** Occupies a changed stay beside the present one, which the driver keeps until the new one is hers. */
export async function holdChange(db: Database, booking: BookingRow, stay: Stay): Promise<void> {
  for (const gained of outside(periodFor(booking, stay), periodFor(booking, booking.stay))) {
    if (!(await hasRoomToStayOn(db, booking.spotId, gained))) throw taken();
  }
  await occupy(db, booking, [booking.stay, stay]);
}

/** Whether the spot is open and free for extra time. Staying on needs no notice, whatever the owner asks. */
export async function hasRoomToStayOn(db: Database, spotId: string, period: Period): Promise<boolean> {
  const longBefore = { now: () => new Date(0) };
  return (await countFreeSpaces({ db, clock: longBefore }, { spotId, period })) > 0;
}

/** The parts of `wanted` that lie before or after `held`. */
export function outside(wanted: Period, held: Period): Period[] {
  if (wanted.end <= held.start || held.end <= wanted.start) return [wanted];
  return [
    { start: wanted.start, end: held.start },
    { start: held.end, end: wanted.end },
  ].filter(({ start, end }) => start < end);
}

const taken = () => new AppError("spot_unavailable", "taken");
