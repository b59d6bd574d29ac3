import { addDays, today } from "@/lib/core/brussels-time";
import { languages } from "@/lib/core/language";
import { addSpot } from "../support/spots";

/** Few enough spaces that drivers compete for them, at prices that do not divide evenly. */
export async function addSpots(context, dice, count) {
  const spots = [];
  for (let number = 0; number < count; number++) {
    const spot = await addSpot(context, {
      ownerEmail: `owner-${Math.floor(number / 2)}@example.com`,
      spaces: dice.pick([1, 1, 1, 2, 3]),
      dayPrice: dice.between(500, 2500),
      hourPrice: dice.pick([null, 45, 175, 333]),
      weekendPrice: dice.pick([null, 799]),
    });
    spots.push(spot);
  }
  return spots;
}

export const atHour = (hour) => `${String(hour).padStart(2, "0")}:00`;

/** An order without its price, for a stay that begins within `daysAhead`. */
export function randomOrder(dice, { spots, now, daysAhead }) {
  const from = addDays(today(now), dice.between(...daysAhead));
  const hour = dice.between(6, 18);
  return {
    spot_id: dice.pick(spots).id,
    from,
    ...(dice.chance(0.7)
      ? { start_time: atHour(hour), end_time: atHour(hour + dice.between(1, 4)) }
      : { to: addDays(from, dice.between(0, 1)) }),
    email: `driver-${dice.between(1, 400)}@example.com`,
    plate: `1-ABC-${dice.between(100, 999)}`,
    language: dice.pick(languages),
  };
}

/** What a run saw for itself, to hold against the records afterwards. */
export function createWitness() {
  const counts = {};
  return {
    counts,
    count(name, times = 1) {
      counts[name] = (counts[name] ?? 0) + times;
    },
    granted: new Map(),
    told: new Map(),
    /** Failures that no staged fault explains. */
    surprises: new Set(),
  };
}

export function countRecords({ bookings, payments, refunds, lines, stripe, mails }) {
  const count = (rows, which) => rows.filter(which).length;
  return {
    holds: bookings.length,
    "bookings confirmed": count(bookings, (row) => row.confirmed_at),
    "holds abandoned": count(bookings, (row) => !row.confirmed_at),
    "extensions paid": count(payments, (row) => row.kind === "extension" && row.status === "paid"),
    "cancelled by the guest": count(bookings, (row) => row.cancelled_by === "guest"),
    "cancelled by the owner": count(bookings, (row) => row.cancelled_by === "owner"),
    "late payments refunded": count(payments, (row) => row.status === "rejected"),
    refunds: stripe.refunds.length,
    "refunds retried": count(refunds, (row) => row.attempt > 1),
    "disputes lost": stripe.disputes.length,
    "disputes partly won": count(stripe.disputes, (row) => row.balance_transactions.length > 1),
    transfers: stripe.transfers.length,
    "refunds after a transfer": count(stripe.refunds, ({ charge, created }) =>
      stripe.transfers.some(
        (transfer) => transfer.source_transaction === charge && transfer.created < created,
      ),
    ),
    mails: mails.length,
    "ledger lines": lines.length,
  };
}
