import { createHmac } from "node:crypto";
import { eq } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { addDays, today } from "@/lib/core/brussels-time";
import { orderFor, pressPay } from "@/tests/support/bookings";
import { addSpot } from "@/tests/support/spots";
import { expect, test } from "./support/test";

test("the built app takes a signed webhook without a language redirect, and no other", async ({
  demo,
  request,
}) => {
  const data = JSON.stringify({
    object: "event",
    type: "checkout.session.expired",
    data: { object: { object: "checkout.session", id: "cs_unknown" } },
  });
  const time = Math.floor(Date.now() / 1000);
  async function statusWith(secret) {
    const digest = createHmac("sha256", secret).update(`${time}.${data}`).digest("hex");
    const headers = { "stripe-signature": `t=${time},v1=${digest}`, "accept-language": "fr-BE" };
    return (await request.post("/api/stripe/webhook", { data, headers, maxRedirects: 0 })).status();
  }
  expect(await statusWith(demo.settings.STRIPE_WEBHOOK_SECRET)).toBe(200);
  expect(await statusWith("whsec_another")).toBe(403);
});

test("a program books, waits for the webhook and cancels over HTTP", async ({ demo, request }) => {
  const context = demo.context();
  const spot = await addSpot(context, { latitude: 49.8, longitude: 5.4 });
  const data = await orderFor(context, spot, { from: addDays(today(new Date()), 5) });
  const post = (headers) => request.post("/api/v1/checkouts", { data, headers });

  const started = await post({ "Idempotency-Key": spot.id });
  expect(started.status()).toBe(201);
  const checkout = await started.json();
  expect(await (await post({ "Idempotency-Key": spot.id })).json()).toEqual(checkout);
  expect(await (await post({})).json()).toMatchObject({ status: 409, code: "spot_unavailable" });

  await pressPay(checkout.checkout_url);
  const status = async () => (await (await request.get(`/api/v1/bookings/${checkout.token}`)).json()).status;
  await expect.poll(status).toBe("confirmed");

  expect((await request.post(`/api/v1/bookings/${checkout.token}/cancel`)).status()).toBe(404);
  const [{ pass }] = await context.db.select().from(bookings).where(eq(bookings.token, checkout.token));
  const cancelled = await request.post(`/api/v1/bookings/${pass}/cancel`);
  expect(await cancelled.json()).toMatchObject({ status: "cancelled", refund: "12.00" });
});
