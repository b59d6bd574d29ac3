// What follows each round of a run on a set clock, and what follows the last.
import { deliverWebhooks } from "../support/bookings";
import { noSpaceOversold } from "./audit";
import * as banks from "./banks";
import * as people from "./people";

/** On the spots where a booking has changed. A later cancellation or stop would hide it from the last audit. */
export async function findOversold(world) {
  const { pool, clock } = world.context;
  const { rows: spots } = await pool.query(
    `select spot.id, spot.spaces, max(event.id) as last_event
     from booking_events event join bookings on bookings.id = booking_id join spots spot on spot.id = spot_id
     where event.id > $1 and event.kind !~ '^mail' group by spot.id`,
    [world.lastEvent],
  );
  world.lastEvent = Math.max(world.lastEvent, ...spots.map(({ last_event }) => Number(last_event)));
  const { rows: bookings } = await pool.query(
    `select reference, status, spot_id, created_at, moved_at, stay, last_day::text from bookings
     where status in ('held', 'confirmed') and (ends_at > $1 or stay ? 'monthly') and spot_id = any($2)`,
    [clock.now(), spots.map(({ id }) => id)],
  );
  return [...noSpaceOversold({ spots, bookings })].map((breach) => `noSpaceOversold: ${breach}`);
}

/** The faults end, the banks answer, and ordinary days pass until small sums are paid out too. What was lost stays lost. */
export async function calmDown(world, dice, names) {
  const { context } = world;
  world.weather.mail = false;
  context.sandbox.recover();
  for (const ownerId of new Set(world.spots.map((spot) => spot.ownerId)))
    await people.getPaid(world, ownerId);
  // A stranger books up to 170 days ahead, and her small sum then waits for the next quarter.
  for (const days of [3, 3, 3, 9, 9, 9, 180, 92, 1]) {
    banks.giveVerdicts(world, dice, 1);
    context.clock.advance({ days });
    await deliverWebhooks(context);
    for (const sweep of names) await world.sweep(sweep);
    await people.workThroughTheQueue(world);
    await world.work({ retries: true });
  }
  await world.sweep("sweep-balance");
}
