// What is done to a monthly stay. Each action takes the world, its own dice and the stay's plan.
import { startCheckout } from "@/lib/bookings/checkout/start-checkout";
import { acceptPrice, proposePrice } from "@/lib/bookings/monthly/change-price";
import { giveNotice } from "@/lib/bookings/monthly/give-notice";
import { payMonth } from "@/lib/bookings/monthly/pay-month";
import { stopMonthly } from "@/lib/bookings/monthly/stop-monthly";
import { addDays, today } from "@/lib/core/brussels-time";
import { languages } from "@/lib/core/language";
import { toDecimal } from "@/lib/core/money";
import { deliverWebhooks, orderFor } from "../support/bookings";
import * as banks from "./banks";
import { closeSpot, goToPay, ownerActor, refundAsStaff } from "./people";
import { randomCompany, randomRecurringStay, randomStay, weighted } from "./town";

export async function moveIn({ context, witness }, dice, { spot, from }) {
  const stay = randomRecurringStay(dice, from, { monthly: true });
  const order = await orderFor(context, spot, {
    ...stay,
    language: dice.pick(languages),
    company: dice.chance(0.4) ? randomCompany(dice) : undefined,
  });
  const { token, checkout_url } = await startCheckout(context, order, {});
  const { amount_total } = context.sandbox.pay(
    checkout_url,
    dice.pick(["card", "card", "bancontact", "ideal"]),
  );
  await deliverWebhooks(context);
  const query = "select id, reference, pass, spot_id, owner_id, stay from bookings where token = $1";
  const [booking] = (await context.pool.query(query, [token])).rows;
  const plan = {
    ...booking,
    total: amount_total,
    prices: [{ from, amount: amount_total }],
    mayEndFrom: [],
    daysGivenUp: [],
  };
  witness.plans.set(plan.reference, plan);
}

export async function stop({ context, witness }, _, plan) {
  await stopMonthly(context, plan);
  if (!plan.stoppedAt) witness.count("stops");
  plan.stoppedAt ??= context.clock.now();
  plan.mayEndFrom.push(addDays(today(context.clock.now()), -1));
}

/** Her stop arrives while Stripe is being asked for her next month. */
export const stopAtTheLastMoment = (world, dice, plan) =>
  world.context.sandbox.beforeNext("POST /v1/payment_intents", () =>
    world.attempt(() => stop(world, dice, plan)),
  );

const asOwner = ({ id, owner_id }) => ({ actor: ownerActor(owner_id), booking_id: id });
const inAMonth = ({ clock }) => addDays(today(clock.now()), 28);

export async function endAsOwner({ context, witness }, _, plan) {
  await giveNotice(context, asOwner(plan));
  plan.mayEndFrom.push(inAMonth(context));
  witness.count("notices");
}

export async function changePrice({ context, witness }, dice, plan) {
  if (plan.proposal?.from >= today(context.clock.now())) return;
  const present = plan.prices.at(-1).amount;
  const amount = Math.round((present * dice.pick([90, 105, 120])) / 100);
  const { from } = await proposePrice(context, { ...asOwner(plan), price: toDecimal(amount) });
  if (from < inAMonth(context)) witness.surprises.add(`${plan.reference} got no month's notice of a price`);
  plan.proposal = { from, amount, willAgree: amount > present && dice.chance(0.8) };
  if (amount < present) plan.prices.push({ from, amount });
  else plan.mayEndFrom.push(addDays(from, -1));
  witness.count("prices proposed");
}

export async function agreeToPrice({ context, witness }, _, plan) {
  const { from, amount } = plan.proposal;
  plan.proposal.willAgree = false;
  await acceptPrice(context, { pass: plan.pass, expected_total: toDecimal(amount) });
  plan.prices.push({ from, amount });
  plan.mayEndFrom.splice(plan.mayEndFrom.indexOf(addDays(from, -1)), 1);
  witness.count("higher prices accepted");
}

export async function payByLink(world, dice, { pass }) {
  await goToPay(world, dice, await payMonth(world.context, { pass }));
}

export function dispute(world, dice, plan) {
  banks.dispute(world, dice, plan);
  plan.lostItsMethod = true;
}

const methodOf = ({ sandbox }, { reference }) =>
  sandbox.charges({ where: ["transfer_group", reference] }).findLast(({ paid }) => paid).id;

export function endMandate({ context, witness }, _, plan) {
  if (!context.sandbox.endMandate(methodOf(context, plan)).type.startsWith("sepa")) return;
  plan.lostItsMethod = true;
  witness.count("mandates ended");
}

/** From now on her bank says no, until she pays with something else. A debit may fail only after her month has begun. */
export function troubleAtTheBank({ context }, dice, plan) {
  const answer = dice.pick(["declines", "lacks_funds", "asks_authentication"]);
  context.sandbox.setBank(methodOf(context, plan), { answer, days: dice.between(8, 14) });
}

export function slowBank({ context }, dice, plan) {
  context.sandbox.setBank(methodOf(context, plan), { days: dice.between(10, 14) });
}

/** A stranger wants time on her spot: soon, or on the last days that can be booked. */
export async function visit(world, dice, { spot_id }) {
  const { context, witness } = world;
  const from = addDays(today(context.clock.now()), dice.pick([dice.between(0, 40), dice.between(168, 170)]));
  const stay = dice.chance(0.2)
    ? randomRecurringStay(dice, from, { monthly: false })
    : randomStay(dice, from);
  witness.count("strangers who tried");
  const { checkout_url } = await startCheckout(context, await orderFor(context, { id: spot_id }, stay), {});
  await goToPay(world, dice, checkout_url);
}

const toAStay = weighted([
  [visit, 16],
  [troubleAtTheBank, 10],
  [slowBank, 4],
  [closeSpot, 4],
  [changePrice, 4],
  [refundAsStaff, 2],
  [dispute, 2],
  [endMandate, 2],
  [stop, 1],
  [endAsOwner, 1],
]);

/** The actions of a day, each with its plan. Something befalls a stay with these `odds`. */
export async function planDay(world, dice, odds) {
  const day = today(world.context.clock.now());
  const each = (plans, chance, action) =>
    plans.filter(() => dice.chance(chance)).map((plan) => [action(), plan]);
  const troubled = (plans) => plans.filter(({ isSpared }) => !isSpared);
  const renewing = await listRenewing(world);
  const collected = await listPlans(world, "collect_on <= $1", [day]);
  if (collected.length > 0 && dice.chance(0.3))
    banks.dropReply(
      world,
      dice,
      dice.pick(["POST /v1/payment_intents", "POST /v1/payment_intents", "GET /v1/payment_intents"]),
    );
  return [
    ...each(troubled(renewing), odds, () => dice.pick(toAStay)),
    ...each(troubled(collected), odds / 2, () => dice.pick([stop, stopAtTheLastMoment])),
    ...each(await listPlans(world, "pay_by >= $1", [day]), 0.4, () => payByLink),
    ...each(
      renewing.filter(({ proposal }) => proposal?.willAgree),
      0.1,
      () => agreeToPrice,
    ),
  ];
}

async function listPlans({ context, witness }, condition, values = []) {
  const query = `select reference from bookings join plans on booking_id = id where status = 'confirmed' and ${condition}`;
  const { rows } = await context.pool.query(query, values);
  const found = new Set(rows.map(({ reference }) => reference));
  return [...witness.plans.values()].filter(({ reference }) => found.has(reference));
}

export const listRenewing = (world) => listPlans(world, "last_day is null");

export async function stopAll(world) {
  for (const plan of world.witness.plans.values()) await world.attempt(() => stop(world, null, plan));
}
