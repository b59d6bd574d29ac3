// What was promised about monthly stays. A stay's `plan` is what the run itself saw, and its money is the sandbox's.
import { addDays, daysBetween, instantOf, today } from "@/lib/core/brussels-time";
import { translator } from "@/lib/platform/translator";
import { chargesByBooking, groupedBy, sum } from "./charges";
import { monthsSold, periodsSold } from "./periods-sold";

const earliest = (days) => days.toSorted()[0];

const meet = (periods, others) =>
  periods.some(({ start, end }) => others.some((other) => start < other.end && other.start < end));

/** Each monthly stay with its months, up to the last that was used or charged. */
export function readStays(records, { plans, closures }) {
  const { chargesOf } = chargesByBooking(records);
  const [paymentsOf, ordersOf] = [records.payments, records.orders].map((rows) =>
    groupedBy(rows, (row) => row.booking_id),
  );
  const failedRefundsOf = groupedBy(
    records.refunds.filter(({ status }) => status === "failed"),
    (refund) => refund.payment_id,
  );
  const closuresAt = groupedBy(closures, (closure) => closure.spot_id);

  function readStay(booking) {
    const { id, reference, stay, spot_id } = booking;
    const plan = plans.get(reference);
    const charges = chargesOf(reference).map((charge) => {
      const payment = paymentsOf(id).find((row) => row.id === charge.paymentId);
      // Stripe refunds nothing of a charge that a bank took part of. Staff then owe her the rest.
      const isBack = charge.kept <= (charge.disputed ? sum(failedRefundsOf(charge.paymentId)) : 0);
      return { ...charge, isBack, to: payment?.stay.to, isBought: payment?.status === "paid" };
    });
    const lastDay = booking.last_day ?? stay.to;
    const latest = [lastDay, ...charges.map(({ to }) => to ?? lastDay)].sort().at(-1);
    const months = monthsSold(stay, latest).map(({ from, to }) => {
      const hers = periodsSold({ ...stay, from }, to);
      const closed = closuresAt(spot_id).filter((closure) => meet(hers, periodsSold(closure)));
      return {
        from,
        to,
        name: `${reference}'s month from ${from}`,
        price: plan.prices.findLast((price) => price.from <= from).amount,
        isUsed: periodsSold({ ...stay, from }, earliest([lastDay, to])).length > 0,
        closed,
        charges: charges.filter((charge) => charge.to === to),
        orders: ordersOf(id).filter((order) => order.paid_at && order.stay.to === to),
      };
    });
    return { ...booking, plan, charges, months };
  }
  return records.bookings
    .filter(({ reference, status }) => plans.has(reference) && status === "confirmed")
    .map(readStay);
}

function* noMonthChargedTwice({ reference, months, charges }) {
  if (months.flatMap((month) => month.charges).length < charges.length)
    yield `${reference} was charged for no month of hers`;
  for (const { name, charges } of months) {
    // She can pay in two tabs, and then gets one back. Nobody may take it twice without her.
    const [kept, taken] = [
      charges.filter(({ isBack }) => !isBack),
      charges.filter(({ offSession }) => offSession),
    ];
    if (kept.length > 1 || taken.length > 1) yield `${name} was charged as ${charges.map(({ id }) => id)}`;
  }
}

function* noMonthChargedAfterAStop({ months, last_day, plan: { stoppedAt } }) {
  for (const { name, from, charges } of months) {
    const isAfterStop = stoppedAt && from > today(stoppedAt);
    if ((isAfterStop || from > last_day) && charges.some(({ isBack }) => !isBack))
      yield `${name} lies after its end, and was not given back`;
    if (isAfterStop && charges.some(({ created, offSession }) => offSession && created > stoppedAt))
      yield `${name} was collected after her stop`;
  }
}

function* noMonthUnbilled({ id, months }, { alerts }) {
  const used = months.filter(({ isUsed }) => isUsed);
  const isDebtKnown = alerts.some(({ kind, booking_id }) => kind === "month_unpaid" && booking_id === id);
  for (const month of used) {
    const { name, charges, closed, orders } = month;
    const isFree = closed.length > 0 && orders.some(({ kind, total }) => kind === "month" && total === 0);
    if (!charges.some(({ isBought }) => isBought) && !isFree && !(month === used.at(-1) && isDebtKnown))
      yield `${name} was neither paid nor shown to staff as owed`;
  }
}

function* onlyAgreedPricesCharged({ months }) {
  for (const { name, price, closed, charges } of months)
    for (const { amount } of charges)
      if (amount > price || (amount < price && closed.length === 0))
        yield `${name} cost ${amount}, and she agreed to ${price}`;
}

function* everyRenewalAnnounced({ reference, email, language, months }, _, mailsTo) {
  const [heading] = translator(language)("monthlyMail.month_announced.heading", { from: "|" }).split("|");
  const told = mailsTo(email).filter(({ text }) => text.startsWith(heading) && text.includes(reference));
  for (const { name, from, charges } of months)
    for (const { created } of charges.filter(({ offSession }) => offSession)) {
      if (daysBetween(today(created), from) > 10) yield `${name} was collected on ${today(created)}`;
      const isAboutIt = ({ receivedAt }) =>
        today(new Date(receivedAt)) > addDays(from, -21) && new Date(receivedAt) < created;
      if (!told.some(isAboutIt)) yield `${name} was collected without a mail before`;
    }
}

function* noStayEndedWithoutCause({ reference, last_day, plan }, { stripe }) {
  const hasFailed = stripe.failedCharges.some(({ metadata }) => metadata.booking === reference);
  const promised = earliest(plan.mayEndFrom);
  if (!last_day) yield `${reference} still renews after her stop`;
  else if (last_day < promised && !hasFailed && !plan.lostItsMethod)
    yield `${reference} ended on ${last_day}, before ${promised}`;
}

function* closuresCredited({ months, last_day }) {
  for (const { name, price, closed, charges, orders } of months.filter(({ to }) => to <= last_day)) {
    if (closed.length === 0 && orders.some(({ total }) => total < 0))
      yield `${name} was credited without a closure`;
    if (closed.some(({ reopened }) => !reopened) && charges.some(({ kept }) => kept >= price))
      yield `${name} was closed on her days, and cost the full price`;
  }
}

/** An outage or an empty balance can delay it, but not for another month. A loss is set off, and small sums wait. */
function* ownersPaidEachMonth({ owner_id, months }, { bookings, refunds, stripe }) {
  const hers = new Set(bookings.filter((booking) => booking.owner_id === owner_id).map(({ id }) => id));
  const disputed = new Set(
    stripe.charges.filter((charge) => charge.disputed).map(({ metadata }) => metadata.booking),
  );
  const hasLosses =
    refunds.some(({ booking_id, reason }) => hers.has(booking_id) && reason !== "credit") ||
    bookings.some(({ id, reference }) => hers.has(id) && disputed.has(reference));
  for (const { name, to, charges } of hasLosses ? [] : months)
    for (const { transfers } of charges.filter(({ kept }) => kept >= 2400))
      if (!transfers.some(({ created }) => created * 1000 < instantOf(addDays(to, 28), "00:00")))
        yield `The owner's share of ${name} came late or never`;
}

const checks = [
  noMonthChargedTwice,
  noMonthChargedAfterAStop,
  noMonthUnbilled,
  onlyAgreedPricesCharged,
  everyRenewalAnnounced,
  noStayEndedWithoutCause,
  closuresCredited,
  ownersPaidEachMonth,
];

export function auditMonths(records, witness) {
  const stays = readStays(records, witness);
  const mailsTo = groupedBy(records.mails, (mail) => mail.to);
  return checks.flatMap((check) =>
    stays.flatMap((stay) => [...check(stay, records, mailsTo)].map((breach) => `${check.name}: ${breach}`)),
  );
}
