import { expect, test } from "vitest";
import { createStripeGateway } from "@/lib/stripe/gateway";
import { openSandbox } from "../sandbox/open-sandbox";

async function open(options = {}) {
  const sandbox = await openSandbox(options);
  const gateway = createStripeGateway(sandbox);
  let sessions = 0;
  const checkout = (saveMethod = true) =>
    gateway.createSession({
      paymentId: `first-${sessions++}`,
      bookingReference: "ABC",
      amount: 15000,
      name: "Garage",
      description: "The first month",
      email: "driver@example.com",
      language: "fr",
      successUrl: "https://example.com/paid",
      cancelUrl: "https://example.com/spot",
      expiresAt: new Date(sandbox.clock.now().getTime() + 3_600_000).toISOString(),
      saveMethod,
    });
  async function save(type) {
    const { id } = sandbox.control.pay((await checkout()).id, type);
    return (await gateway.readSession(id)).savedMethod;
  }
  /** What the gateway makes of the events that wait. */
  async function changes() {
    const changed = [];
    await sandbox.control.deliverEvents({ to: (webhook) => changed.push(gateway.readWebhook(webhook)) });
    return changed.filter(Boolean);
  }
  return { ...sandbox, gateway, checkout, save, changes };
}

const month = (method, paymentId = "second") => ({
  paymentId,
  bookingReference: "ABC",
  amount: 15000,
  description: "A month",
  method,
});

test("a card is charged again at once, and its owner is paid from that charge", async () => {
  const { gateway, save, control } = await open();
  const method = await save("card");
  expect(method).toMatchObject({ kind: "card", last4: "4242" });
  const { chargeId, ...charge } = await gateway.chargeSavedMethod(month(method));
  expect(charge).toMatchObject({ state: "paid", paymentId: "second", amount: 15000, currency: "EUR" });
  const { id } = await gateway.createAccount({
    key: "k",
    ownerId: "o",
    email: "o@example.com",
    language: "nl",
  });
  control.activateAccount(id);
  const share = { paymentId: "second", attempt: 1, chargeId, bookingReference: "ABC", destination: id };
  expect(await gateway.createTransfer({ ...share, amount: 12750 })).toMatchObject({ amount: 12750 });
});

test.each([
  ["declines", "generic_decline"],
  ["lacks_funds", "insufficient_funds"],
  ["asks_authentication", "authentication_required"],
])("a card whose bank %s is an answer", async (answer, failure) => {
  const { gateway, save, control, changes } = await open();
  const method = await save("card");
  control.setBank(method.methodId, { answer });
  const charge = await gateway.chargeSavedMethod(month(method));
  expect(charge).toMatchObject({ state: "declined", failure });
  expect(await gateway.readCharge(charge.paymentIntentId)).toEqual(charge);
  // The first payment's own PaymentIntent is left to its session.
  expect(await changes()).toMatchObject([
    { kind: "session" },
    { kind: "charge", id: charge.paymentIntentId },
  ]);
});

test.each([
  ["bancontact", "pays", "paid"],
  ["ideal", "lacks_funds", "declined"],
])("%s leaves a debit, which takes days and a restart when the bank %s", async (type, answer, state) => {
  const before = await open();
  const method = await before.save(type);
  expect(method).toMatchObject({ kind: "sepa_debit", last4: "7034", mandateId: expect.any(String) });
  before.control.setBank(method.customerId, { answer, days: 14 });
  const { paymentIntentId } = await before.gateway.chargeSavedMethod(month(method));
  await before.close();

  const { gateway, clock, control } = await open({ dataDir: before.dataDir });
  clock.advance({ days: 13 });
  expect((await gateway.readCharge(paymentIntentId)).state).toBe("processing");
  expect(await gateway.createRefund({ tag: "r", paymentIntentId, amount: 100 })).toHaveProperty("declined");
  clock.advance({ days: 1 });
  expect((await gateway.readCharge(paymentIntentId)).state).toBe(state);
  expect(control.waitingEvents().slice(-2)).toMatchObject([
    { type: "payment_intent.processing" },
    { type: state === "paid" ? "payment_intent.succeeded" : "payment_intent.payment_failed" },
  ]);
});

test("a lost reply charges once, also after Stripe has forgotten the key", async () => {
  const { gateway, save, control, clock } = await open();
  const request = month(await save("bancontact"));
  expect(await gateway.findCharge(request)).toBeUndefined();
  control.dropReply("POST /v1/payment_intents");
  await expect(gateway.chargeSavedMethod(request)).rejects.toThrow("unreachable");
  clock.advance({ days: 6 });
  const charge = await gateway.chargeSavedMethod(request);
  expect(charge.state).toBe("paid");
  expect(await gateway.listCharges(new Date(0))).toEqual([charge]);
});

test("two workers at once charge once", async () => {
  const { gateway, save } = await open();
  const request = month(await save("card"));
  await Promise.all([request, request].map(gateway.chargeSavedMethod));
  expect(await gateway.listCharges(new Date(0))).toHaveLength(1);
});

test("a disputed debit is lost at once, and its mandate pays no more", async () => {
  const { gateway, save, control, changes } = await open();
  const method = await save("bancontact");
  const { paymentIntentId } = await gateway.chargeSavedMethod(month(method));
  control.settleDebit(paymentIntentId, "succeeded");
  expect((await gateway.readMandate(method.mandateId)).ended).toBe(false);
  const { id } = control.openDispute(paymentIntentId);
  expect(await gateway.readDispute(id)).toMatchObject({ state: "lost", taken: 15000, paymentIntentId });
  expect(() => control.appealDispute(id)).toThrow("cannot be appealed");
  expect(await changes()).toContainEqual({ kind: "mandate", id: method.mandateId });
  expect(await gateway.readMandate(method.mandateId)).toMatchObject({
    ended: true,
    methodId: method.methodId,
  });
  expect(await gateway.chargeSavedMethod(month(method, "third"))).toMatchObject({
    state: "declined",
    failure: "payment_intent_mandate_invalid",
    paymentIntentId: null,
  });
});

test("a forgotten method pays no more, and what it paid can be refunded", async () => {
  const { gateway, save } = await open();
  const method = await save("card");
  const { paymentIntentId } = await gateway.chargeSavedMethod(month(method));
  await gateway.forgetMethod(method);
  await gateway.forgetMethod(method);
  expect((await gateway.chargeSavedMethod(month(method, "third"))).state).toBe("declined");
  expect((await gateway.createRefund({ tag: "r", paymentIntentId, amount: 100 })).state).toBe("succeeded");
});

test("the pay page says that it saves, and offers only what can be saved", async () => {
  const { gateway, checkout, control } = await open();
  const pageOf = async ({ url }) => (await fetch(url)).text();
  const offered = async (session) =>
    [...(await pageOf(session)).matchAll(/value="(\w+)"/g)].map(([, type]) => type);
  const session = await checkout();
  expect(await pageOf(session)).toContain("est enregistré");
  expect(await offered(session)).toEqual(["bancontact", "card", "ideal"]);
  await fetch(`${session.url}/pay`, { method: "POST", body: "method=card", redirect: "manual" });
  expect((await gateway.readSession(session.id)).savedMethod.kind).toBe("card");

  control.setConditions({ sepaDebit: false });
  expect(await offered(await checkout())).toEqual(["card"]);
  const once = control.pay((await checkout(false)).id, "bancontact");
  expect((await gateway.readSession(once.id)).savedMethod).toBeUndefined();
});
