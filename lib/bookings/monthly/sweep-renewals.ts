import { randomUUID } from "node:crypto";
import { lte } from "drizzle-orm";
import { addDays, type Day, today } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import type { PaymentContext } from "@/lib/payments/context";
import { addOrder } from "@/lib/payments/orders";
import { findHoldingPayment } from "@/lib/payments/payments";
import { payments, type Sale } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { randomSecret } from "@/lib/platform/ids-and-secrets";
import { translator } from "@/lib/platform/translator";
import { trySettlePayment } from "../checkout/settle-payment";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { readSentAt } from "../mail/sent-at";
import { recordEvent } from "../record-event";
import { fulfilOrder, transition } from "../transitions";
import { billMonth } from "./credits";
import { endPlan } from "./end-plan";
import { queueForgetting } from "./forget-method";
import { askToPay, endIfSpaceIsGone, recordMonthPaid } from "./month-outcomes";
import { announceDay, collectDay, earlier, isCarried } from "./schedule";
import { type PricedMonth, priceChangeFor, readStanding, type Standing, updatePlan } from "./standing";
import { plans } from "./tables";

/** Takes every monthly stay as far as today asks: announces, collects, lets her park on, or ends it. */
export async function sweepRenewals(context: PaymentContext): Promise<void> {
  const due = await context.db
    .select({ bookingId: plans.bookingId })
    .from(plans)
    .where(lte(plans.checkOn, today(context.clock.now())))
    .orderBy(plans.checkOn);
  for (const { bookingId } of due) {
    await renew(context, bookingId).catch((error) =>
      context.log.error({ err: error, booking: bookingId }, "A monthly stay could not be renewed yet"),
    );
  }
}

async function renew(context: PaymentContext, bookingId: string): Promise<void> {
  for (let checkOn: Step = "again"; checkOn === "again"; ) {
    checkOn = await withBooking(context, bookingId, async (store, booking) => {
      const step = await takeStep(store, await readStanding(store.db, booking));
      if (step !== "again") await updatePlan(store, bookingId, { checkOn: step });
      return step;
    });
  }
  // If this is cut short, the sweep of payments finds the stored request.
  const attempt = await findHoldingPayment(context.db, bookingId);
  if (attempt?.chargeRequest && attempt.status === "open") await trySettlePayment(context, attempt);
}

/** Either something has changed and more may follow, or this is when to look again, if ever. */
type Step = "again" | Day | null;

async function takeStep(store: Store, standing: Standing): Promise<Step> {
  const { booking, plan, due, attempt } = standing;
  const day = today(store.clock.now());
  if (!due) {
    await queueForgetting(store.db, plan.method);
    await updatePlan(store, booking.id, { method: null });
    return null;
  }
  if (day < announceDay(due)) return announceDay(due);
  if (!attempt && (await endIfSpaceIsGone(store, standing))) return "again";
  const { sale } = due;
  if (!sale) return announce(store, standing, due);

  const isDebited = plan.collectOn && plan.method && sale.total > 0;
  const collectOn = isDebited ? collectDay(due, await readToldOn(store, sale)) : plan.collectOn;
  if (plan.payBy && day > plan.payBy) {
    // A payment that she began in time may finish.
    if (attempt) return day;
    await endPlan(store, standing, { by: "unpaid", lastDay: earlier(addDays(day, -1), booking.stay.to) });
  } else if (collectOn !== plan.collectOn) {
    await updatePlan(store, booking.id, { collectOn });
  } else if (collectOn && day >= collectOn) {
    await collect(store, standing, due, sale);
  } else if (booking.stay.to < due.to && isCarried(due, plan.payBy, day)) {
    await transition(store, booking, { name: "carry", to: due.to });
  } else return addDays(day, 1);
  return "again";
}

const announcementOf = ({ id, bookingId }: Sale) =>
  ({ bookingId, kind: "month_announced", about: id }) as const;

/** While its mail has not left, today is the earliest that she can hear of a month. */
async function readToldOn({ db, clock }: Store, sale: Sale): Promise<Day> {
  return today((await readSentAt(db, announcementOf(sale))) ?? clock.now());
}

/** Bills the month and queues her mail, in one transaction. Nothing is collected that was not announced like this. */
async function announce(store: Store, standing: Standing, month: PricedMonth): Promise<Step> {
  const { booking, plan } = standing;
  const { id: bookingId } = booking;
  const day = today(store.clock.now());
  const change = priceChangeFor(plan, month);
  if (change && !change.isAgreed) {
    if (day < month.from) {
      await queueMail(store, { bookingId, kind: "price_reminder", about: `${change.from}:${change.price}` });
      return month.from;
    }
    await endPlan(store, standing, { by: "price", lastDay: standing.paidUntil });
    return "again";
  }

  const stay = { ...booking.stay, to: month.to };
  const bill = await billMonth(store.db, booking, month);
  const sale = await addOrder(store, booking, { kind: "month", stay, ...bill });
  const collectOn = collectDay(month, day);
  await updatePlan(store, bookingId, { price: month.price, collectOn, ...(change && { priceChange: null }) });
  await recordEvent(store, bookingId, "month_announced", { from: month.from, amount: sale.total });
  if (plan.method || sale.total === 0) await queueMail(store, announcementOf(sale));
  else await askToPay(store, booking, sale, { failure: "no_method" });
  return "again";
}

/** Stores all that Stripe will be asked. The payment's id is the idempotency key. */
async function collect(store: Store, { booking, plan }: Standing, month: PricedMonth, sale: Sale) {
  if (sale.total === 0) {
    await fulfilOrder(store, booking, sale);
    return recordMonthPaid(store, sale);
  }
  if (!plan.method) return askToPay(store, booking, sale, { failure: "no_method" });
  const { language, place } = booking;
  const name = translator(language)("bookingTexts.line.month", { spot: place.name });
  const [id, now] = [randomUUID(), store.clock.now()];
  await store.db.insert(payments).values({
    id,
    bookingId: booking.id,
    orderId: sale.id,
    status: "open",
    amount: sale.total,
    chargeRequest: {
      paymentId: id,
      bookingReference: booking.reference,
      amount: sale.total,
      description: `${name} · ${formatDay(month.from, language)} – ${formatDay(month.to, language)}`,
      method: plan.method,
    },
    // Nobody returns from this payment.
    returnKey: randomSecret(),
    createdAt: now,
    holdUntil: now,
    checkAt: now,
  });
  await updatePlan(store, booking.id, { collectOn: null });
}
