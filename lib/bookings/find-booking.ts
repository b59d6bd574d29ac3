import { and, eq, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { type BookingRow, bookings } from "./tables";

export const isSecret = (value: unknown): value is string =>
  typeof value === "string" && /^[\w-]{32}$/.test(value);

export const bookingNotFound = () => new AppError("not_found", "booking");

/** Holding the pass is the driver's whole proof. A booking that was never paid has no pass yet. */
export async function findByPass(db: Database, pass: unknown): Promise<BookingRow> {
  const [booking] = isSecret(pass)
    ? await db
        .select()
        .from(bookings)
        .where(and(eq(bookings.pass, pass), isNotNull(bookings.confirmedAt)))
    : [];
  if (!booking) throw bookingNotFound();
  return booking;
}

export async function findById(db: Database, id: unknown): Promise<BookingRow> {
  const { data: uuid } = z.uuid().safeParse(id);
  const [booking] = uuid ? await db.select().from(bookings).where(eq(bookings.id, uuid)) : [];
  if (!booking) throw bookingNotFound();
  return booking;
}

/**
 * Runs a change in one transaction, on the booking as it stands once its lock is won. That lock also
 * guards the booking's payments, refunds, disputes and cases, and is always taken before a spot's.
 */
export function withBooking<Result>(
  { db, clock }: Store,
  id: string,
  change: (store: Store, booking: BookingRow) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async (tx) => {
    const [booking] = await tx.select().from(bookings).where(eq(bookings.id, id)).for("no key update");
    if (!booking) throw bookingNotFound();
    return change({ db: tx, clock }, booking);
  });
}

export async function withPass<Result>(
  store: Store,
  pass: unknown,
  change: (store: Store, booking: BookingRow) => Promise<Result>,
): Promise<Result> {
  return withBooking(store, (await findByPass(store.db, pass)).id, change);
}

/** Status and stay change only by a transition. */
export async function updateBooking(
  db: Database,
  booking: BookingRow,
  changes: Partial<
    Pick<
      BookingRow,
      "plate" | "company" | "privateOrders" | "email" | "pass" | "codeShownAt" | "wasDisplaced"
    >
  >,
): Promise<BookingRow> {
  await db.update(bookings).set(changes).where(eq(bookings.id, booking.id));
  return { ...booking, ...changes };
}
