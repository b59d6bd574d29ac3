import { expect, test } from "vitest";
import { startCheckout } from "@/lib/bookings/checkout/start-checkout";
import { closeSpots } from "@/lib/owners/calendar/closed-days";
import { listOwnerBookings } from "@/lib/owners/calendar/owner-bookings";
import { userActor } from "../support/actors";
import { orderFor, thursday } from "../support/bookings";
import { describeWith } from "../support/describe-with";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";

describeWith("PostgreSQL", "a closure that races checkouts", () => {
  const context = sandboxContext({ engine: "postgres", skipSmtp: true });

  test.each([0, 1, 3])("names every one that got in, after %i have finished", async (finished) => {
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
    expect(errors).toEqual(Array(orders.length - affected.length).fill("spot_unavailable"));
    expect((await listOwnerBookings(context, { actor })).bookings).toEqual(affected);
  });
});
