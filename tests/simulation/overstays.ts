// Cars that stay too long, the drivers who wait for them, and what must be true of that afterwards.
import { giveUpDay } from "@/lib/bookings/overstay/give-up-day";
import { payOverstay } from "@/lib/bookings/overstay/pay-overstay";
import {
  disputeOverstay,
  reportOverstay,
  sayCarLeft,
  withdrawReport,
} from "@/lib/bookings/overstay/report-overstay";
import { verdicts } from "@/lib/bookings/overstay/verdicts";
import { viewOverstays, viewWarning } from "@/lib/bookings/overstay/view-overstay";
import { dayMs, hourMs } from "@/lib/core/brussels-time";
import { toDecimal } from "@/lib/core/money";
import { decideOverstay } from "@/lib/staff/support/decide-overstay";
import { support } from "../bookings/support";
import { chargesByBooking, groupedBy } from "./charges";
import { extend, goToPay, grant, ownerActor } from "./people";

async function pickRow({ context }, dice, query, ...values) {
  const { rows } = await context.pool.query(`${query} order by b.created_at desc, b.email limit 6`, values);
  return rows.length > 0 ? dice.pick(rows) : undefined;
}

const asOwner = ({ id, owner_id }) => ({ actor: ownerActor(owner_id), booking_id: id });

/** She taps once or twice. */
export async function reportCar(world, dice) {
  const { context } = world;
  const justEnded = "status = 'confirmed' and ends_at between $1::timestamptz - interval '1 day' and $1";
  const booking = await pickRow(
    world,
    dice,
    `select * from bookings b where ${justEnded}`,
    context.clock.now(),
  );
  if (!booking) return;
  const tap = () => reportOverstay(context, asOwner(booking));
  await Promise.all([tap(), dice.chance(0.3) && world.attempt(tap)]);
}

/** Two things at once, by driver, owner or support. */
export async function answerReport(world, dice) {
  const booking = await pickRow(
    world,
    dice,
    `select b.*, o.id as overstay_id from overstays o join bookings b on b.id = o.booking_id
     where o.closed_at is null or o.order_id is not null or (o.disputed_at is not null and o.verdict is null)`,
  );
  if (!booking) return;
  const { context } = world;
  const { pass, overstay_id } = booking;
  const [driver, owner] = [{ pass }, asOwner(booking)].map((who) => ({ ...who, overstay_id }));
  const leave = async () => {
    await sayCarLeft(context, dice.pick([driver, owner]));
    if (dice.chance(0.6)) await pay(world, dice, driver);
  };
  const answers = [
    ...Array(4).fill(leave),
    ...Array(3).fill(() => pay(world, dice, driver)),
    () => extend(world, dice, booking),
    () => disputeOverstay(context, { ...dice.pick([driver, owner]), message: "It was not like that" }),
    () => decide(world, dice, booking),
    () => withdrawReport(context, owner),
  ];
  await Promise.all([1, 2].map(() => world.attempt(dice.pick(answers))));
}

async function pay(world, dice, driver) {
  const { context, witness } = world;
  const { overstays } = await viewOverstays(context, { ...driver, language: "en" });
  const due = overstays.find(({ id }) => id === driver.overstay_id)?.due;
  if (!due) return;
  witness.extraTimeShown.add(`${driver.overstay_id} ${due}`);
  await goToPay(world, dice, await payOverstay(context, { ...driver, expected_total: toDecimal(due) }));
}

async function decide({ context }, dice, { reference, overstay_id }) {
  const verdict = dice.pick([...verdicts]);
  const lowered_to = verdict === "lower" ? "1.00" : undefined;
  const input = { actor: support, reference, overstay_id, verdict, lowered_to, reason: "By the photos" };
  await decideOverstay.perform(context, { ...input, ...(await decideOverstay.preview(context, input)) });
}

export async function parkElsewhere(world, dice) {
  const { context } = world;
  const warned =
    "select b.* from displacements d join bookings b on b.id = d.booking_id where d.ends_at > $1";
  const booking = await pickRow(world, dice, warned, context.clock.now());
  const warning = booking && (await viewWarning(context, { pass: booking.pass, language: "en" }));
  if (warning?.refund === undefined) return;
  grant(world, booking, warning.refund);
  await giveUpDay(context, {
    pass: booking.pass,
    day: warning.day,
    expected_refund: toDecimal(warning.refund),
  });
  world.witness.plans.get(booking.reference)?.daysGivenUp.push(warning.day);
}

/** Extra time was paid by link, at a price that she saw and never above the spot's, and each report has ended. */
export function* everyOverstayFair(records, { extraTimeShown }) {
  const { overstays, payments, bookings, displacements } = records;
  const { charges } = chargesByBooking(records);
  const chargesOf = groupedBy(charges, ({ paymentId }) => paymentId);
  const paymentsOf = groupedBy(payments, ({ overstay_id }) => overstay_id);
  const bookingOf = new Map(bookings.map((booking) => [booking.id, booking]));
  for (const overstay of overstays) {
    const { id, booking_id, ended_at, closed_at, price, verdict, disputed_at, order_id } = overstay;
    const { reference, rates, overstay_until } = bookingOf.get(booking_id);
    if (!closed_at || overstay_until || overstay.takes_space) yield `${reference} is still reported`;
    const owners = overstay.gone_at ?? overstay.seen_at;
    const extraMs = Math.max(0, (verdict ? owners : (overstay.left_at ?? owners)) - ended_at);
    const most = Math.min(
      Math.ceil(extraMs / dayMs) * Math.max(rates.dayPrice, rates.weekendPrice),
      Math.ceil(extraMs / hourMs) * (rates.hourPrice ?? 1e6),
    );
    if (price > most) yield `${reference} was charged ${price} for time worth ${most}`;
    if (order_id && disputed_at && !verdict) yield `${reference} is asked to pay during its case`;

    let kept = 0;
    for (const payment of paymentsOf(id)) {
      if (payment.charge_request) yield `${reference} paid extra time from a saved method`;
      if (!extraTimeShown.has(`${id} ${payment.amount}`)) yield `${reference} never saw ${payment.amount}`;
      // What a bank took part of, Stripe cannot refund.
      for (const charge of chargesOf(payment.id)) kept += charge.disputed ? 0 : charge.kept;
    }
    if (kept > price) yield `${reference} paid ${kept} for extra time of ${price}`;
  }
  const warned = new Set(displacements.map(({ booking_id }) => booking_id));
  for (const { id, reference, was_displaced } of bookings)
    if (was_displaced && !warned.has(id)) yield `${reference} cancelled for free without a warning`;
  if (displacements.some(({ cleared_at }) => !cleared_at)) yield "A warning outlasts its car";
}
