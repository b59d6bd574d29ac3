import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { type BookingRow, bookings } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import { text } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import { bookingTotal } from "@/lib/payments/orders";
import type { Store } from "@/lib/platform/context";

export const referenceInput = z.object({
  reference: text(20).min(1).toUpperCase().describe("The booking's reference, such as K7M2P9QX."),
});

type Reference = z.output<typeof referenceInput>;

const select = ({ db }: Store, { reference }: Reference) =>
  db.select().from(bookings).where(eq(bookings.reference, reference));

export async function findByReference(store: Store, input: Reference): Promise<BookingRow> {
  const [booking] = await select(store, input);
  if (!booking) throw new AppError("not_found", "reference", { field: "reference" });
  return booking;
}

/** The same lock as `withBooking` takes. */
export async function lockByReference(store: Store, input: Reference): Promise<void> {
  await select(store, input).for("no key update");
}

/** A booking that was paid, and whose driver is still known. */
export async function findWithDriver(store: Store, input: Reference): Promise<BookingRow> {
  const booking = await findByReference(store, input);
  if (!booking.confirmedAt) throw new AppError("invalid_input", "never_paid");
  if (!booking.email) throw new AppError("invalid_input", "driver_erased");
  return booking;
}

export function requireConfirmed({ status }: BookingRow): void {
  if (status !== "confirmed")
    throw new AppError("invalid_input", status === "cancelled" ? "booking_cancelled" : "never_paid");
}

/** What a list shows of a booking. Columns are named one by one, so that no key to it can slip in. */
export const bookingLine = {
  reference: bookings.reference,
  status: bookings.status,
  spotId: bookings.spotId,
  spotName: sql<string>`${bookings.place}->>'name'`,
  stay: bookings.stay,
  total: bookingTotal(sql`bookings.id`),
  plate: bookings.plate,
  email: bookings.email,
};

export type BookingLine = Pick<BookingRow, Exclude<keyof typeof bookingLine, "spotName" | "total">> & {
  spotName: string;
  total: Cents;
};

export const referencesOf = (lines: { reference: string }[]) => lines.map(({ reference }) => reference);

export const spotIdsOf = (lines: { spotId: string }[]) => lines.map(({ spotId }) => spotId);
