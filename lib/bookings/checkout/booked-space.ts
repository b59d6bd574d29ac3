import { countFreeSpaces } from "@/lib/availability/count-free-spaces";
import { resizeSpace, takeSpace } from "@/lib/availability/occupy-space";
import { Refusal } from "@/lib/core/refusal";
import { neededPeriod, periodOf, type Stay } from "@/lib/core/stay";
import type { Database } from "@/lib/platform/database";
import type { BookingRow } from "../tables";

/** The start and the owner's notice were judged when the booking was made, and are not judged again. */
const occupiedPeriod = (booking: BookingRow, stay: Stay) => neededPeriod(stay, booking.createdAt);
const asBooked = (db: Database, booking: BookingRow) => ({ db, clock: { now: () => booking.createdAt } });

/** Refuses unless the spot is open and free. Only taking the space settles a race. */
export async function requireRoom(db: Database, booking: BookingRow): Promise<void> {
  const period = occupiedPeriod(booking, booking.stay);
  if ((await countFreeSpaces(asBooked(db, booking), { spotId: booking.spotId, period })) === 0) {
    throw new Refusal("spot_unavailable", "taken");
  }
}

export async function takeBookedSpace(db: Database, booking: BookingRow): Promise<void> {
  const { id, spotId } = booking;
  await takeSpace(db, { id, spotId, during: occupiedPeriod(booking, booking.stay) });
}

/** Refuses unless the spot is open and free from the present end to the later one. */
export async function requireRoomToExtend(db: Database, booking: BookingRow, stay: Stay): Promise<void> {
  const period = { start: booking.endsAt, end: periodOf(stay).end };
  if ((await countFreeSpaces(asBooked(db, booking), { spotId: booking.spotId, period })) === 0) {
    throw new Refusal("spot_unavailable", "extension");
  }
}

export async function extendBookedSpace(db: Database, booking: BookingRow, stay: Stay): Promise<void> {
  await requireRoomToExtend(db, booking, stay);
  await resizeSpace(db, booking.id, occupiedPeriod(booking, stay));
}

/** Gives back what an unpaid extension held. */
export async function shrinkBookedSpace(db: Database, booking: BookingRow): Promise<void> {
  await resizeSpace(db, booking.id, occupiedPeriod(booking, booking.stay));
}
