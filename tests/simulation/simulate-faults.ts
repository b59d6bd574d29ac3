import { seededRandom } from "@/lib/platform/seeded-random";
import { deliverWebhooks } from "../support/bookings";
import { audit, noSpaceOversold } from "./audit";
import * as banks from "./banks";
import { move } from "./moves";
import * as overstays from "./overstays";
import * as people from "./people";
import { readRecords } from "./read-records";
import { countRecords } from "./town";
import { createWorld } from "./world";

export const weighted = (entries) => entries.flatMap(([action, weight]) => Array(weight).fill(action));

const anyTime = weighted([
  [people.book, 24],
  [people.payInAnOldTab, 6],
  [people.workThroughTheQueue, 1],
  [banks.failRefundLate, 1],
  [banks.appeal, 1],
  [people.setUpPayouts, 2],
  [people.changeTaxStatus, 1],
  [banks.restrictAccount, 1],
  [banks.dropReply, 2],
  [banks.payOutToPlatform, 1],
]);

const toABooking = weighted([
  [people.extend, 8],
  [move, 10],
  [people.cancel, 3],
  [people.closeSpot, 1],
  [people.cancelAsOwner, 1],
  [people.showCode, 2],
  [people.switchCars, 1],
  [people.nameCompany, 3],
  [people.reportProblem, 1],
  [people.refundAsStaff, 3],
  [banks.refundFromDashboard, 2],
  [banks.dispute, 2],
]);

/** The odds that a sweep runs in a round. */
const sweeps = {
  "sweep-payments": 0.8,
  "sweep-refunds": 0.2,
  "sweep-overstays": 0.5,
  "send-reminders": 0.1,
  "sweep-payouts": 0.1,
  "invoice-commission": 0.05,
  reconcile: 0.03,
  "reconcile-transfers": 0.03,
  "sweep-balance": 0.2,
};

/**
 * Plays rounds until `bookings` are confirmed, lets the faults end, and audits what is left. The seed
 * fixes every throw of the dice. It does not fix who wins a race, so two runs differ a little.
 */
export async function simulateFaults({ bookings, seed, engine = undefined, sabotage = undefined }) {
  const world = await createWorld({ engine, seed, spotCount: Math.min(24, Math.ceil(bookings / 8)) });
  const { context, witness } = world;
  try {
    await sabotage?.(context);
    const oversold = new Set();
    for (let round = 0, confirmed = 0; confirmed < bookings; round++) {
      await playRound(world, `${seed}:${round}`);
      for (const breach of await findOversold(world, world.spots)) oversold.add(breach);
      confirmed = Number(
        (await context.pool.query("select count(confirmed_at) from bookings")).rows[0].count,
      );
      if (round > 50 + bookings * 5) throw new Error(`Only ${confirmed} bookings in ${round} rounds`);
    }
    await calmDown(world, seededRandom(`${seed}:calm`), Object.keys(sweeps), [3, 3, 3, 30, 92, 1]);
    const records = await readRecords(context);
    return {
      records,
      witness,
      counts: { ...countRecords(records), ...witness.counts },
      breaches: [...new Set([...oversold, ...audit(records, witness), ...witness.surprises])],
    };
  } finally {
    await context.close();
  }
}

/** A later cancellation or stop would hide it from the last audit. */
export async function findOversold({ context }, spots) {
  const { rows: bookings } = await context.pool.query(
    `select reference, status, spot_id, created_at, moved_at, stay, last_day::text from bookings
     where status in ('held', 'confirmed') and (ends_at > $1 or stay ? 'monthly') and spot_id = any($2)`,
    [context.clock.now(), spots.map(({ id }) => id)],
  );
  return [...noSpaceOversold({ spots, bookings })].map((breach) => `noSpaceOversold: ${breach}`);
}

/** Everything in a round happens at once, on a clock that stands still. */
async function playRound(world, name) {
  const { context, attempt } = world;
  const dice = seededRandom(name);
  context.clock.advance({ minutes: dice.chance(0.15) ? dice.between(60, 900) : dice.between(1, 12) });
  banks.changeWeather(world, dice);
  banks.giveVerdicts(world, dice, 0.1);

  // Trouble gathers on the latest few bookings, so that its kinds meet. Some comes long after a stay.
  const { rows: troubled } = await context.pool.query(
    `select *, (select sum(total)::integer from orders where booking_id = paid.id and paid_at is not null) as total
     from (
       select *, row_number() over (order by created_at desc, email) as age
       from bookings where confirmed_at is not null
     ) as paid where age = any($1)`,
    [[dice.between(1, 12), dice.between(1, 12), dice.between(1, 100), dice.between(1, 1000)]],
  );
  const actions = [
    ...Array.from({ length: 10 }, () => [dice.pick(anyTime)]),
    ...troubled.map(() => [dice.pick(toABooking), dice.pick(troubled)]),
    ...troubled.filter(({ stay }) => stay.weekdays).map((pattern) => [people.dropADay, pattern]),
    ...[overstays.reportCar, overstays.answerReport, overstays.parkElsewhere]
      .filter(() => dice.chance(0.5))
      .map((action) => [action]),
    [banks.sendWebhooks],
  ];
  await Promise.all([
    ...actions.map(([action, booking], turn) =>
      attempt(() => action(world, seededRandom(`${name}:${turn}`), booking)),
    ),
    ...Object.keys(sweeps).map((sweep) => dice.chance(sweeps[sweep]) && world.sweep(sweep)),
    dice.chance(0.6) && world.work({ retries: dice.chance(0.25) }),
  ]);
}

/** The faults end, the banks answer, and ordinary days pass until small sums are paid out too. What was lost stays lost. */
export async function calmDown(world, dice, names, pauses) {
  const { context } = world;
  world.weather.mail = false;
  context.sandbox.recover();
  for (const { ownerId } of world.spots) await people.getPaid(world, ownerId);
  for (const days of pauses) {
    banks.giveVerdicts(world, dice, 1);
    context.clock.advance({ days });
    await deliverWebhooks(context);
    for (const sweep of names) await world.sweep(sweep);
    await people.workThroughTheQueue(world);
    await world.work({ retries: true });
  }
  await world.sweep("sweep-balance");
}
