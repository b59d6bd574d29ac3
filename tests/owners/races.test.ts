import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { startCheckout } from "@/lib/bookings/checkout/start-checkout";
import { addDays } from "@/lib/core/brussels-time";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import { closeSpots, listClosures } from "@/lib/owners/calendar/closed-days";
import { listOwnerBookings } from "@/lib/owners/calendar/owner-bookings";
import { saveListings } from "@/lib/owners/save-listings";
import { userActor } from "../support/actors";
import { orderFor, thursday } from "../support/bookings";
import { describeWith } from "../support/describe-with";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";

describeWith("PostgreSQL", "an owner's change that races another", () => {
  const context = sandboxContext({ engine: "postgres", skipSmtp: true });

  test.each([0, 1, 3])(
    "a closure names every checkout that got in, after %i have finished",
    async (finished) => {
      const actor = await userActor(context);
      const spot = await addSpot(context, { ownerId: actor.userId, spaces: 20 });
      const orders = await Promise.all(Array.from({ length: 12 }, () => orderFor(context, spot)));
      const checkouts = orders.map((order) =>
        startCheckout(context, order, {}).then(
          () => "held",
          ({ code }) => code,
        ),
      );
      await Promise.all(checkouts.slice(0, finished));
      const { affected } = await closeSpots(context, { actor, spot_id: spot.id, from: thursday });

      const errors = (await Promise.all(checkouts)).filter((outcome) => outcome !== "held");
      expect(errors).toEqual(Array(orders.length - affected.count).fill("spot_unavailable"));
      expect((await listOwnerBookings(context, { actor })).bookings).toEqual(affected.bookings);
    },
  );

  /** Commits `first` only once `second` waits for one of its locks. */
  async function overlap(first, second) {
    let running: Promise<unknown>;
    await context.db.transaction(async (db) => {
      await first({ ...context, db });
      running = second(context);
      const waiting = sql`select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))`;
      await expect.poll(async () => (await db.execute(waiting)).rowCount, { timeout: 30_000 }).toBe(1);
    });
    await running;
  }

  test("two closures that touch become one", async () => {
    const actor = await userActor(context);
    const spot = await addSpot(context, { ownerId: actor.userId });
    const close = (from) => (store) => closeSpots(store, { actor, spot_id: spot.id, from });
    await overlap(close(thursday), close(addDays(thursday, 1)));
    const during = periodOf(wholeDays(thursday, addDays(thursday, 1)));
    expect(await listClosures(context.db, [spot.id], during)).toEqual([{ spotId: spot.id, during }]);
  });

  test("publishing does not lift a suspension that came after the listing was read", async () => {
    const { id, ownerId, reference } = await addSpot(context, { status: "paused" });
    await overlap(
      ({ db }) => db.update(spots).set({ status: "suspended" }).where(eq(spots.id, id)),
      (store) => saveListings(store, { ownerId, listings: [{ reference }], publish: true }),
    );
    expect(await context.db.select().from(spots).where(eq(spots.id, id))).toMatchObject([
      { status: "suspended" },
    ]);
  });

  test("two saves of different fields both last", async () => {
    const { id, ownerId, reference } = await addSpot(context);
    const save = (fields) => (store) =>
      saveListings(store, { ownerId, listings: [{ reference, ...fields }] });
    await overlap(save({ name: "Box 2" }), save({ day_price: 999 }));
    expect(await context.db.select().from(spots).where(eq(spots.id, id))).toMatchObject([
      { name: "Box 2", dayPrice: 999 },
    ]);
  });
});
