import { AppError } from "@/lib/core/app-error";
import { neededPeriod, type Period, periodOf, type Stay } from "@/lib/core/stay";
import { countFreeSpaces } from "@/lib/listings/availability/count-free-spaces";
import { resizeSpace, takeSpace } from "@/lib/listings/availability/occupy-space";
import type { Database } from "@/lib/platform/database";
import type { BookingRow } from "../tables";

/** The start and the owner's notice were judged when the booking was made, and are not judged again. */
const occupiedPeriod = (booking: BookingRow, stay: Stay) => neededPeriod(stay, booking.createdAt);
const asBooked = (db: Database, booking: BookingRow) => ({ db, clock: { now: () => booking.createdAt } });

/** Refuses unless the spot is open and free. Only taking the space settles a race. */
export async function requireRoom(db: Database, booking: BookingRow): Promise<void> {
  const period = occupiedPeriod(booking, booking.stay);
  if ((await countFreeSpaces(asBooked(db, booking), { spotId: booking.spotId, period })) === 0) {
    throw new AppError("spot_unavailable", "taken");
  }
}

export async function takeBookedSpace(db: Database, booking: BookingRow): Promise<void> {
  const { id, spotId } = booking;
  await takeSpace(db, { id, spotId, during: occupiedPeriod(booking, booking.stay) });
}

/** Whether the spot is open and free for the extra time. Staying on needs no notice, whatever the owner asks. */
export async function hasRoomToExtend(db: Database, spotId: string, period: Period): Promise<boolean> {
  const longBefore = { now: () => new Date(0) };
  return (await countFreeSpaces({ db, clock: longBefore }, { spotId, period })) > 0;
}

export async function extendBookedSpace(db: Database, booking: BookingRow, stay: Stay): Promise<void> {
  const extraTime = { start: booking.endsAt, end: periodOf(stay).end };
  if (!(await hasRoomToExtend(db, booking.spotId, extraTime)))
    throw new AppError("spot_unavailable", "taken");
  await resizeSpace(db, booking.id, occupiedPeriod(booking, stay));
}

/** Gives back what an unpaid extension held. */
export async function shrinkBookedSpace(db: Database, booking: BookingRow): Promise<void> {
  await resizeSpace(db, booking.id, occupiedPeriod(booking, booking.stay));
}
