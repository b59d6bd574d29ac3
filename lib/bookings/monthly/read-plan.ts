import { eq } from "drizzle-orm";
import { type Day, today } from "@/lib/core/brussels-time";
import { type Cents, totalOf } from "@/lib/core/money";
import type { Month } from "@/lib/core/months";
import { listRefunds } from "@/lib/payments/refunds";
import { payments } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { BookingRow } from "../tables";
import { billMonth } from "./credits";
import type { ShownMethod } from "./describe-method";
import { collectDay } from "./schedule";
import { type BilledMonth, findStanding, priceChangeFor, type Standing, unbilledMonth } from "./standing";
import { type EndPreview, previewStop } from "./stop-monthly";
import { readHasStrayDebit } from "./stray-debit";
import type { EndCause, PriceChange } from "./tables";

export type MonthState = "paid" | "refunded" | "announced" | "processing" | "unpaid";

export interface PlanMonth extends Month {
  orderId: string;
  state: MonthState;
  /** As billed, and what credits have given back of that since. */
  amount: Cents;
  credited: Cents;
  /** What support has given back besides. */
  refunded: Cents;
}

/** A monthly stay, as its driver, its owner and staff see it. */
export interface Plan {
  price: Cents;
  renews: boolean;
  lastDay: Day | null;
  months: PlanMonth[];
  /** The first month for which no money has been asked yet, unless its price awaits her yes. */
  next: (Month & { amount: Cents; collectOn: Day }) | null;
  /** Without one, she is mailed a link for each month. */
  method: ShownMethod | null;
  /** A month that she has to pay herself, on `payBy` at the latest. */
  unpaid: (Month & { amount: Cents; payBy: Day }) | null;
  priceChange: PriceChange | null;
  ending: { by: EndCause; at: Date; lastDay: Day } | null;
  owed: Cents;
  /** A debit that was under way when the stay ended. It goes back if it arrives. */
  hasStrayDebit: boolean;
  /** What stopping now would do, if anything. */
  stop: EndPreview | null;
}

/** Nothing for a stay that is not monthly, or was never paid. */
export async function readPlan(store: Store, booking: BookingRow): Promise<Plan | null> {
  const standing = await findStanding(store.db, booking);
  if (!standing) return null;
  const { plan, billed, due, attempt } = standing;
  const { lastDay } = booking;
  const { method, payBy, endedBy, endedAt } = plan;
  const refundedOf = await readRefundsBySale(store, booking);
  const isUnpaid = due?.sale && payBy && attempt?.status !== "processing";
  return {
    price: plan.price,
    renews: booking.status === "confirmed" && !lastDay,
    lastDay,
    // A month that was announced and then stopped is no part of the stay.
    months: billed
      .filter(({ sale, from }) => sale.paidAt || from <= (lastDay ?? from))
      .map((month) => ({
        ...onlyMonth(month),
        orderId: month.sale.id,
        state: stateOf(standing, month),
        amount: month.sale.total,
        credited: month.credited,
        refunded: Math.max(0, refundedOf(month.sale.id) - month.credited),
      })),
    next: await readNext(store, standing),
    method: method && due ? { kind: method.kind, last4: method.last4 } : null,
    unpaid: isUnpaid && due.sale ? { ...onlyMonth(due), amount: due.sale.total, payBy } : null,
    priceChange: due ? plan.priceChange : null,
    ending: endedBy && endedAt && lastDay ? { by: endedBy, at: endedAt, lastDay } : null,
    owed: plan.owed,
    hasStrayDebit: await readHasStrayDebit(store.db, booking.id),
    stop: await previewStop(store, standing),
  };
}

async function readRefundsBySale({ db }: Store, { id }: BookingRow): Promise<(saleId: string) => Cents> {
  const paid = await db.select().from(payments).where(eq(payments.bookingId, id));
  const saleOf = new Map(paid.map((payment) => [payment.id, payment.orderId]));
  const refunds = (await listRefunds(db, id)).filter(({ reason }) => reason !== "late_payment");
  return (saleId) => totalOf(refunds.filter(({ paymentId }) => saleOf.get(paymentId) === saleId));
}

function stateOf({ booking, plan, due, attempt }: Standing, { sale, from }: BilledMonth): MonthState {
  if (sale.paidAt)
    return booking.status === "cancelled" || from > (booking.lastDay ?? from) ? "refunded" : "paid";
  if (attempt?.chargeRequest || attempt?.status === "processing") return "processing";
  return due && plan.collectOn ? "announced" : "unpaid";
}

async function readNext({ db, clock }: Store, { booking, plan, due }: Standing): Promise<Plan["next"]> {
  if (!due) return null;
  if (due.sale && plan.collectOn)
    return { ...onlyMonth(due), amount: due.sale.total, collectOn: plan.collectOn };
  const month = due.sale ? unbilledMonth(booking, plan, due.index + 1) : due;
  if (month.to > (plan.billsUntil ?? month.to)) return null;
  if (priceChangeFor(plan, month)?.isAgreed === false) return null;
  const { total: amount } = await billMonth(db, booking, month);
  return { ...onlyMonth(month), amount, collectOn: collectDay(month, today(clock.now())) };
}

const onlyMonth = ({ index, from, to }: Month): Month => ({ index, from, to });
