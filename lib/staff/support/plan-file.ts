import { readPlan } from "@/lib/bookings/monthly/read-plan";
import type { BookingRow } from "@/lib/bookings/tables";
import { readRefundable } from "@/lib/payments/refundable";
import type { Store } from "@/lib/platform/context";

export type PlanFile = NonNullable<Awaited<ReturnType<typeof readPlanFile>>>;

/** A monthly stay's plan, with what each month can still give back. */
export async function readPlanFile(store: Store, booking: BookingRow) {
  const plan = await readPlan(store, booking);
  if (!plan) return null;
  const months = [];
  for (const month of plan.months)
    months.push({ ...month, refundable: await readRefundable(store.db, booking.id, { id: month.orderId }) });
  return { ...plan, months };
}
