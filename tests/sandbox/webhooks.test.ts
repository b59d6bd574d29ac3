import { once } from "node:events";
import { appendFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import Stripe from "stripe";
import { expect, onTestFinished, test } from "vitest";
import { Journal } from "@/demo/sandbox/journal";
import { systemClock } from "@/lib/platform/clock";
import { sessionParams } from "../support/stripe-client";
import { openSandbox } from "./open-sandbox";

const patiently = { timeout: 30_000 };

test("a signed webhook is sent again until it is accepted", async () => {
  const received = [];
  const server = createServer(async (request, response) => {
    received.push({ body: await text(request), signature: request.headers["stripe-signature"] });
    response.writeHead(received.length === 1 ? 500 : 200).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { control, paid, settings } = await openSandbox({
    clock: systemClock,
    webhookUrl: `http://127.0.0.1:${server.address().port}/`,
  });
  const { id } = await paid();
  await expect.poll(control.waitingEvents, patiently).toEqual([]);
  const events = received.map(({ body, signature }) =>
    Stripe.webhooks.constructEvent(body, signature, settings.STRIPE_WEBHOOK_SECRET),
  );
  expect(events).toEqual([events[0], events[1], events[0]]);
  expect(events.find(({ type }) => type === "checkout.session.completed").data.object.id).toBe(id);
});

test("withheld events can be lost, reordered and repeated", async () => {
  const seen = [];
  const { control, paid } = await openSandbox({ webhookUrl: ({ body }) => seen.push(JSON.parse(body).type) });
  control.withholdEvents();
  control.refundFromDashboard((await paid()).id);
  const [lost, completed, refunded] = control.waitingEvents();
  control.loseEvents([lost]);
  await control.deliverEvents({ events: [refunded, completed, completed] });
  expect(seen).toEqual(["refund.created", "checkout.session.completed", "checkout.session.completed"]);
  expect(control.waitingEvents()).toEqual([]);
});

test("objects, keys and unsent events outlive a crash in the middle of a write", async () => {
  const create = ({ stripe }) => stripe.v1.checkout.sessions.create(sessionParams(), { idempotencyKey: "k" });
  const before = await openSandbox();
  const { id } = await create(before);
  before.control.pay(id);
  await before.control.deliverEvents({ to: () => {} });
  before.control.refundFromDashboard(id, 100);
  // Never closed, as after a kill.
  await appendFile(path.join(before.dataDir, "sandbox", "stripe.jsonl"), '[{"object":"refund","id":"re_');

  const after = await openSandbox({ dataDir: before.dataDir });
  expect((await create(after)).id).toBe(id);
  expect(after.control.waitingEvents()).toMatchObject([{ type: "refund.created" }]);
  after.control.refundFromDashboard(id, 200);

  const again = await openSandbox({ dataDir: before.dataDir });
  expect(again.control.charges()).toMatchObject([{ paid: true, amount_refunded: 300 }]);
});

test("a write that a full disk tore is made again, and the sandbox starts with all of it", async () => {
  const before = await openSandbox();
  const file = path.join(before.dataDir, "sandbox", "stripe.jsonl");
  await appendFile(file, '[{"object":"checkout.session","hidden":{"lines":[{"name":"Gar');
  const { id } = await before.stripe.v1.checkout.sessions.create(sessionParams());
  expect((await openSandbox({ dataDir: before.dataDir })).control.sessions()).toMatchObject([{ id }]);

  await appendFile(file, "something else\n");
  expect(() => new Journal(file)).toThrow(/Line \d+ of .*stripe.jsonl is damaged/);
});
