import { addDays, hourMs, instantOf } from "@/lib/core/brussels-time";
import { translator } from "@/lib/platform/translator";
import {
  commissionInvoiced,
  everyDocumentDelivered,
  everySeriesWhole,
  invoicesEqualPayments,
} from "./audit-invoices";
import { auditMonths } from "./audit-months";
import { chargesByBooking, groupedBy, sum } from "./charges";
import { mailsAbout } from "./mails";
import { everyMoveFair } from "./moves";
import { everyOverstayFair } from "./overstays";
import { periodsSold } from "./periods-sold";

const isForfeited = ({ cancelled_by, cancelled_at, starts_at, code_shown_at, was_displaced }) =>
  cancelled_by === "guest" && !was_displaced && (cancelled_at >= starts_at || code_shown_at);

/** A stay that renews has bought all that others can book. */
const periodsOf = ({ stay, last_day }) =>
  periodsSold(stay, stay.monthly ? (last_day ?? addDays(stay.to, 200)) : stay.to);

/** Counts the cars at each moment at which one arrives. */
export function* noSpaceOversold({ spots, bookings }) {
  const standing = bookings.filter(({ status }) => status === "held" || status === "confirmed");
  const staysAt = groupedBy(standing, (booking) => booking.spot_id);
  for (const { id, spaces } of spots) {
    const visits = staysAt(id).flatMap(({ reference, created_at, moved_at, ...booking }) =>
      periodsOf(booking).map(({ start, end }) => ({
        reference,
        start: Math.max(start, moved_at ?? created_at),
        end,
      })),
    );
    for (const { start: moment } of visits) {
      const cars = visits.filter(({ start, end }) => start <= moment && moment < end);
      if (cars.length > spaces) yield `${cars.map((car) => car.reference)} share ${spaces} at spot ${id}`;
    }
  }
}

function* everyPaymentBookedOrRefunded(records) {
  const { charges, chargesOf } = chargesByBooking(records);
  const payments = new Map(records.payments.map((payment) => [payment.id, payment]));
  const refundsOf = groupedBy(records.refunds, (refund) => refund.payment_id);
  const alerted = new Set(records.alerts.map(({ key }) => key));
  for (const { id, paymentId } of charges) if (!payments.has(paymentId)) yield `Charge ${id} is unknown`;

  for (const booking of records.bookings) {
    const { reference, status, total } = booking;
    const bought = (charge) => payments.get(charge.paymentId)?.status === "paid";
    const paid = sum(chargesOf(reference).filter(bought));
    if (paid !== (total ?? 0) || Boolean(booking.confirmed_at) !== paid > 0)
      yield `${reference} is ${status} at ${total}, for ${paid} paid`;
    if (booking.confirmed_at >= booking.ends_at) yield `${reference} was confirmed after its end`;
    for (const charge of chargesOf(reference)) {
      if (bought(charge) && (status === "confirmed" || isForfeited(booking))) continue;
      // Stripe refunds nothing of a charge that a bank took part of, so staff must pay the rest by hand.
      const owed = refundsOf(charge.paymentId).filter(
        (row) => row.status === "failed" && alerted.has(row.id),
      );
      // A bank can take back all of a debit, although some of it was refunded.
      if (charge.disputed ? Math.max(0, charge.kept) !== sum(owed) : charge.kept !== 0)
        yield `${reference} is ${status}, and ${charge.kept} of ${charge.id} was not given back`;
    }
  }
}

function* nothingPaidTwice(records, { granted }) {
  const { charges, chargesOf } = chargesByBooking(records);
  const rejected = new Set(
    records.payments.filter(({ status }) => status === "rejected").map(({ id }) => id),
  );
  const overstayed = new Set(records.payments.filter(({ overstay_id }) => overstay_id).map(({ id }) => id));
  const creditsOf = groupedBy(
    records.refunds.filter(({ reason, payment_id }) => reason === "credit" && overstayed.has(payment_id)),
    (refund) => refund.booking_id,
  );
  const movesOf = groupedBy(
    records.orders.filter(({ kind, total }) => (kind === "move" || kind === "credit") && total < 0),
    (order) => order.booking_id,
  );
  for (const { id, reference, status, stay, credited } of records.bookings) {
    const standing = chargesOf(reference).filter(({ paymentId }) => !rejected.has(paymentId));
    const refunded = standing.reduce((total, charge) => total + charge.refunded, 0);
    // The credits of a monthly stay, of moves and of extra time have checks of their own.
    const credits = stay.monthly ? credited : movesOf(id).reduce((all, { total }) => all - total, 0);
    if (status === "confirmed" && refunded > (granted.get(reference) ?? 0) + credits + sum(creditsOf(id)))
      yield `${reference} got ${refunded} back, which is more than anyone granted`;
  }
  // A charge pays again only after a loss was undone, and then says so.
  for (const { id, amount, transfers } of charges)
    if (
      new Set(transfers.map(({ metadata }) => metadata.round)).size < transfers.length ||
      sum(transfers) > amount - Math.round(amount * 0.15)
    )
      yield `Charge ${id} of ${amount} was transferred as ${transfers.map((transfer) => transfer.amount)}`;
}

function* everyOwnerPaid(records) {
  const { bookings, accounts, lines, stripe } = records;
  const { chargesOf } = chargesByBooking(records);
  const accountOf = new Map(accounts.map((row) => [row.owner_id, row.stripe_account_id]));
  const monthEnd = new Map(
    records.payments.map(({ id, stay }) => [id, stay.monthly && instantOf(stay.to, "24:00")]),
  );
  for (const { reference, owner_id, ends_at, cancelled_by } of bookings)
    for (const { created, destination, metadata } of chargesOf(reference).flatMap(
      (charge) => charge.transfers,
    )) {
      const earnedAt = Math.min(monthEnd.get(metadata.payment_id) || ends_at, ends_at);
      if (destination !== accountOf.get(owner_id)) yield `${reference} was paid to another owner`;
      if (created * 1000 < earnedAt + 48 * hourMs) yield `${reference} was paid out early`;
      if (cancelled_by === "owner") yield `${reference} was cancelled, and paid out`;
    }
  const linesOf = groupedBy(lines, (line) => line.account === "owed_to_owners" && line.owner_id);
  for (const owner of accountOf.keys()) {
    const owed = -sum(linesOf(owner));
    if (owed <= 0) continue;
    const linesFor = groupedBy(linesOf(owner), (line) => line.booking_id);
    const unsettled = bookings
      .filter(({ id }) => sum(linesFor(id)) !== 0)
      .map(({ id, reference }) => `${reference} (${linesFor(id).map(({ amount }) => -amount)})`);
    yield `Owner ${owner} is still owed ${owed}, over ${unsettled.join(", ")}`;
  }
  if (stripe.accounts.length > accounts.length) yield "An owner has a second account";
}

function* noHoldStuck({ bookings, payments, occupancies, jobs, stripe }, { erasesThePast }) {
  const spacesOf = groupedBy(occupancies, ({ id }) => id);
  for (const booking of bookings) {
    const { id, reference, status, stay } = booking;
    if (status === "held") yield `${reference} is still held`;
    const sold = status === "confirmed" ? periodsOf(booking).map(({ end }) => end) : [];
    const taken = spacesOf(id).map(({ ends_at }) => ends_at.getTime());
    // A pattern that has changed lets go of its past, and adjoining days are stored as one.
    const isWhole = erasesThePast || stay.weekdays || taken.length === sold.length;
    if (!isWhole || taken.some((end) => !sold.includes(end)))
      yield `${reference} is ${status}, and its space says otherwise`;
  }
  const payable = new Set(stripe.sessions.filter(({ status }) => status === "open").map(({ id }) => id));
  for (const { id, status, session_id } of payments)
    if (!["paid", "expired", "declined", "rejected"].includes(status) || payable.has(session_id))
      yield `Payment ${id} is ${status}, and can still take money`;
  for (const job of jobs) yield `Job ${job.task_identifier} never finished: ${job.last_error}`;
}

function* everyMailSent({ bookings, mails }) {
  const mailsTo = mailsAbout(mails);
  for (const { reference, status, email, owner_email, pass, language, confirmed_at } of bookings) {
    const about = (address) => mailsTo(address, reference);
    const kind = status === "confirmed" ? "confirmation" : "cancellation";
    const heading = translator(language)(`bookingMail.${kind}.heading`);
    const mail = about(email).find(({ text }) => text.startsWith(heading));
    if (!confirmed_at) {
      if (mail || about(email).some(({ text }) => text.includes(pass)))
        yield `${reference} was mailed as if booked`;
      continue;
    }
    if (!mail || (status === "confirmed" && !mail.text.includes(pass))) yield `${reference} got no ${kind}`;
    if (about(owner_email).length === 0) yield `The owner never heard of ${reference}`;
  }
}

function* everyLossMailed(records) {
  const { chargesOf } = chargesByBooking(records);
  const mailsTo = mailsAbout(records.mails);
  for (const { reference, email, language, confirmed_at } of records.bookings) {
    if (!confirmed_at || !chargesOf(reference).some(({ disputed }) => disputed > 0)) continue;
    const heading = translator(language)("bookingMail.dispute_outcome.heading");
    if (!mailsTo(email, reference).some(({ text }) => text.startsWith(heading)))
      yield `${reference} never heard how its dispute ended`;
  }
}

function* ledgerEqualsSandbox(records) {
  const { lines, bookings, refunds, stripe } = records;
  const { charges, chargesOf } = chargesByBooking(records);
  const linesIn = groupedBy(lines, (line) => line.entry_id);
  for (const id of new Set(lines.map((line) => line.entry_id)))
    if (sum(linesIn(id)) !== 0) yield `Entry ${id} does not balance`;

  const held = (some) => some.reduce((total, { kept }) => total + kept, 0);
  const feesOf = (transactions) => transactions.reduce((total, { fee }) => total + fee, 0);
  const ownFees = -sum(stripe.transactions.filter(({ type }) => type === "stripe_fee"));
  const fees = feesOf(stripe.transactions) + ownFees;
  const bank = sum(stripe.payouts);
  const totals = [
    ["stripe", stripe.balance],
    // The same again, from the objects that moved the balance.
    ["stripe", held(charges) - sum(stripe.transfers) - fees - bank],
    ["stripe_fees", fees],
    ["bank", bank],
    ["under_way", 0],
  ];
  for (const [account, theirs] of totals) {
    const ours = sum(lines.filter((line) => line.account === account));
    if (ours !== theirs) yield `The ledger has ${ours} in ${account}, and the sandbox ${theirs}`;
  }

  const linesOf = groupedBy(lines, (line) => `${line.booking_id} ${line.account}`);
  const refundsOf = groupedBy(refunds, (refund) => refund.booking_id);
  const transactionsOf = groupedBy(stripe.transactions, (transaction) => transaction.reference);
  for (const booking of bookings) {
    const { id, reference } = booking;
    const own = chargesOf(reference);
    const itsFees = feesOf(transactionsOf(reference));
    const expected = {
      stripe: held(own) - sum(own.flatMap((charge) => charge.transfers)) - itsFees,
      stripe_fees: itsFees,
      unexplained: 0,
      owed_to_guests: -sum(refundsOf(id).filter(({ status }) => status === "failed")),
      disputed: 0,
    };
    // Where owner and platform shared every loss, the platform keeps its part of what is left.
    if (refundsOf(id).every(({ borne_by }) => borne_by === "shared") && expected.owed_to_guests === 0) {
      const part = ({ amount, kept }) => Math.round((Math.round(amount * 0.15) * Math.max(0, kept)) / amount);
      Object.assign(expected, {
        // A bank can take back the whole of a payment that was refunded in part or in full.
        goodwill: own.reduce((total, { kept }) => total + Math.max(0, -kept), 0),
        commission: -own.reduce((total, charge) => total + part(charge), 0),
      });
    }
    // Whoever bore an earlier refund, nobody earns from a booking that was cancelled with one.
    if (booking.status === "cancelled" && !isForfeited(booking))
      Object.assign(expected, {
        commission: 0,
        owed_to_owners: sum(own.flatMap((charge) => charge.transfers)),
      });
    for (const [account, amount] of Object.entries(expected)) {
      const booked = sum(linesOf(`${id} ${account}`));
      if (booked !== amount) yield `${reference} has ${booked} in ${account}, not ${amount}`;
    }
  }
}

function* everyAnswerKept({ bookings }, { told }) {
  const byToken = new Map(bookings.map((booking) => [booking.token, booking]));
  for (const [token, status] of told) {
    const booking = byToken.get(token);
    const kept = { held: booking, confirmed: booking?.confirmed_at, cancelled: booking?.cancelled_at }[
      status
    ];
    if (!kept) yield `A driver was told “${status}”, and her booking is ${booking?.status ?? "gone"}`;
  }
}

const checks = [
  noSpaceOversold,
  everyPaymentBookedOrRefunded,
  nothingPaidTwice,
  everyOwnerPaid,
  noHoldStuck,
  everyMailSent,
  everyLossMailed,
  ledgerEqualsSandbox,
  everyAnswerKept,
  everyMoveFair,
  everyOverstayFair,
  everySeriesWhole,
  invoicesEqualPayments,
  commissionInvoiced,
  everyDocumentDelivered,
];

/**
 * Every breach, as "check: sentence". `witness` is what the run itself saw: the refunds that staff
 * `granted` by booking reference, and the status that each driver was `told` by token.
 */
export function audit(records, witness) {
  const breaches = checks.flatMap((check) =>
    [...check(records, witness)].map((breach) => `${check.name}: ${breach}`),
  );
  return [...breaches, ...auditMonths(records, witness)];
}
