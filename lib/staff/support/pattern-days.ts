import { and, eq } from "drizzle-orm";
import type { BookingRow } from "@/lib/bookings/tables";
import type { Day } from "@/lib/core/brussels-time";
import { daysOf, periodOn } from "@/lib/core/stay";
import { orders } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";

export const dayStates = ["past", "left", "dropped"] as const;

/** Each day of a weekly pattern as it was sold, and what became of it. A day under way is still `left`. */
export async function readPatternDays(
  { db, clock }: Store,
  { id, stay, cancelledAt }: BookingRow,
): Promise<{ day: Day; state: (typeof dayStates)[number] }[] | null> {
  if (!stay.weekdays || stay.monthly) return null;
  const [sold] = await db
    .select({ stay: orders.stay })
    .from(orders)
    .where(and(eq(orders.bookingId, id), eq(orders.kind, "stay")));
  const kept = daysOf(stay);
  return daysOf(sold?.stay ?? stay).map((day) => {
    const { end } = periodOn(stay, day);
    if (!kept.includes(day) || (cancelledAt && cancelledAt < end)) return { day, state: "dropped" };
    return { day, state: end > clock.now() ? "left" : "past" };
  });
}
