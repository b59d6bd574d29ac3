import { and, eq, inArray } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import { formatStay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { ownerBookingPath } from "@/lib/core/links";
import { stayDuring } from "@/lib/core/stay";
import type { Database } from "@/lib/platform/database";
import type { BrokenBooking } from "../find-broken-bookings";

const mostListed = 25;

/** Lists the bookings that a change would break, each with a link to cancel it. A driver who is still paying has no plate yet. */
export async function affectedBookingsError(
  { db }: { db: Database },
  broken: BrokenBooking[],
  language: Language,
): Promise<AppError> {
  const listed = broken.slice(0, mostListed);
  const ids = listed.map(({ id }) => id);
  const paid = await db
    .select({ id: bookings.id, plate: bookings.plate })
    .from(bookings)
    .where(and(inArray(bookings.id, ids), eq(bookings.status, "confirmed")));
  const links = listed.map(({ id, during }) => {
    const plate = paid.find((booking) => booking.id === id)?.plate;
    const label = `${formatStay(stayDuring(during), language)}${plate ? ` · ${plate}` : ""}`;
    return { label, path: ownerBookingPath(language, id) };
  });
  return new AppError("invalid_input", "listing_breaks_bookings", {
    params: { count: broken.length, change: listed[0]?.field ?? "" },
    links,
  });
}
