import { addDays, today } from "@/lib/core/brussels-time";
import { seededRandom } from "@/lib/platform/seeded-random";
import { summaryFaults } from "../support/summaries";
import { audit } from "./audit";
import * as banks from "./banks";
import { move } from "./moves";
import * as overstays from "./overstays";
import * as people from "./people";
import { readRecords } from "./read-records";
import * as residents from "./residents";
import { calmDown, findOversold } from "./rounds";
import { countRecords, weighted } from "./town";
import { createWorld } from "./world";

/**
 * A town of ten times the size plays ten rounds in the time of one, so a run of any length lasts about two weeks.
 * What concerns the whole town then happens in a tenth of them.
 */
const isDue = ({ size }, dice, odds = 1) => dice.chance(odds / size);

const anyTime = weighted([
  [people.book, 24],
  [people.payInAnOldTab, 6],
  [(world, dice) => isDue(world, dice) && people.workThroughTheQueue(world), 1],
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

/** The odds that a sweep runs in a round. These take only what has fallen due, and so race in a town of any size. */
const quickSweeps = { "sweep-payments": 0.8, "sweep-overstays": 0.5, "sweep-renewals": 0.3 };

const townSweeps = {
  "sweep-refunds": 0.2,
  "send-reminders": 0.1,
  "sweep-payouts": 0.1,
  "invoice-commission": 0.05,
  reconcile: 0.03,
  "reconcile-transfers": 0.03,
  "sweep-balance": 0.2,
};

/**
 * Plays rounds until `bookings` are confirmed and each `wanted` count is above 0, lets the faults end, and audits
 * what is left. The seed fixes every throw of the dice. It does not fix who wins a race, so two runs differ a little.
 */
export async function simulateFaults({
  bookings,
  seed,
  wanted = [],
  engine = undefined,
  sabotage = undefined,
  onProgress = () => {},
}) {
  const world = await createWorld({
    engine,
    seed,
    spotCount: Math.ceil(Math.max(Math.min(24, bookings / 8), bookings / 20)),
    spotColumns: (dice, number) =>
      number % 4 === 0 && { spaces: dice.between(2, 3), monthPrice: dice.between(6000, 19_000) },
  });
  const { context, witness } = world;
  try {
    await context.pool.query(
      "create index on bookings (created_at desc, email) where confirmed_at is not null",
    );
    await letResidentsIn(world, seededRandom(`${seed}:residents`));
    await sabotage?.(context);
    const oversold = new Set();
    const endOvertaking = banks.overtakeAnswers(world, seededRandom(`${seed}:overtaking`));
    for (let round = 0, confirmed = 0; confirmed < bookings || (await isMissing(world, wanted)); round++) {
      await Promise.all([
        playRound(world, `${seed}:${round}`),
        round % 5 === 0 && world.sweep("sum-changes"),
      ]);
      for (const breach of await findOversold(world)) oversold.add(breach);
      if (round % Math.floor(world.size) === 0) confirmed = await countConfirmed(context);
      if (round % 250 === 0) onProgress(`${confirmed} bookings are confirmed`);
      if (round > 50 + bookings * 5) throw new Error(`Only ${confirmed} bookings in ${round} rounds`);
    }
    endOvertaking();
    onProgress("The faults have ended");
    await residents.stopAll(world);
    const sweeps = Object.keys({ ...quickSweeps, ...townSweeps });
    await calmDown(world, seededRandom(`${seed}:calm`), sweeps);
    const records = await readRecords(context);
    return {
      records,
      witness,
      counts: { ...countRecords(records), ...witness.counts },
      breaches: [
        ...new Set([
          ...oversold,
          ...audit(records, witness),
          ...witness.surprises,
          ...(await summaryFaults(context)),
        ]),
      ],
    };
  } finally {
    await context.close();
  }
}

async function isMissing({ context, witness }, wanted) {
  if (wanted.length === 0) return false;
  const counts = { ...countRecords(await readRecords(context)), ...witness.counts };
  return wanted.some((name) => !counts[name]);
}

const countConfirmed = async ({ pool }) =>
  Number((await pool.query("select count(confirmed_at) from bookings")).rows[0].count);

/** In the month before the faults begin, so that their next months fall due among them. */
async function letResidentsIn(world, dice) {
  const { context } = world;
  const arrivals = world.spots
    .filter(({ monthPrice }) => monthPrice)
    .map((spot) => ({ spot, day: dice.between(0, 12) }));
  context.clock.advance({ days: -30 });
  for (let day = 0; day < 30; day++) {
    const from = addDays(today(context.clock.now()), 1);
    for (const { spot } of arrivals.filter((arrival) => arrival.day === day))
      await residents.moveIn(world, dice, { spot, from });
    await world.sweep("sweep-renewals");
    await world.work();
    context.clock.advance({ days: 1 });
  }
}

/** Everything in a round happens at once, on a clock that stands still. */
async function playRound(world, name) {
  const { context, attempt } = world;
  const dice = seededRandom(name);
  const dayBefore = today(context.clock.now());
  if (isDue(world, dice))
    context.clock.advance({ minutes: dice.chance(0.15) ? dice.between(60, 900) : dice.between(1, 12) });
  const isNewDay = today(context.clock.now()) !== dayBefore;
  banks.changeWeather(world, dice);
  banks.giveVerdicts(world, dice, 0.1);

  // Trouble gathers on the latest few bookings, so that its kinds meet. Some comes long after a stay.
  const { rows: troubled } = await context.pool.query(
    `select *, (select sum(total)::integer from orders where booking_id = paid.id and paid_at is not null) as total
     from (
       select distinct booking.* from unnest($1::integer[]) as age, lateral (
         select * from bookings where confirmed_at is not null and not stay ? 'monthly'
         order by created_at desc, email offset age - 1 limit 1
       ) as booking
     ) as paid order by created_at desc, email`,
    [[dice.between(1, 12), dice.between(1, 12), dice.between(1, 100), dice.between(1, 1000)]],
  );
  const actions = [
    ...Array.from({ length: 10 }, () => [dice.pick(anyTime)]),
    ...troubled.map(() => [dice.pick(toABooking), dice.pick(troubled)]),
    ...troubled.filter(({ stay }) => stay.weekdays).map((pattern) => [people.dropADay, pattern]),
    ...[overstays.reportCar, overstays.answerReport, overstays.parkElsewhere]
      .filter(() => dice.chance(0.5))
      .map((action) => [action]),
    ...(isNewDay ? await residents.planDay(world, dice, 0.25) : []),
    [banks.sendWebhooks],
  ];
  await Promise.all([
    ...actions.map(([action, booking], turn) =>
      attempt(() => action(world, seededRandom(`${name}:${turn}`), booking)),
    ),
    ...Object.entries(quickSweeps).map(([sweep, odds]) => dice.chance(odds) && world.sweep(sweep)),
    ...Object.entries(townSweeps).map(([sweep, odds]) => isDue(world, dice, odds) && world.sweep(sweep)),
    dice.chance(0.6) && world.work({ retries: isDue(world, dice, 0.25) }),
  ]);
}
