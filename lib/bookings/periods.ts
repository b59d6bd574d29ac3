import { AppError } from "@/lib/core/app-error";
import { outside } from "@/lib/core/periods";
import type { Period, Stay } from "@/lib/core/stay";
import { neededPeriods } from "@/lib/core/stay";
import { countFreeSpaces } from "@/lib/listings/availability/count-free-spaces";
import { setPeriods } from "@/lib/listings/availability/occupancy";
import type { OrderRow } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { withoutOwnCar } from "./overstay/car-space";
import type { BookingRow } from "./tables";

/** The time that a booking occupies for a stay. Its start was judged when it was made or moved, and is not judged again. */
const periodsFor = (booking: BookingRow, stay: Stay) =>
  neededPeriods(stay, booking.movedAt ?? booking.createdAt, booking.lastDay);

/** Occupies the time of these stays, and no other. Only this settles a race. */
export function occupy({ db, clock }: Store, booking: BookingRow, stays: Stay[]): Promise<void> {
  // A pattern's past periods may have been erased since, and need no space.
  const periods = stays.flatMap((stay) =>
    periodsFor(booking, stay).filter(({ end }) => !stay.weekdays || end > clock.now()),
  );
  return setPeriods(db, booking, periods);
}

/** Refuses unless the spot is open and free for the booking, with the notice that the owner had when it was made. */
export async function requireRoom(db: Database, booking: BookingRow): Promise<void> {
  const asBooked = { db, clock: { now: () => booking.createdAt } };
  const periods = periodsFor(booking, booking.stay);
  if ((await countFreeSpaces(asBooked, { spotId: booking.spotId, periods })) === 0) throw taken();
}

/** Occupies a changed stay beside the present one, which the driver keeps until the new one is hers. */
export async function holdChange(
  store: Store,
  present: BookingRow,
  { kind, stay, createdAt }: Pick<OrderRow, "kind" | "stay" | "createdAt">,
): Promise<void> {
  const booking = kind === "move" ? { ...present, movedAt: createdAt } : present;
  const gained = outside(periodsFor(booking, stay), periodsFor(booking, booking.stay));
  await withoutOwnCar(store.db, booking, async (db) => {
    if (gained.length > 0 && !(await hasRoomToStayOn(db, booking.spotId, gained))) throw taken();
    await occupy({ ...store, db }, booking, [booking.stay, stay]);
  });
}

/** Whether the spot is open and free for extra time. Staying on needs no notice, whatever the owner asks. */
export async function hasRoomToStayOn(db: Database, spotId: string, periods: Period[]): Promise<boolean> {
  const longBefore = { now: () => new Date(0) };
  return (await countFreeSpaces({ db, clock: longBefore }, { spotId, periods })) > 0;
}

const taken = () => new AppError("spot_unavailable", "taken");
