import { randomUUID } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { pressPay } from "../support/bookings";
import { randomOrder } from "./town";

/** One driver after another books, pays and perhaps cancels, until the traffic `isOver`. */
export async function driveOverHttp(traffic, dice) {
  const { spots, witness, request } = traffic;

  /** Like a client that loses its connection: it sends the same request again. */
  async function persist(send) {
    for (let tries = 0; !traffic.isOver; tries++) {
      try {
        return await send();
      } catch (error) {
        if (!(error instanceof TypeError && error.cause)) throw error;
        if (tries === 0) witness.count("requests cut off");
        await pause(100);
      }
    }
  }
  const call = (path, init = {}) =>
    persist(async () => {
      const response = await request(path, { redirect: "manual", ...init });
      const text = await response.text();
      if (text.startsWith("Oprit is starting")) throw new TypeError("Not ready", { cause: text });
      if (response.status >= 500)
        throw new Error(`${path} answered ${response.status}: ${text.slice(0, 200)}`);
      return (
        response.headers.get("location") ??
        (response.ok && path.startsWith("/api") ? JSON.parse(text) : undefined)
      );
    });
  const post = (path, body, headers = {}) =>
    call(path, {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "content-type": "application/json", ...headers },
    });

  async function visit() {
    const order = randomOrder(dice, { spots, now: new Date(), daysAhead: [2, 9] });
    const { spot_id, email, plate, language, company, ...stay } = order;
    const spot = await call(`/api/v1/spots/${spot_id}?${new URLSearchParams(stay)}`);
    if (!spot?.price) return;
    const checkout = await post(
      "/api/v1/checkouts",
      { ...order, expected_total: spot.price.total },
      { "idempotency-key": randomUUID() },
    );
    if (!checkout) return;
    const { token } = checkout;
    witness.told.set(token, "held");
    const returnUrl = dice.chance(0.85) && (await persist(() => pressPay(checkout.checkout_url)));
    if (!returnUrl) return;
    witness.count("payments");
    if (dice.chance(0.3)) return;

    const { pathname, search } = new URL(returnUrl);
    const pass = (await call(pathname + search))?.match(/\/bookings\/([\w-]{32})/)?.[1];
    if (!pass) return;
    witness.told.set(token, "confirmed");
    if (dice.chance(0.4) && (await post(`/api/v1/bookings/${pass}/cancel`, {})))
      witness.told.set(token, "cancelled");
  }

  while (!traffic.isOver) await visit().catch((error) => witness.surprises.add(error.message));
}
