import { eq, inArray } from "drizzle-orm";
import { startOfQuarter } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { spots } from "@/lib/listings/tables";
import type { Database } from "@/lib/platform/database";
import type { BookingRow } from "../tables";
import { type OverstayRow, overstays } from "./tables";

/** Gives the spot's spaces, or nothing once it is deleted. Take the booking's lock first. */
export async function lockSpot(db: Database, spotId: string): Promise<number | undefined> {
  const [spot] = await db
    .select({ spaces: spots.spaces })
    .from(spots)
    .where(eq(spots.id, spotId))
    .for("no key update");
  return spot?.spaces;
}

/** Keeps one space from being sold for as long as the report is open. */
export async function placeCar(db: Database, overstay: OverstayRow): Promise<void> {
  const { id: overstayId, spotId, seenAt, openUntil, closedAt } = overstay;
  if (!(await lockSpot(db, spotId))) return;
  await db.delete(occupancies).where(eq(occupancies.overstayId, overstayId));
  if (closedAt) return;
  const during = { start: startOfQuarter(seenAt), end: openUntil };
  await db.insert(occupancies).values({ spotId, overstayId, kind: "booking", during });
}

/** Her own car is not in the way of her extension. Nobody else ever sees its space free. */
export function withoutOwnCar<Result>(
  db: Database,
  booking: BookingRow,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  if (!booking.overstayUntil) return work(db);
  return db.transaction(async (tx) => {
    await lockSpot(tx, booking.spotId);
    const hers = tx.select({ id: overstays.id }).from(overstays).where(eq(overstays.bookingId, booking.id));
    const cars = await tx.delete(occupancies).where(inArray(occupancies.overstayId, hers)).returning();
    const result = await work(tx);
    if (cars.length > 0) await tx.insert(occupancies).values(cars);
    return result;
  });
}
