import { and, eq, inArray } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { formatStay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { Refusal } from "@/lib/core/refusal";
import { stayDuring } from "@/lib/core/stay";
import type { Database } from "@/lib/platform/database";
import type { BrokenBooking } from "../find-broken-bookings";

const mostListed = 25;

/** Lists the bookings that a change would break, a line each. A driver who is still paying has no plate yet. */
export async function affectedBookingsRefusal(
  { db }: { db: Database },
  broken: BrokenBooking[],
  language: Language,
): Promise<Refusal> {
  const listed = broken.slice(0, mostListed);
  const ids = listed.map(({ id }) => id);
  const paid = await db
    .select({ id: bookings.id, plate: bookings.plate })
    .from(bookings)
    .where(and(inArray(bookings.id, ids), eq(bookings.status, "confirmed")));
  const lines = listed.map(({ id, during }) => {
    const plate = paid.find((booking) => booking.id === id)?.plate;
    return `• ${formatStay(stayDuring(during), language)}${plate ? ` · ${plate}` : ""}`;
  });
  if (broken.length > listed.length) lines.push("…");
  return new Refusal("invalid_input", "listing_breaks_bookings", {
    params: { count: broken.length, bookings: lines.join("\n"), change: listed[0]?.field ?? "" },
  });
}
