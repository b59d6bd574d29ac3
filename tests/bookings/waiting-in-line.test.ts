import { expect, test } from "vitest";
import { startCheckout } from "@/lib/bookings/checkout/start-checkout";
import { holdBooking, orderFor } from "../support/bookings";
import { describeWith } from "../support/describe-with";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";

describeWith("PostgreSQL", "buyers of spots that an import has locked", () => {
  const context = sandboxContext();

  test("leave the pool to others, let other spots be sold, and get their spaces afterwards", async () => {
    const locked = await Promise.all([1, 2, 3].map(() => addSpot(context, { spaces: 10 })));
    const orders = await Promise.all(
      locked.flatMap((spot) => Array.from({ length: 10 }, () => orderFor(context, spot))),
    );
    const importer = await context.pool.connect();
    await importer.query("begin");
    await importer.query("update spots set description = 'New' where id = any($1)", [
      locked.map(({ id }) => id),
    ]);
    const checkouts = Promise.all(orders.map((order) => startCheckout(context, order)));
    const countWaiting = async () => {
      const waiting =
        "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
      return (await context.pool.query(waiting)).rowCount;
    };
    try {
      await expect.poll(countWaiting, { timeout: 20_000 }).toBeGreaterThan(1);
      expect(await holdBooking(context)).toMatchObject({ status: "held" });
      expect(await countWaiting()).toBeLessThanOrEqual(4);
    } finally {
      await importer.query("commit");
      importer.release();
    }
    expect(await checkouts).toHaveLength(30);
  });
});
