import { addDays, today } from "@/lib/core/brussels-time";
import { languages } from "@/lib/core/language";
import { company, enterpriseNumber, giveTaxDetails } from "../support/invoices";
import { addSpot } from "../support/spots";
import { weekdays } from "./periods-sold";

/** Owners take these in turn. The last has told us nothing. */
const statuses = ["vat", "small", "private", "vat", undefined];

const addressIn = (dice) =>
  dice.pick([
    { postcode: "9000", city: "Gent" },
    { postcode: "4000", city: "Liège" },
    { postcode: "1000", city: "Bruxelles" },
    { postcode: "4700", city: "Eupen" },
  ]);

/** Mostly Belgian, and some with a name that is hard to print. */
export const randomCompany = (dice) => ({
  ...company,
  name: dice.pick([company.name, 'Vis & <b>"Zonen"</b> BV', "Παράδειγμα Пример Łąka", "=SUM(A1)"]),
  ...(dice.chance(0.8)
    ? { number: enterpriseNumber(dice.between(9_980_000, 9_980_020)) }
    : dice.pick([
        { number: "NL000099998B57", postcode: "1012 AB", city: "Amsterdam", country: "NL" },
        { number: "12-3456789", postcode: "10001", city: "New York", country: "US" },
      ])),
});

/** Few enough spaces that drivers compete for them, at prices that do not divide evenly. */
export async function addSpots(context, dice, count, columns = () => ({})) {
  const spots = [];
  for (let number = 0; number < count; number++) {
    const spot = await addSpot(context, {
      ownerEmail: `owner-${Math.floor(number / 2)}@example.com`,
      spaces: dice.pick([1, 1, 1, 2, 3]),
      dayPrice: dice.between(500, 2500),
      hourPrice: dice.pick([null, 45, 175, 333]),
      weekendPrice: dice.pick([null, 799]),
      ...columns(dice, number),
    });
    const status = statuses[Math.floor(number / 2) % statuses.length];
    if (status && number % 2 === 0) await giveTaxDetails(context, spot.ownerId, status, addressIn(dice));
    spots.push(spot);
  }
  return spots;
}

export const atHour = (hour) => `${String(hour).padStart(2, "0")}:00`;

/** Some hours, or a day or two. */
export function randomStay(dice, from) {
  return dice.chance(0.7) ? { from, ...randomHours(dice) } : { from, to: addDays(from, dice.between(0, 1)) };
}

function randomHours(dice) {
  const hour = dice.between(6, 18);
  return { start_time: atHour(hour), end_time: atHour(hour + dice.between(1, 4)) };
}

/** A pattern of whole days, hours or nights. By the month, it may also be day and night. */
export function randomRecurringStay(dice, from, { monthly }) {
  if (monthly && dice.chance(0.3)) return { from, monthly };
  const days = new Set([dice.pick(weekdays), dice.pick(weekdays), dice.pick(weekdays)]);
  return {
    from,
    ...(monthly ? { monthly } : { to: addDays(from, dice.between(7, 27)) }),
    weekdays: [...days].join(),
    ...dice.pick([{}, randomHours(dice), randomHours(dice), { start_time: "19:00", end_time: "07:00" }]),
  };
}

/** An order without its price, for a stay that begins within `daysAhead`. One in five is a pattern. */
export function randomOrder(dice, { spots, now, daysAhead, size = 1 }) {
  const from = addDays(today(now), dice.between(...daysAhead));
  return {
    spot_id: dice.pick(spots).id,
    ...(dice.chance(0.2) ? randomRecurringStay(dice, from, { monthly: false }) : randomStay(dice, from)),
    email: `driver-${dice.between(1, Math.ceil(400 * size))}@example.com`,
    plate: `1-ABC-${dice.between(100, 999)}`,
    language: dice.pick(languages),
    company: dice.chance(0.4) ? randomCompany(dice) : undefined,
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
    extraTimeShown: new Set(),
    /** What was agreed and done about each monthly stay, by reference. */
    plans: new Map(),
    closures: [],
    movesShown: [],
    /** Failures that no staged fault explains. */
    surprises: new Set(),
  };
}

export function countRecords({
  bookings,
  overstays,
  displacements,
  payments,
  orders,
  refunds,
  lines,
  documents,
  stripe,
  mails,
}) {
  const count = (rows, which) => rows.filter(which).length;
  return {
    holds: bookings.length,
    "bookings confirmed": count(bookings, (row) => row.confirmed_at),
    "patterns confirmed": count(bookings, ({ confirmed_at, stay }) => confirmed_at && stay.weekdays),
    "monthly stays confirmed": count(bookings, ({ confirmed_at, stay }) => confirmed_at && stay.monthly),
    "later months paid": count(payments, (row) => row.kind === "month" && row.status === "paid"),
    "holds abandoned": count(bookings, (row) => !row.confirmed_at),
    "extensions paid": count(payments, (row) => row.kind === "extension" && row.status === "paid"),
    "moves paid": count(payments, (row) => row.kind === "move" && row.status === "paid"),
    "moves refunded": count(orders, (row) => row.kind === "move" && row.total < 0),
    "moves abandoned": count(orders, (row) => row.kind === "move" && !row.paid_at),
    overstays: overstays.length,
    "overstays paid": count(payments, (row) => row.kind === "overstay" && row.status === "paid"),
    "overstays decided": count(overstays, (row) => row.verdict),
    "drivers warned": displacements.length,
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
    invoices: count(documents, (row) => !row.month && row.kind === "invoice"),
    "credit notes": count(documents, (row) => !row.month && row.kind === "credit_note"),
    "documents for commission": count(documents, (row) => row.month),
    mails: mails.length,
    "ledger lines": lines.length,
  };
}

export const weighted = (entries) => entries.flatMap(([action, weight]) => Array(weight).fill(action));
