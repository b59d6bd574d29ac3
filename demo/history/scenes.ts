import { and, eq, inArray, like, or } from "drizzle-orm";
import { actorOf } from "@/lib/auth/sessions";
import { users } from "@/lib/auth/tables";
import { ensureUser } from "@/lib/auth/users";
import { findPayment } from "@/lib/bookings/checkout/payment-attempt";
import { settlePayment } from "@/lib/bookings/checkout/settle-payment";
import { startCheckout } from "@/lib/bookings/checkout/start-checkout";
import { findById } from "@/lib/bookings/find-booking";
import type { BookingRow } from "@/lib/bookings/tables";
import { toDecimal } from "@/lib/core/money";
import { priceStay } from "@/lib/core/price-stay";
import { partsOf, type Stay } from "@/lib/core/stay";
import { alwaysOpen } from "@/lib/core/weekly-hours";
import { type SpotRow, spots } from "@/lib/listings/tables";
import type { PaymentContext } from "@/lib/payments/context";
import { payments } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import type { StaffAction } from "@/lib/staff/define-action";
import { sampleStaffEmail } from "../sample-staff";
import { sampleOwnerEmail } from "../seed-samples";
import { sampleDriver } from "./drivers";

/** What payers, banks and Stripe's dashboard do in the sandbox. */
export interface Bank {
  pay(checkoutUrl: string): unknown;
  activateAccount(account: string): unknown;
  refundFromDashboard(payment: string, amount: number): unknown;
  openDispute(payment: string): { id: string };
  setConditions(conditions: { newRefunds?: "failed" }): void;
}

export type Stage = PaymentContext & { bank: Bank };

export type PastBooking = BookingRow & { paymentIntentId: string };

/** The sample owner's spots, and those of two others. All are far from Brussels, where people try the demo first. */
export async function findStageSpots(db: Database): Promise<{ hers: SpotRow[]; others: SpotRow[] }> {
  const her = db.select({ id: users.id }).from(users).where(eq(users.email, sampleOwnerEmail));
  const open = (which: ReturnType<typeof or>) =>
    db
      .select()
      .from(spots)
      .where(and(which, eq(spots.weeklyHours, alwaysOpen)))
      .orderBy(spots.reference);
  return {
    hers: await open(inArray(spots.ownerId, her)),
    others: await open(or(like(spots.reference, "leuven-_"), like(spots.reference, "namur-_"))),
  };
}

export async function bookAndPay(
  stage: Stage,
  guest: number,
  spot: SpotRow,
  stay: Stay,
): Promise<PastBooking> {
  const { checkout_url } = await startCheckout(stage, {
    ...sampleDriver(guest).order,
    ...stay,
    spot_id: spot.id,
    expected_total: toDecimal(priceStay(spot, partsOf(stay)).total),
  });
  stage.bank.pay(checkout_url);
  const attempt = await findPayment(stage.db, eq(payments.checkoutUrl, checkout_url));
  const paid = attempt && (await settlePayment(stage, attempt));
  if (!paid?.paymentIntentId) throw new Error("A sample booking was not paid");
  return { ...(await findById(stage.db, paid.bookingId)), paymentIntentId: paid.paymentIntentId };
}

export async function asStaff(stage: Stage, action: StaffAction, values: object): Promise<void> {
  const actor = await actorOf(stage, await ensureUser(stage, sampleStaffEmail(action.role)));
  const { confirmation } = await action.preview(stage, { ...values, actor });
  await action.perform(stage, { ...values, actor, confirmation });
}
