// What banks, Stripe and the network do. Each action takes the world and its own dice.
import { findAccount } from "@/lib/payouts/payout-account";
import { deliverWebhooks } from "../support/bookings";
import { grant } from "./people";

const chargeOf = ({ context }, dice, { reference }) =>
  dice.pick(
    context.sandbox
      .charges({ where: ["transfer_group", reference] })
      .filter(({ paid }) => paid)
      .slice(-3),
  );

export function refundFromDashboard(world, dice, booking) {
  const charge = chargeOf(world, dice, booking);
  const part = dice.chance(0.5) ? undefined : dice.between(1, charge.amount);
  grant(world, booking, world.context.sandbox.refundFromDashboard(charge.id, part).amount);
}

export function dispute(world, dice, booking) {
  const { sandbox } = world.context;
  const { id, amount } = chargeOf(world, dice, booking);
  // A payer who is offered a part may dispute the whole, which can then be partly won.
  const wantsAll = dice.chance(0.5);
  if (wantsAll) grant(world, booking, sandbox.refundFromDashboard(id, dice.between(1, amount - 1)).amount);
  sandbox.openDispute(id, wantsAll ? amount : undefined);
  world.witness.count("disputes opened");
}

export function appeal({ context: { sandbox }, witness }, dice) {
  const lost = dice.pick(sandbox.disputes({ where: ["status", "lost"], last: 5 }));
  if (!lost || dice.chance(0.7)) return;
  sandbox.appealDispute(lost.id);
  witness.count("disputes appealed");
}

export function failRefundLate({ context: { sandbox }, witness }, dice) {
  const refund = dice.pick(sandbox.refunds({ last: 10 }));
  if (!refund) return;
  sandbox.settleRefund(refund.id, "failed");
  witness.count("refunds failed late");
}

export async function restrictAccount({ context: { db, sandbox }, spots }, dice) {
  const account = await findAccount(db, dice.pick(spots).ownerId);
  if (account?.stripeAccountId) sandbox.restrictAccount(account.stripeAccountId);
}

/** The operator takes some of the balance, which her bank may send back. Stripe bills Connect with it. */
export function payOutToPlatform({ context: { sandbox }, witness }, dice) {
  const { id } = sandbox.payOut(dice.between(1, 2000));
  witness.count("own payouts");
  sandbox.moveBalance("stripe_fee", -dice.between(10, 200));
  if (dice.chance(0.25)) sandbox.failPayout(id);
}

/** Each payment, refund and dispute that waits for a bank gets its answer, with these odds. */
export function giveVerdicts({ context: { sandbox } }, dice, odds) {
  const waiting = (list, status) => list({ where: ["status", status] }).filter(() => dice.chance(odds));
  const outcome = () => (dice.chance(0.75) ? "succeeded" : "failed");
  for (const { payment_intent } of waiting(sandbox.charges, "pending")) {
    const [session] = sandbox.sessions({ where: ["payment_intent", payment_intent] });
    // A debit has no session, and settles on its own day.
    if (session) sandbox.settlePayment(session.id, outcome());
  }
  for (const { id } of waiting(sandbox.refunds, "pending")) sandbox.settleRefund(id, outcome());
  for (const status of ["needs_response", "appeal_under_review"])
    for (const { id } of waiting(sandbox.disputes, status))
      sandbox.closeDispute(id, dice.pick(["won", "lost"]));
}

const routes = [
  "POST /v1/checkout/sessions",
  "POST /v1/checkout/sessions/:id/expire",
  "GET /v1/checkout/sessions/:id",
  "POST /v1/refunds",
  "GET /v1/refunds",
  "POST /v1/transfers",
  "POST /v2/core/accounts",
  "GET /v1/balance_transactions",
];

export function dropReply({ context, witness }, dice, route = dice.pick(routes)) {
  context.sandbox.dropReply(route);
  witness.count("replies to drop");
}

/**
 * Now and then a refund fails or a dispute moves on while Stripe's answer about it is on its way, and the app hears
 * that news first. Gives the function that ends this.
 */
export function overtakeAnswers(world, dice) {
  const { stripe, sandbox } = world.context;
  const { listRefunds, readDispute } = stripe;
  async function overtake(change) {
    if (!dice.chance(0.05)) return;
    await world.attempt(async () => {
      change();
      world.witness.count("answers overtaken");
      await sendWebhooks(world, dice);
    });
  }
  stripe.listRefunds = async (which) => {
    const answer = await listRefunds(which);
    const refund = which.paymentIntentId && dice.pick(answer);
    if (refund) await overtake(() => sandbox.settleRefund(refund.id, "failed"));
    return answer;
  };
  stripe.readDispute = async (id) => {
    const answer = await readDispute(id);
    await overtake(() =>
      answer.state === "lost"
        ? sandbox.appealDispute(id)
        : sandbox.closeDispute(id, dice.pick(["won", "lost"])),
    );
    return answer;
  };
  return () => Object.assign(stripe, { listRefunds, readDispute });
}

/** All at once, so in no order. Some are lost, some wait for a later round, and some come again. */
export async function sendWebhooks(world, dice) {
  const { context, witness, sentEvents } = world;
  const deliveries = [];
  for (const event of context.sandbox.waitingEvents()) {
    const fate = dice.pick(["lost", "delayed", "delayed", "repeated", "delivered", "delivered"]);
    witness.count(`webhooks ${fate}`);
    if (fate === "lost") context.sandbox.loseEvents([event]);
    if (fate === "repeated" || fate === "delivered") {
      sentEvents.push(event);
      deliveries.push(event);
    }
    if (sentEvents.length > 100) sentEvents.shift();
    if (fate === "repeated") deliveries.push(event, dice.pick(sentEvents));
  }
  await Promise.all(deliveries.map((event) => world.attempt(() => deliverWebhooks(context, [event]))));
}

/** An outage or a bad spell starts with small odds, and lasts a few rounds. */
export function changeWeather({ context, weather, witness }, dice, oddsToLast = 0.7) {
  for (const [name, odds] of Object.entries({ stripe: 0.06, mail: 0.06, peppol: 0.06, balance: 0.06 })) {
    const starts = !weather[name] && dice.chance(odds);
    if (starts) witness.count(name === "balance" ? "empty balances" : `outages of ${name}`);
    weather[name] = starts || (weather[name] && dice.chance(oddsToLast));
  }
  context.sandbox.setOutage(weather.stripe);
  context.sandbox.setPeppolOutage(weather.peppol);
  if (dice.chance(0.1)) context.sandbox.dropPeppolReply();
  context.sandbox.setConditions({
    emptyBalance: weather.balance,
    transactionDelay: dice.pick([0, 0, 0, 600, 5 * 3600]),
    newRefunds: dice.pick(["succeeded", "succeeded", "succeeded", "pending", "failed"]),
  });
}
