import { sql } from "drizzle-orm";
import type { BookingRow } from "@/lib/bookings/tables";
import { bookings } from "@/lib/bookings/tables";

/** What a list shows of a booking. Columns are named one by one, so that no key to it can slip in. */
export const bookingLine = {
  reference: bookings.reference,
  status: bookings.status,
  spotId: bookings.spotId,
  spotName: sql<string>`${bookings.place}->>'name'`,
  stay: bookings.stay,
  total: bookings.total,
  plate: bookings.plate,
  email: bookings.email,
};

export type BookingLine = Pick<BookingRow, Exclude<keyof typeof bookingLine, "spotName">> & {
  spotName: string;
};

export const referencesOf = (lines: { reference: string }[]) => lines.map(({ reference }) => reference);

export const spotIdsOf = (lines: { spotId: string }[]) => lines.map(({ spotId }) => spotId);
