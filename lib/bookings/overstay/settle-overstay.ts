import { and, desc, eq, inArray } from "drizzle-orm";
import { type Cents, totalOf } from "@/lib/core/money";
import { monthAround } from "@/lib/core/months";
import { isRecurring } from "@/lib/core/stay";
import { terms } from "@/lib/core/terms";
import { addOrder, type Bill, billFor, markPaid } from "@/lib/payments/orders";
import { oweRefund } from "@/lib/payments/owe-refund";
import { holdingStatuses, type Payment, updatePayment } from "@/lib/payments/payments";
import { listRefundable } from "@/lib/payments/refundable";
import { payments } from "@/lib/payments/tables";
import { resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { queueMail } from "../mail/queue-mail";
import { recordRefundsOwed } from "../money/refund-booking";
import { recordEvent } from "../record-event";
import { type BookingRow, bookings } from "../tables";
import { visitsOf } from "../visits";
import { placeCar } from "./car-space";
import { nothing, priceExtraTime } from "./price-extra-time";
import { hasFinalPrice, hoursAfter, isDisputed, isUnconfirmed, isVoid, ownersTime } from "./rules";
import { type Ending, type OverstayRow, overstays } from "./tables";
import { listOpenAt, warnDisplaced } from "./warn-displaced";

// What follows from each piece of news about a report. Call all of these under the booking's lock.

/** The latest first. */
export const listOverstays = (db: Database, bookingId: string): Promise<OverstayRow[]> =>
  db.select().from(overstays).where(eq(overstays.bookingId, bookingId)).orderBy(desc(overstays.endedAt));

export async function updateOverstay(db: Database, overstay: OverstayRow, changes: Partial<OverstayRow>) {
  await db.update(overstays).set(changes).where(eq(overstays.id, overstay.id));
  return { ...overstay, ...changes };
}

/** Stores the news, brings the space, the warnings and the bill into line with it, and tells both sides. */
export async function applyNews(
  store: Store,
  booking: BookingRow,
  before: OverstayRow,
  news: Partial<OverstayRow>,
  decided?: Bill,
): Promise<void> {
  const known = { ...before, ...news };
  const price = decided ?? (await priceOf(store.db, booking, known));
  const isAsBefore =
    !decided && before.closedAt && known.closedAt && !news.disputedAt && price.total === before.price;
  const bill = isAsBefore ? {} : await rebill(store, booking, known, price);
  const overstay = await updateOverstay(store.db, before, { ...news, ...bill });
  if (!before.closedAt || !overstay.closedAt) await showCar(store, overstay);
  await tellBoth(store, overstay);
}

/** For a report that may be closed already. */
export const closing = (overstay: OverstayRow, ending: Ending, now: Date): Partial<OverstayRow> =>
  overstay.closedAt && !isVoid({ ...overstay, ending }) ? {} : { ending, closedAt: overstay.closedAt ?? now };

/** While the report is open the car has its space, and the pass gives the code. */
export async function showCar(store: Store, overstay: OverstayRow): Promise<void> {
  const { db } = store;
  const { bookingId, spotId, closedAt, openUntil } = overstay;
  await db
    .update(bookings)
    .set({ overstayUntil: closedAt ? null : openUntil })
    .where(eq(bookings.id, bookingId));
  await placeCar(db, overstay);
  await warnDisplaced(store, spotId, { isUnconfirmed: isUnconfirmed(overstay) });
}

async function tellBoth(store: Store, overstay: OverstayRow): Promise<void> {
  const { id, bookingId, step, closedAt } = await updateOverstay(store.db, overstay, {
    step: overstay.step + 1,
  });
  const about = `${id}:${step}`;
  await queueMail(store, { bookingId, kind: "overstay", about });
  if (closedAt || isDisputed(overstay)) await queueMail(store, { bookingId, kind: "owner_overstay", about });
}

/** Where the two give different times, the driver's counts. */
async function priceOf(db: Database, booking: BookingRow, overstay: OverstayRow): Promise<Bill> {
  if (!overstay.closedAt || isVoid(overstay)) return nothing;
  return priceExtraTime(db, booking, overstay, overstay.leftAt ?? ownersTime(overstay));
}

/** Asks for what is left of the price, or gives back what was paid beyond it. */
async function rebill(store: Store, booking: BookingRow, overstay: OverstayRow, price: Bill) {
  const { db, clock } = store;
  const now = clock.now();
  const { closedAt } = overstay;
  await stopCollecting(store, overstay);
  const settled = { price: price.total, orderId: null, billedAt: null, checkAt: closedAt ? null : now };
  if (!hasFinalPrice(overstay)) return settled;

  const paid = await readPaid(db, overstay);
  if (paid > price.total) await giveBackExcess(store, booking, overstay, price.total);
  const bill = billFor(price, paid);
  if (bill.total === 0) return settled;
  const order = await addOrder(store, booking, {
    kind: "overstay",
    stay: stayOfBooks(booking, overstay),
    ...bill,
  });
  await recordEvent(store, booking.id, "overstay_billed", { amount: bill.total });
  const checkAt = hoursAfter(now, terms.overstayReminderDays * 24);
  return { ...settled, orderId: order.id, billedAt: now, checkAt };
}

/** The sweep closes a payment page that is still open, and refunds what was paid on it meanwhile. */
async function stopCollecting(store: Store, { id }: OverstayRow): Promise<void> {
  await store.db
    .update(payments)
    .set({ status: "lapsed", checkAt: store.clock.now() })
    .where(and(eq(payments.overstayId, id), inArray(payments.status, holdingStatuses)));
  await resolveAlert(store, "overstay_unpaid", id);
}

/** Of a monthly stay, the money counts in the month of the visit. */
function stayOfBooks(booking: BookingRow, { endedAt }: OverstayRow) {
  const { stay } = booking;
  if (!stay.monthly) return stay;
  const visit = visitsOf(booking).findLast(({ end }) => end <= endedAt);
  const day = stay.weekdays && visit ? visit.stay.from : stay.to;
  return { ...stay, to: monthAround(stay.from, day).to };
}

async function listPaid(db: Database, { id, bookingId }: OverstayRow) {
  const paid = (await listRefundable(db, bookingId)).filter(({ payment }) => payment.overstayId === id);
  return paid.map(({ payment, kept }) => ({ order: payment.order, amount: kept }));
}

/** What she paid for it and did not get back. */
export const readPaid = async (db: Database, overstay: OverstayRow): Promise<Cents> =>
  totalOf(await listPaid(db, overstay));

export async function giveBackExcess(store: Store, booking: BookingRow, overstay: OverstayRow, price: Cents) {
  const paid = await listPaid(store.db, overstay);
  let left = totalOf(paid) - price;
  for (const { order: from, amount: kept } of paid) {
    if (left <= 0) return;
    const debt = { amount: Math.min(left, kept), reason: "credit", borneBy: "shared" } as const;
    await recordRefundsOwed(
      store,
      (await oweRefund(store, booking, debt, { from, awaitsDisputes: true })).owed,
    );
    left -= debt.amount;
  }
}

/** Follows every transition: an extension or a cancellation voids a report, and any may change who has a space. */
export async function followStay(store: Store, booking: BookingRow): Promise<void> {
  const { db, clock } = store;
  for (const overstay of await listOverstays(db, booking.id)) {
    const isExtended = !isRecurring(booking.stay) && booking.endsAt > overstay.endedAt;
    // A driver who cancels the rest of a pattern still owes for an earlier day.
    const isCancelled = booking.status === "cancelled" && booking.cancelledBy !== "guest";
    if (isVoid(overstay) || !(isExtended || isCancelled)) continue;
    const ending = isCancelled ? "cancelled" : "extended";
    await recordEvent(store, booking.id, "overstay_voided");
    await applyNews(store, booking, overstay, closing(overstay, ending, clock.now()));
  }
  if ((await listOpenAt(db, booking.spotId)).length > 0) await warnDisplaced(store, booking.spotId);
}

/** Whether money that comes is still due. If not, all of it goes back. */
export async function acceptsExtraTime({ db }: Store, { order }: Payment): Promise<boolean> {
  return (await db.$count(overstays, eq(overstays.orderId, order.id))) > 0;
}

export async function recordExtraTimePaid(store: Store, payment: Payment): Promise<Payment> {
  const { id, order } = payment;
  const paid = await updatePayment(store.db, payment, { status: "paid" });
  await markPaid(store, order);
  const [overstay] = await store.db
    .update(overstays)
    .set({ orderId: null, checkAt: null })
    .where(eq(overstays.orderId, order.id))
    .returning();
  if (!overstay) throw new Error(`Payment ${id} is for no extra time that is due`);
  // Late money can overtake a second try.
  await stopCollecting(store, overstay);
  await recordEvent(store, overstay.bookingId, "overstay_paid", { amount: order.total });
  await tellBoth(store, overstay);
  return paid;
}
