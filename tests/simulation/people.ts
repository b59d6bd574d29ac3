// What drivers, owners and staff do. Each action takes the world and its own dice.
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { cancelBooking, cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { changePlate } from "@/lib/bookings/changes/change-plate";
import { cancelDays, dropDay, quoteDrop, quoteOwnerDrop } from "@/lib/bookings/changes/drop-days";
import { extendBooking, quoteExtension } from "@/lib/bookings/changes/extend-booking";
import { returnFromCheckout } from "@/lib/bookings/checkout/return-from-checkout";
import { startCheckout } from "@/lib/bookings/checkout/start-checkout";
import { getBooking } from "@/lib/bookings/get-booking";
import { refundBooking } from "@/lib/bookings/money/refund-booking";
import { retryRefund } from "@/lib/bookings/money/send-refund";
import { revealAccessCode } from "@/lib/bookings/pass/reveal-access-code";
import { addDays, today } from "@/lib/core/brussels-time";
import { toDecimal } from "@/lib/core/money";
import { daysOf } from "@/lib/core/stay";
import { setCompany } from "@/lib/invoices/invoice-booking";
import { closeSpots, reopenSpots } from "@/lib/owners/calendar/closed-days";
import { refundBearers } from "@/lib/payments/tables";
import { findAccount } from "@/lib/payouts/payout-account";
import { retryTransfer } from "@/lib/payouts/retry-transfer";
import { finance, support } from "../bookings/support";
import { orderFor } from "../support/bookings";
import { onboard } from "../support/payouts";
import { atHour, randomCompany, randomOrder } from "./town";

/** She pays at once, through a slow bank, some time later, or never. */
export async function goToPay(world, dice, url) {
  if (dice.chance(0.3)) return dice.chance(0.7) && world.openTabs.push(url);
  await pay(world, dice, url);
}

async function pay({ context }, dice, url) {
  const { sandbox } = context;
  const session = dice.chance(0.08)
    ? sandbox.completeUnpaid(url)
    : sandbox.pay(url, dice.pick(["card", "bancontact"]));
  const secret = new URL(session.success_url).searchParams.get("secret");
  if (dice.chance(0.6)) await returnFromCheckout(context, { secret });
}

export async function book(world, dice, daysAhead = [0, 3]) {
  const { context, spots, witness, size } = world;
  const wish = randomOrder(dice, { spots, now: context.clock.now(), daysAhead, size });
  const order = await orderFor(context, { id: wish.spot_id }, wish);
  const caller = dice.pick([
    { browserId: `browser-${dice.between(1, Math.ceil(20 * size))}` },
    { idempotencyKey: `key-${dice.between(0, 2 ** 31)}` },
    { address: `2001:db8:${dice.between(1, Math.ceil(size))}::1` },
  ]);
  // A double click, or a rival who wants the same space at the same instant.
  const second = dice.pick([[], [], [order, caller], [{ ...order, email: "rival@example.com" }]]);
  const checkOut = async (...request) => {
    const { token, checkout_url } = await startCheckout(context, ...request);
    witness.told.set(token, "held");
    await goToPay(world, dice, checkout_url);
    if ((await getBooking(context, { key: token })).status === "confirmed")
      witness.told.set(token, "confirmed");
  };
  await Promise.all([
    world.attempt(() => checkOut(order, caller)),
    second.length > 0 && world.attempt(() => checkOut(...second)),
  ]);
}

export async function payInAnOldTab(world, dice) {
  const url = world.openTabs.pop();
  if (url) await pay(world, dice, url);
}

export async function extend(world, dice, { pass, stay }) {
  const end =
    stay.end_time && dice.chance(0.8)
      ? { pass, end_time: atHour(Math.min(24, Number.parseInt(stay.end_time, 10) + dice.between(1, 3))) }
      : { pass, to: addDays(stay.to, 1) };
  const { amount } = await quoteExtension(world.context, end);
  const extension = await extendBooking(world.context, { ...end, expected_total: toDecimal(amount) });
  if (extension.state === "to_pay") await goToPay(world, dice, extension.checkoutUrl);
}

export async function cancel({ context, witness }, _, { pass, token }) {
  await cancelBooking(context, { pass });
  witness.told.set(token, "cancelled");
}

export const ownerActor = (userId) => ({ kind: "user", userId, roles: [] });

export async function getPaid({ context }, ownerId) {
  const account = await findAccount(context.db, ownerId);
  if (account?.stripeAccountId) context.sandbox.activateAccount(account.stripeAccountId);
  else await onboard(context, ownerActor(ownerId));
}

export const setUpPayouts = (world, dice) => getPaid(world, dice.pick(world.spots).ownerId);

export const cancelAsOwner = ({ context }, _, { id, owner_id }) =>
  cancelWithFullRefund(context, { actor: ownerActor(owner_id), booking_id: id });

/** The driver gives up a day of her pattern, or its owner takes one back. */
export async function dropADay(world, dice, booking) {
  const { context, witness } = world;
  const day = dice.pick(daysOf(booking.stay));
  const [quote, drop, input] = dice.chance(0.7)
    ? [quoteDrop, dropDay, { pass: booking.pass, day }]
    : [quoteOwnerDrop, cancelDays, { actor: ownerActor(booking.owner_id), booking_id: booking.id, day }];
  const { refund } = await quote(context, input);
  await drop(context, { ...input, expected_refund: toDecimal(refund) });
  grant(world, booking, refund);
  witness.count("days dropped");
}

/** For a day or a few, and now and then she thinks better of it. */
export async function closeSpot({ context, witness }, dice, { spot_id, owner_id }) {
  const from = addDays(today(context.clock.now()), dice.between(1, 45));
  const closure = { actor: ownerActor(owner_id), spot_id, from, to: addDays(from, dice.between(0, 4)) };
  await closeSpots(context, closure);
  witness.closures.push(closure);
  witness.count("closures");
  if (dice.chance(0.8)) return;
  for (const each of witness.closures)
    each.reopened ||= each.spot_id === spot_id && each.from <= closure.to && from <= each.to;
  await reopenSpots(context, closure);
}

/** For the first time, or to correct it. */
export const nameCompany = ({ context }, dice, { pass }) =>
  setCompany(context, { pass, company: randomCompany(dice) });

/** A small enterprise outgrows its exemption, or the other way round. */
export const changeTaxStatus = ({ context, spots }, dice) =>
  context.pool.query("update tax_profiles set status = $1 where owner_id = $2 and status <> 'private'", [
    dice.pick(["small", "vat"]),
    dice.pick(spots).ownerId,
  ]);

export const showCode = ({ context }, _, { pass }) => revealAccessCode(context, { pass });

export const switchCars = ({ context }, dice, { pass }) =>
  changePlate(context, { pass, plate: `2-XYZ-${dice.between(100, 999)}` });

export async function reportProblem({ context, witness }, _, { pass }) {
  await reportCannotPark(context, { pass, problem: "occupied" });
  witness.count("cases reported");
}

export function grant({ witness }, { reference }, amount) {
  witness.granted.set(reference, (witness.granted.get(reference) ?? 0) + amount);
}

export async function refundAsStaff(world, dice, booking) {
  const amount = dice.between(1, booking.total);
  await refundBooking(world.context, {
    actor: support,
    booking_id: booking.id,
    amount: toDecimal(amount),
    reason: "The gate was stuck",
    borne_by: dice.pick(["shared", ...refundBearers]),
  });
  grant(world, booking, amount);
}

export async function workThroughTheQueue({ context }) {
  const { rows } = await context.pool.query("select id from refunds where status = 'failed'");
  for (const { id } of rows) await retryRefund(context, { actor: finance, refund_id: id });
  const stuck = await context.pool.query("select payment_id from transfers where status = 'failed'");
  for (const { payment_id } of stuck.rows) await retryTransfer(context, { actor: finance, payment_id });
  await context.pool.query("update support_cases set closed_at = $1 where closed_at is null", [
    context.clock.now(),
  ]);
}
