import { randomUUID } from "node:crypto";
import Stripe from "stripe";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { systemClock } from "@/lib/platform/clock";
import { listBalanceTransactions, readBalance } from "@/lib/stripe/balance";
import { webhookEvents } from "@/lib/stripe/webhooks";
import { accountParams, onboardingParams, sessionParams, transferStatus } from "../support/stripe-client";
import { openSandbox } from "./open-sandbox";

// What we believe about Stripe, as far as the client alone can show it. With STRIPE_TEST_KEY, Stripe is asked too.
const key = process.env.STRIPE_TEST_KEY;
if (key && !/^[sr]k_test_/.test(key)) throw new Error("STRIPE_TEST_KEY must be a test key.");

const servers = [
  ["the sandbox", async () => (await openSandbox({ clock: systemClock })).stripe],
  ...(key ? [["Stripe", async () => new Stripe(key)]] : []),
];

const inMinutes = (minutes) => Math.floor(Date.now() / 1000) + minutes * 60;

describe.each(servers)("%s", (_, connect) => {
  let stripe = null;
  beforeEach(async () => {
    stripe = await connect();
  });
  const create = (params = {}, options = undefined) =>
    stripe.v1.checkout.sessions.create(sessionParams(params), options);

  test("opens an unpaid session that has no PaymentIntent yet", async () => {
    const asked = { locale: "fr", expires_at: inMinutes(35), metadata: { attempt: "a1" } };
    const { id } = await create({ ...asked, allowed_payment_method_types: ["card"] });
    expect(
      await stripe.v1.checkout.sessions.retrieve(id, { expand: ["payment_intent.latest_charge"] }),
    ).toMatchObject({
      ...asked,
      object: "checkout.session",
      status: "open",
      payment_status: "unpaid",
      payment_intent: null,
      payment_method_types: ["card"],
      amount_total: 1250,
      currency: "eur",
      livemode: false,
      url: expect.stringContaining(id),
    });
  });

  test("takes a message for the pay button", async () => {
    expect(await create({ custom_text: { submit: { message: "Pay by 14:35." } } })).toMatchObject({
      status: "open",
    });
  });

  test("opens a session that turns Managed Payments off, whatever the account's default", async () => {
    expect((await create({ managed_payments: { enabled: false } })).status).toBe("open");
  });

  test("names the parameter and the request when it refuses", async () => {
    await expect(create({ colour: "green" })).rejects.toMatchObject({
      message: expect.stringContaining("colour"),
      param: "colour",
      requestId: expect.stringMatching(/^req_/),
    });
  });

  test("expires a session once", async () => {
    const { id } = await create();
    expect(await stripe.v1.checkout.sessions.expire(id)).toMatchObject({ status: "expired", url: null });
    await expect(stripe.v1.checkout.sessions.expire(id)).rejects.toMatchObject({ statusCode: 400 });
  });

  test.each([
    ["a regional locale", { locale: "nl-BE" }, { param: "locale" }],
    ["an unknown parameter", { colour: "green" }, { code: "parameter_unknown", param: "colour" }],
    ["the retired payment_method_types", { payment_method_types: ["card"] }, {}],
    ["less than €0.50", { amount: 49 }, { code: "amount_too_small" }],
    ["a fraction of a cent", { amount: 1250.5 }, { param: "line_items[0][price_data][unit_amount]" }],
    ["an expiry within 30 minutes", { expires_at: inMinutes(15) }, { param: "expires_at" }],
    ["an expiry after 24 hours", { expires_at: inMinutes(26 * 60) }, { param: "expires_at" }],
    ["an expansion of nothing", { expand: ["colour"] }, {}],
  ])("refuses %s", async (_, params, error) => {
    await expect(create(params)).rejects.toMatchObject({
      type: "StripeInvalidRequestError",
      statusCode: 400,
      ...error,
    });
  });

  test("replays an idempotency key, and refuses it with other parameters", async () => {
    const options = { idempotencyKey: randomUUID() };
    const first = await create({}, options);
    expect((await create({}, options)).id).toBe(first.id);
    await expect(create({ amount: 1300 }, options)).rejects.toMatchObject({ type: "StripeIdempotencyError" });
  });

  test("does not spend a key on malformed parameters", async () => {
    const options = { idempotencyKey: randomUUID() };
    await expect(create({ colour: "green" }, options)).rejects.toThrow("colour");
    expect((await create({}, options)).status).toBe("open");
  });

  test("lists newest first, in pages either way", async () => {
    const [first, second, third] = [await create(), await create(), await create()];
    const ids = async (params) => (await stripe.v1.checkout.sessions.list(params)).data.map(({ id }) => id);
    expect(await ids({ limit: 2, starting_after: third.id })).toEqual([second.id, first.id]);
    expect(await ids({ limit: 2, ending_before: first.id })).toEqual([third.id, second.id]);
  });

  test("says when an object does not exist", async () => {
    await expect(stripe.v1.refunds.retrieve("re_missing")).rejects.toMatchObject({
      statusCode: 404,
      code: "resource_missing",
    });
  });

  test("opens a session that saves its method for a new customer", async () => {
    const saving = {
      customer_creation: "always",
      payment_intent_data: { setup_future_usage: "off_session" },
    };
    const allowed_payment_method_types = ["bancontact", "card", "ideal"];
    expect((await create({ ...saving, allowed_payment_method_types })).payment_method_types).toContain(
      "card",
    );
  });

  test("says whether the account takes SEPA debits", async () => {
    const { data } = await stripe.v1.paymentMethodConfigurations.list();
    const own = data.find(({ is_default, application }) => is_default && !application);
    expect(own.sepa_debit.available).toBeTypeOf("boolean");
  });

  async function saveCard(card) {
    const { id: customer } = await stripe.v1.customers.create();
    const { id } = await stripe.v1.paymentMethods.attach(card, { customer });
    const params = {
      amount: 1250,
      currency: "eur",
      customer,
      payment_method: id,
      off_session: true,
      confirm: true,
    };
    const charge = (options = undefined) =>
      stripe.v1.paymentIntents.create({ ...params, allowed_payment_method_types: ["card"] }, options);
    const listed = async () => (await stripe.v1.paymentIntents.list({ customer })).data;
    return { id, charge, listed };
  }

  test("charges a saved card at once, and lists that under its customer without delay", async () => {
    const { charge, listed } = await saveCard("pm_card_visa");
    const intent = await charge();
    expect(intent).toMatchObject({ status: "succeeded", latest_charge: expect.stringMatching(/^ch_/) });
    expect(await listed()).toMatchObject([{ id: intent.id }]);
  });

  test.each([
    ["pm_card_chargeCustomerFail", "card_declined"],
    ["pm_card_authenticationRequired", "authentication_required"],
  ])("answers %s with a 402 that holds the PaymentIntent, and replays it", async (card, code) => {
    const { charge, listed } = await saveCard(card);
    const options = { idempotencyKey: randomUUID() };
    const payment_intent = { status: "requires_payment_method", last_payment_error: { code } };
    const decline = { type: "StripeCardError", statusCode: 402, code, payment_intent };
    await expect(charge(options)).rejects.toMatchObject(decline);
    await expect(charge(options)).rejects.toMatchObject(decline);
    expect(await listed()).toMatchObject([payment_intent]);
  });

  test("detaches a method once, and charges it no more", async () => {
    const { id, charge } = await saveCard("pm_card_visa");
    await stripe.v1.paymentMethods.detach(id);
    expect((await stripe.v1.paymentMethods.retrieve(id)).customer).toBeNull();
    await expect(stripe.v1.paymentMethods.detach(id)).rejects.toMatchObject({ statusCode: 400 });
    await expect(charge()).rejects.toMatchObject({ type: "StripeInvalidRequestError" });
  });

  test("counts a charge less its fee in the balance, and a refund without returning the fee", async () => {
    const since = new Date(Date.now() - 60_000);
    const before = await readBalance(stripe);
    const { id } = await (await saveCard("pm_card_visa")).charge();
    await stripe.v1.refunds.create({ payment_intent: id, amount: 500 });
    // A charge's transaction can come after the charge.
    const [charge, refund] = await vi.waitFor(
      async () => {
        const { transactions } = await listBalanceTransactions(stripe, { since });
        const own = transactions.filter(({ paymentIntentId }) => paymentIntentId === id);
        expect(own).toHaveLength(2);
        return own.sort((a, b) => b.amount - a.amount);
      },
      { timeout: 20_000, interval: 1000 },
    );
    expect(charge).toMatchObject({ type: "charge", purpose: "payment", amount: 1250, awaitsBank: false });
    expect(charge.fee).toBeGreaterThan(0);
    expect(refund).toMatchObject({ type: "refund", purpose: "payment", amount: -500, fee: 0 });
    expect(await readBalance(stripe)).toBe(before + 750 - charge.fee);
  });

  test("shows the account's own payout schedule", async () => {
    const { settings } = await stripe.v1.accounts.retrieveCurrent();
    expect(["manual", "daily", "weekly", "monthly"]).toContain(settings.payouts.schedule.interval);
  });

  test("gives a new account an onboarding link, but no transfers and no dashboard", async () => {
    const account = await stripe.v2.core.accounts.create(accountParams);
    expect(account.configuration).toBeFalsy();
    expect(await transferStatus(stripe, account.id)).toBe("restricted");
    const { configuration } = await stripe.v2.core.accounts.retrieve(account.id, {
      include: ["configuration.recipient"],
    });
    expect(configuration.recipient.capabilities.stripe_balance.payouts.status).toBe("restricted");
    expect((await stripe.v2.core.accountLinks.create(onboardingParams(account.id))).url).toMatch(/^http/);
    await expect(stripe.v1.accounts.createLoginLink(account.id)).rejects.toMatchObject({ statusCode: 400 });
    await expect(
      stripe.v1.transfers.create({ amount: 100, currency: "eur", destination: account.id }),
    ).rejects.toMatchObject({
      code: "insufficient_capabilities_for_transfer",
    });
  });
});

// No client can stage these, so they rest on Stripe's types and docs, and only the sandbox is asked.
describe("when a balance is short or a bank steps in, the sandbox", () => {
  const movesOf = async (stripe, { id }) => {
    const { status, balance_transactions } = await stripe.v1.disputes.retrieve(id);
    return [status, ...balance_transactions.map(({ amount }) => amount)];
  };

  test.each(["bancontact", "ideal"])(
    "saves %s as a SEPA debit, which it names on the charge",
    async (type) => {
      const { stripe, control, checkout } = await openSandbox();
      const { id } = await checkout({
        customer_creation: "always",
        payment_intent_data: { setup_future_usage: "off_session" },
      });
      const { latest_charge: charge, customer } = await stripe.v1.paymentIntents.retrieve(
        control.pay(id, type).payment_intent,
        { expand: ["latest_charge"] },
      );
      const { generated_sepa_debit, generated_sepa_debit_mandate } = charge.payment_method_details[type];
      const debit = (payment_method) =>
        stripe.v1.paymentIntents.create({
          amount: 1250,
          currency: "eur",
          customer,
          payment_method,
          allowed_payment_method_types: ["sepa_debit"],
          off_session: true,
          confirm: true,
        });
      await expect(debit(charge.payment_method)).rejects.toMatchObject({ type: "StripeInvalidRequestError" });
      expect((await debit(generated_sepa_debit)).status).toBe("processing");
      // The balance counts it at once, and gives it up again with a fee if it fails.
      const latest = async () =>
        (await listBalanceTransactions(stripe, { since: new Date(0) })).transactions[0];
      const pending = await latest();
      expect(pending).toMatchObject({ type: "payment", amount: 1250, awaitsBank: true });
      control.settleDebit(pending.paymentIntentId, "failed");
      expect(await latest()).toMatchObject({ type: "payment_failure_refund", amount: -1250, fee: 315 });
      control.endMandate(generated_sepa_debit_mandate);
      await expect(debit(generated_sepa_debit)).rejects.toMatchObject({
        code: "payment_intent_mandate_invalid",
      });
      expect(webhookEvents).toEqual(expect.arrayContaining(control.waitingEvents().map(({ type }) => type)));
    },
  );

  test("takes a payout from the balance, and puts it back if the bank refuses it", async () => {
    const { stripe, control, paid } = await openSandbox();
    await paid("bancontact");
    const { id } = control.payOut(1000);
    expect(await readBalance(stripe)).toBe(215);
    control.failPayout(id);
    const { data } = await stripe.v1.balanceTransactions.list({ source: id });
    expect(data.map(({ type, net }) => `${type} ${net}`)).toEqual(["payout_failure 1000", "payout -1000"]);
    expect(await readBalance(stripe)).toBe(1215);
  });

  test("keeps a card refund pending, and says why", async () => {
    const { stripe, control, paid } = await openSandbox();
    const { payment_intent } = await paid("card");
    control.setConditions({ emptyBalance: true });
    const refund = await stripe.v1.refunds.create({ payment_intent });
    expect(refund).toMatchObject({ status: "pending", pending_reason: "insufficient_funds" });
    control.settleRefund(refund.id, "succeeded");
    expect(await stripe.v1.refunds.retrieve(refund.id)).not.toHaveProperty("pending_reason");
  });

  test("calls a partly won dispute lost, and returns the part that had been refunded", async () => {
    const { stripe, control, paid } = await openSandbox();
    const { payment_intent } = await paid("card");
    await stripe.v1.refunds.create({ payment_intent, amount: 500 });
    const dispute = control.openDispute(payment_intent, 1250);
    expect(await movesOf(stripe, dispute)).toEqual(["needs_response", -1250]);
    control.closeDispute(dispute.id, "lost");
    expect(await movesOf(stripe, dispute)).toEqual(["lost", -1250, 500]);
  });

  test("opens a lost dispute again on appeal, and returns the money if that is won", async () => {
    const { stripe, control, paid } = await openSandbox();
    const dispute = control.openDispute((await paid("card")).payment_intent);
    control.closeDispute(dispute.id, "lost");
    control.appealDispute(dispute.id);
    expect(await movesOf(stripe, dispute)).toEqual(["appeal_under_review", -1250]);
    control.closeDispute(dispute.id, "won");
    expect(await movesOf(stripe, dispute)).toEqual(["won", -1250, 1250]);
    expect(webhookEvents).toEqual(expect.arrayContaining(control.waitingEvents().map(({ type }) => type)));
  });
});
