import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Store } from "@/lib/bookings/context";
import { readRefundable } from "@/lib/bookings/refunds/refundable";
import { bookings } from "@/lib/bookings/tables";
import type { Actor } from "@/lib/core/actor";
import type { Cents } from "@/lib/core/money";
import { Refusal } from "@/lib/core/refusal";
import { type OwnerBooking, selectOwnerBookings } from "./owner-bookings";

/** One of her bookings, with what the driver would get back if she cancelled it. */
export async function viewOwnerBooking(
  context: Store,
  input: { actor: Actor; booking_id: unknown },
): Promise<OwnerBooking & { refund: Cents }> {
  const { data: id } = z.uuid().safeParse(input.booking_id);
  const [booking] = id ? await selectOwnerBookings(context, input.actor, eq(bookings.id, id)) : [];
  if (!booking) throw new Refusal("not_found", "general");
  return { ...booking, refund: await readRefundable(context.db, booking.id) };
}
