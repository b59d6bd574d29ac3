import { describe, expect, test } from "vitest";
import { clientFor, sessionParams, submit } from "../support/stripe-client";
import { openSandbox } from "./open-sandbox";

const types = (control) => control.waitingEvents().map(({ type }) => type);

describe("checkout", () => {
  test("the Pay button charges once, however often it is pressed", async () => {
    const { stripe, control, checkout } = await openSandbox();
    const { id, url } = await checkout({ payment_intent_data: { metadata: { attempt: "a1" } } });
    for (const answer of await Promise.all([submit(`${url}/pay`), submit(`${url}/pay`)]))
      expect([answer.status, answer.headers.get("location")]).toEqual([
        303,
        `https://example.com/return?session=${id}`,
      ]);
    expect(
      await stripe.v1.checkout.sessions.retrieve(id, { expand: ["payment_intent.latest_charge"] }),
    ).toMatchObject({
      status: "complete",
      payment_status: "paid",
      payment_intent: { amount_received: 1250, metadata: { attempt: "a1" }, latest_charge: { paid: true } },
    });
    expect(control.charges()).toHaveLength(1);
    expect(types(control)).toEqual(["payment_intent.succeeded", "checkout.session.completed"]);
  });

  test("a session past its expiry takes no money", async () => {
    const { control, clock, checkout } = await openSandbox();
    const { url } = await checkout();
    clock.advance({ days: 1 });
    expect((await submit(`${url}/pay`)).status).toBe(410);
    expect(control.charges()).toEqual([]);
    expect(types(control)).toEqual(["checkout.session.expired"]);
  });

  test("the pay page speaks the session's language and shows a name as text", async () => {
    const { checkout } = await openSandbox();
    const { url } = await checkout({ locale: "fr", name: "<b>Garage</b>" });
    const page = await (await fetch(url, { headers: { "Accept-Language": "nl" } })).text();
    expect(page).toMatch(/Payer 12,50\s€/);
    expect(page).toContain("&#60;b&#62;Garage");
    expect(page).not.toContain("<input");
  });

  test.each([
    ["succeeded", "paid", "succeeded"],
    ["failed", "unpaid", "requires_payment_method"],
  ])("a payment is complete but unpaid until it has %s", async (outcome, payment_status, status) => {
    const { stripe, control, checkout } = await openSandbox();
    const { id } = await checkout();
    expect(control.completeUnpaid(id)).toMatchObject({ status: "complete", payment_status: "unpaid" });
    control.settlePayment(id, outcome);
    expect(await stripe.v1.checkout.sessions.retrieve(id, { expand: ["payment_intent"] })).toMatchObject({
      payment_status,
      payment_intent: { status },
    });
    expect(types(control).at(-1)).toBe(`checkout.session.async_payment_${outcome}`);
  });

  test("Bancontact can be switched off", async () => {
    const { control, checkout } = await openSandbox();
    control.setConditions({ bancontact: false });
    expect((await checkout()).payment_method_types).toEqual(["card", "ideal"]);
  });

  test("a list pages through exactly the period asked", async () => {
    const { stripe, clock, paid } = await openSandbox();
    const sessions = [];
    for (let count = 0; count < 7; count++) {
      sessions.push(await paid());
      clock.advance({ hours: 1 });
    }
    const created = { gte: sessions[1].created, lt: sessions[6].created };
    const charges = await stripe.v1.charges
      .list({ created, limit: 2, expand: ["data.payment_intent"] })
      .autoPagingToArray({ limit: 99 });
    expect(charges.map((charge) => charge.payment_intent.id).reverse()).toEqual(
      sessions.slice(1, 6).map((session) => session.payment_intent),
    );
  });

  test("a live key and an unknown route are refused", async () => {
    const { stripe, url } = await openSandbox();
    await expect(clientFor(url, "sk_live_x").v1.refunds.list()).rejects.toMatchObject({
      type: "StripeAuthenticationError",
    });
    await expect(stripe.v1.customers.list()).rejects.toMatchObject({ statusCode: 404 });
  });
});

describe("refunds and disputes", () => {
  test("refunds never add up to more than the charge, and a late failure frees its amount", async () => {
    const { stripe, control, paid } = await openSandbox();
    const { id, payment_intent } = await paid();
    const first = await stripe.v1.refunds.create({ payment_intent, amount: 1000 });
    await expect(stripe.v1.refunds.create({ payment_intent, amount: 251 })).rejects.toMatchObject({
      param: "amount",
    });
    expect(control.refundFromDashboard(id)).toMatchObject({ amount: 250, status: "succeeded", metadata: {} });
    await expect(stripe.v1.refunds.create({ payment_intent })).rejects.toMatchObject({
      code: "charge_already_refunded",
    });
    control.settleRefund(first.id, "failed");
    expect(types(control).at(-1)).toBe("refund.failed");
    expect(await stripe.v1.refunds.create({ payment_intent })).toMatchObject({ amount: 1000 });
    expect((await stripe.v1.refunds.list({ payment_intent })).data.map(({ status }) => status)).toEqual([
      "succeeded",
      "succeeded",
      "failed",
    ]);
  });

  test.each([
    [{ newRefunds: "pending" }, "bancontact", "pending", 1250],
    [{ newRefunds: "failed" }, "card", "failed", 0],
    [{ emptyBalance: true }, "card", "pending", 1250],
    [{ emptyBalance: true }, "bancontact", "failed", 0],
  ])("under %o a refund to %s is %s", async (conditions, method, status, amount_refunded) => {
    const { stripe, control, paid } = await openSandbox();
    const { payment_intent } = await paid(method);
    control.setConditions(conditions);
    expect(await stripe.v1.refunds.create({ payment_intent, expand: ["charge"] })).toMatchObject({
      status,
      charge: { amount_refunded },
    });
  });

  test("Bancontact refunds end after 180 days", async () => {
    const { stripe, clock, paid } = await openSandbox();
    const { payment_intent } = await paid("bancontact");
    clock.advance({ days: 181 });
    await expect(stripe.v1.refunds.create({ payment_intent })).rejects.toThrow("180 days");
  });

  test("a dispute blocks refunds until it is won", async () => {
    const { stripe, control, paid } = await openSandbox();
    const { payment_intent } = await paid();
    const { id } = control.openDispute(payment_intent);
    await expect(stripe.v1.refunds.create({ payment_intent })).rejects.toMatchObject({
      code: "charge_disputed",
    });
    control.closeDispute(id, "won");
    expect(await stripe.v1.disputes.retrieve(id)).toMatchObject({
      status: "won",
      amount: 1250,
      payment_intent,
    });
    expect(types(control).slice(2)).toEqual(
      ["created", "funds_withdrawn", "closed", "funds_reinstated"].map((type) => `charge.dispute.${type}`),
    );
    expect((await stripe.v1.refunds.create({ payment_intent })).status).toBe("succeeded");
  });
});

describe("faults", () => {
  test("after a dropped reply, a key finds the same session for a day", async () => {
    const { stripe, control, clock } = await openSandbox();
    const create = () => stripe.v1.checkout.sessions.create(sessionParams(), { idempotencyKey: "k" });
    control.dropReply("POST /v1/checkout/sessions");
    await expect(create()).rejects.toMatchObject({ statusCode: 504 });
    const [made] = control.sessions();
    expect((await create()).id).toBe(made.id);
    clock.advance({ days: 1 });
    expect((await create()).id).not.toBe(made.id);
  });

  test("a cut connection loses the reply and keeps the work", async () => {
    const { stripe, control, checkout } = await openSandbox();
    const { id } = await checkout();
    control.dropReply("POST /v1/checkout/sessions/:id/expire", { cut: true, times: Infinity });
    await expect(stripe.v1.checkout.sessions.expire(id)).rejects.toMatchObject({
      type: "StripeConnectionError",
    });
    expect(control.sessions()).toMatchObject([{ status: "expired" }]);
  });

  test("an outage changes nothing", async () => {
    const { control, checkout } = await openSandbox();
    control.setOutage(true);
    await expect(checkout()).rejects.toMatchObject({ statusCode: 503 });
    control.recover();
    const { id } = await checkout();
    expect(control.sessions()).toMatchObject([{ id }]);
  });

  test("a payment can win the race against expiry", async () => {
    const { stripe, control, checkout } = await openSandbox();
    const { id, url } = await checkout();
    control.beforeNext("POST /v1/checkout/sessions/:id/expire", () => control.pay(url));
    await expect(stripe.v1.checkout.sessions.expire(id)).rejects.toThrow("complete");
  });
});
