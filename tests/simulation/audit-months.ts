// What was promised about monthly stays. A stay's `plan` is what the run itself saw, and its money is the sandbox's.
import { addDays, daysBetween, instantOf, today } from "@/lib/core/brussels-time";
import { translator } from "@/lib/platform/translator";
import { chargesByBooking, groupedBy, sum } from "./charges";
import { mailsAbout } from "./mails";
import { monthsSold, periodsSold, weekdays } from "./periods-sold";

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
  const declined = new Set(records.stripe.failedCharges.map(({ metadata }) => metadata.booking));
  const inDebt = new Set(
    records.alerts.filter(({ kind }) => kind === "month_unpaid").map(({ booking_id }) => booking_id),
  );
  const losers = ownersWithLosses(records);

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
      const used = periodsSold(
        { ...stay, from, weekdays: stay.weekdays ?? weekdays },
        earliest([lastDay, to]),
      );
      return {
        from,
        to,
        name: `${reference}'s month from ${from}`,
        price: plan.prices.findLast((price) => price.from <= from).amount,
        isUsed: used.length > 0,
        couldPark: used.some((period) => !closed.some((closure) => meet([period], periodsSold(closure)))),
        closed,
        wasDisplaced: plan.daysGivenUp.some((day) => from <= day && day <= to),
        charges: charges.filter((charge) => charge.to === to),
        orders: ordersOf(id).filter((order) => order.paid_at && order.stay.to === to),
      };
    });
    const [hasFailed, isDebtKnown] = [declined.has(reference), inDebt.has(id)];
    return {
      ...booking,
      plan,
      charges,
      months,
      hasFailed,
      isDebtKnown,
      hasLosses: losers.has(booking.owner_id),
    };
  }
  return records.bookings
    .filter(({ reference, status }) => plans.has(reference) && status === "confirmed")
    .map(readStay);
}

function ownersWithLosses({ bookings, refunds, stripe }) {
  const refunded = new Set(
    refunds.filter(({ reason }) => reason !== "credit").map(({ booking_id }) => booking_id),
  );
  const disputed = new Set(
    stripe.charges.filter((charge) => charge.disputed).map(({ metadata }) => metadata.booking),
  );
  const lost = bookings.filter(({ id, reference }) => refunded.has(id) || disputed.has(reference));
  return new Set(lost.map(({ owner_id }) => owner_id));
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

function* noMonthUnbilled({ months, isDebtKnown, stay, last_day }) {
  const used = months.filter(({ isUsed }) => isUsed);
  for (const month of used) {
    const { name, charges, closed, orders } = month;
    const isFree = closed.length > 0 && orders.some(({ kind, total }) => kind === "month" && total === 0);
    // She owes nothing for the last few days of a stay if its owner had closed them all.
    const isSettled = month === used.at(-1) && (isDebtKnown || !month.couldPark);
    if (!charges.some(({ isBought }) => isBought) && !isFree && !isSettled)
      yield `${name} was neither paid nor shown to staff as owed: ${JSON.stringify({ stay, last_day, closed })}`;
  }
}

function* onlyAgreedPricesCharged({ months }) {
  for (const { name, price, closed, charges } of months)
    for (const { amount } of charges)
      if (amount > price || (amount < price && closed.length === 0))
        yield `${name} cost ${amount}, and she agreed to ${price}`;
}

function* everyRenewalAnnounced({ reference, email, language, months }, mailsTo) {
  const [heading] = translator(language)("monthlyMail.month_announced.heading", { from: "|" }).split("|");
  const told = mailsTo(email, reference).filter(({ text }) => text.startsWith(heading));
  for (const { name, from, charges } of months)
    for (const { created } of charges.filter(({ offSession }) => offSession)) {
      if (daysBetween(today(created), from) > 10) yield `${name} was collected on ${today(created)}`;
      const isAboutIt = ({ receivedAt }) =>
        today(new Date(receivedAt)) > addDays(from, -21) && new Date(receivedAt) < created;
      if (!told.some(isAboutIt)) yield `${name} was collected without a mail before`;
    }
}

function* noStayEndedWithoutCause({ reference, last_day, plan, hasFailed }) {
  const promised = earliest(plan.mayEndFrom);
  if (!last_day) yield `${reference} still renews after her stop`;
  else if (last_day < promised && !hasFailed && !plan.lostItsMethod)
    yield `${reference} ended on ${last_day}, before ${promised}`;
}

function* closuresCredited({ months, last_day }) {
  for (const { name, price, closed, wasDisplaced, charges, orders } of months.filter(
    ({ to }) => to <= last_day,
  )) {
    if (closed.length === 0 && !wasDisplaced && orders.some(({ total }) => total < 0))
      yield `${name} was credited without a closure`;
    if (closed.some(({ reopened }) => !reopened) && charges.some(({ kept }) => kept >= price))
      yield `${name} was closed on her days, and cost the full price`;
  }
}

/** An outage or an empty balance can delay it, but not for another month. A loss is set off, and small sums wait. */
function* ownersPaidEachMonth({ months, hasLosses }) {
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
  const mailsTo = mailsAbout(records.mails);
  return checks.flatMap((check) =>
    stays.flatMap((stay) => [...check(stay, mailsTo)].map((breach) => `${check.name}: ${breach}`)),
  );
}
