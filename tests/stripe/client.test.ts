import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { createStripeGateway } from "@/lib/stripe/gateway";
import { testClock } from "../support/clock";

/** Payments whose every request gets this reply, as from a proxy that stands in Stripe's way. */
async function paymentsBehind(status, body) {
  const server = createServer((_, response) =>
    response.writeHead(status, { "Stripe-Should-Retry": "false" }).end(JSON.stringify(body)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const settings = {
    STRIPE_SECRET_KEY: "sk_test_local",
    sandboxUrl: `http://127.0.0.1:${server.address().port}`,
  };
  return createStripeGateway({ settings, clock: testClock() });
}

const refund = { tag: "tag", paymentIntentId: "pi_1", amount: 100 };

test("JSON that is not Stripe's object is a failure, never an answer", async () => {
  const payments = await paymentsBehind(502, { message: "Bad gateway" });
  await expect(payments.readSession("cs_1")).rejects.toThrow("not a checkout.session");
  await expect(payments.expireSession("cs_1")).rejects.toThrow("not a checkout.session");
  await expect(payments.createRefund(refund)).rejects.toThrow("not a refund");
  await expect(payments.listRefunds({ paymentIntentId: "pi_1" })).rejects.toThrow("not a list");
});

test.each([
  [429, { type: "invalid_request_error", code: "rate_limit" }],
  [409, { type: "invalid_request_error", code: "idempotency_key_in_use" }],
  [400, { type: "idempotency_error" }],
  [401, { type: "invalid_request_error" }],
  [500, { type: "api_error" }],
])("a refund answered with %i %o is left to be tried again, not counted as failed", async (status, error) => {
  const payments = await paymentsBehind(status, { error: { ...error, message: "Not now" } });
  await expect(payments.createRefund(refund)).rejects.toThrow("Not now");
});
