import { beforeEach, expect, test } from "vitest";
import { extendBooking } from "@/lib/bookings/changes/extend-booking";
import { startCheckout } from "@/lib/bookings/checkout/start-checkout";
import { payOverstay } from "@/lib/bookings/overstay/pay-overstay";
import { disputeOverstay, reportOverstay, sayCarLeft } from "@/lib/bookings/overstay/report-overstay";
import { listOverstays } from "@/lib/bookings/overstay/settle-overstay";
import { sweepOverstays } from "@/lib/bookings/overstay/sweep-overstays";
import { viewWarning } from "@/lib/bookings/overstay/view-overstay";
import { ownerOf, refundsOf } from "../bookings/support";
import { orderFor, paidBooking, payAndSettle, reload, thursday } from "../support/bookings";
import { testStart } from "../support/clock";
import { describeWith } from "../support/describe-with";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";

describeWith("PostgreSQL", "a car that has not left", () => {
  const context = sandboxContext({ engine: "postgres", skipSmtp: true });
  beforeEach(() => context.clock.set(testStart));

  /** Booked until 10:00, and still there at 11:00, when twenty drivers want the afternoon. */
  async function stillThere(spaces) {
    const spot = await addSpot(context, { spaces, hourPrice: 250 });
    const car = await paidBooking(context, { spot, start_time: "08:00", end_time: "10:00" });
    context.clock.set(`${thursday}T11:00:00+02:00`);
    const afternoon = { start_time: "12:00", end_time: "14:00" };
    const orders = await Promise.all(Array.from({ length: 20 }, () => orderFor(context, spot, afternoon)));
    const rush = () => orders.map((order) => startCheckout(context, order, {}).catch(refused));
    return {
      ...car,
      rush,
      report: () => reportOverstay(context, { actor: ownerOf(car), booking_id: car.id }),
    };
  }

  const refused = (error) => void expect(error.code).toBe("spot_unavailable");

  test.each([0, 2, 20])(
    "keeps its space, or the driver who got it is warned, after %i checkouts",
    async (done) => {
      const car = await stillThere(3);
      const checkouts = car.rush();
      await Promise.all(checkouts.slice(0, done));
      await Promise.all([car.report(), car.report(), car.report()]);
      const sold = (await Promise.all(checkouts)).filter(Boolean);
      await Promise.all([
        ...sold.map(({ checkout_url }) => payAndSettle(context, checkout_url)),
        sweepOverstays(context),
      ]);
      const { rows } = await context.pool.query("select pass from bookings where spot_id = $1 and id <> $2", [
        car.spotId,
        car.id,
      ]);
      const warnings = await Promise.all(
        rows.map(({ pass }) => viewWarning(context, { pass, language: "en" })),
      );
      expect(warnings.filter((warning) => !warning || warning.isCleared)).toHaveLength(2);
      expect(await listOverstays(context.db, car.id)).toHaveLength(1);
    },
  );

  test("lets nobody else in while its driver extends", async () => {
    const car = await stillThere(1);
    await car.report();
    const extending = extendBooking(context, { pass: car.pass, end_time: "12:00", expected_total: "5.00" });
    expect((await Promise.all(car.rush())).filter(Boolean)).toEqual([]);
    await payAndSettle(context, (await extending).checkoutUrl);
    expect((await reload(context, car)).stay.end_time).toBe("12:00");
  });

  test("is paid for once, and a payment that races a dispute is kept or refunded whole", async () => {
    const car = await stillThere(1);
    await car.report();
    const driver = { pass: car.pass, overstay_id: (await listOverstays(context.db, car.id))[0].id };
    await Promise.all([1, 2, 3].map(() => sayCarLeft(context, driver)));
    const urls = await Promise.all(
      [1, 2, 3].map(() => payOverstay(context, { ...driver, expected_total: "2.50" })),
    );
    expect(new Set(urls).size).toBe(1);
    const [{ payment }] = await Promise.all([
      payAndSettle(context, urls[0]),
      disputeOverstay(context, { ...driver, message: "I left on time" }),
    ]);
    const refunds = (await refundsOf(context, car)).map(({ amount }) => amount);
    expect({ paid: [], rejected: [250] }[payment.status]).toEqual(refunds);
  });
});
