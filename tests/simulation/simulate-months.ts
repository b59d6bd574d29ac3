import { addDays, daysBetween, instantOf, today } from "@/lib/core/brussels-time";
import { seededRandom } from "@/lib/platform/seeded-random";
import { summaryFaults } from "../support/summaries";
import { audit } from "./audit";
import { readStays } from "./audit-months";
import * as banks from "./banks";
import { killAtWork, startWorker } from "./kill-worker";
import * as people from "./people";
import { monthsSold } from "./periods-sold";
import { readRecords } from "./read-records";
import * as residents from "./residents";
import { calmDown, findOversold } from "./rounds";
import { countRecords } from "./town";
import { createWorld } from "./world";

/** The run passes the February of a common year and of a leap year. */
const awkwardStarts = ["2027-01-29", "2027-01-30", "2027-01-31"];
const openingDay = "2027-01-27";

/** How much happens to a stay in a run, however long that is. */
const eventsPerStay = 7;

/** The odds that a sweep runs on a day. */
const sweeps = {
  "sweep-renewals": 0.95,
  "sweep-payments": 0.95,
  "sweep-refunds": 0.5,
  "sweep-payouts": 0.5,
  "forget-past-occupancy": 0.05,
  "invoice-commission": 0.2,
  reconcile: 0.05,
  "reconcile-transfers": 0.03,
  "sweep-balance": 0.2,
};

/**
 * Lets `stays` drivers park by the month, a round a day, until all have had the chance of `months` months.
 * Then they stop, the faults end, and it audits what is left. `kills` need PostgreSQL.
 */
export async function simulateMonths({
  stays,
  months,
  seed,
  kills = 0,
  engine = undefined,
  onDay = (_day) => {},
}) {
  const spotColumns = (dice) => ({ spaces: 2, monthPrice: dice.between(6000, 19_000) });
  const world = await createWorld({ engine, seed, spotCount: Math.ceil(stays / 2), spotColumns });
  const { context, witness } = world;
  witness.erasesThePast = true;
  let worker = kills > 0 ? startWorker() : undefined;
  try {
    await fillTown(world, seededRandom(`${seed}:town`), stays);
    const lastMonth = monthsSold({ from: "2027-02-10" }, addDays(openingDay, 31 * months))[months - 1];
    const days = daysBetween(openingDay, addDays(lastMonth.from, 5));
    const oversold = new Set();
    for (let round = 1; round <= days; round++) {
      const dice = seededRandom(`${seed}:${round}`);
      context.clock.set(
        instantOf(addDays(openingDay, round), dice.pick(["00:00", "06:00", "13:00", "23:45"])),
      );
      const killed = witness.counts.kills ?? 0;
      const isDue = killed < Math.min(kills, (1.5 * kills * round) / days) && (await isCollecting(context));
      if (isDue && (await killAtWork(world, worker, whenToKill(dice, killed)))) {
        witness.count("kills");
        worker = killed + 1 < kills ? startWorker() : undefined;
      }
      await playDay(world, `${seed}:${round}:day`, eventsPerStay / days);
      // A server reconciles nightly, over 100 days. By chance alone, a lost webhook could fall out of that window.
      if (round % 30 === 0) await world.sweep("reconcile");
      if (round % 7 === 0) await world.sweep("sum-changes");
      if (round % 10 === 0) await world.attempt(() => banks.payOutToPlatform(world, dice));
      onDay(today(context.clock.now()));
      for (const breach of await findOversold(world)) oversold.add(breach);
    }

    const renewing = await residents.listRenewing(world);
    const late = await context.pool.query(
      `select from booking_events where kind = 'month_failed' and (at at time zone 'Europe/Brussels')::date >= (details ->> 'from')::date`,
    );
    const counts = {
      ...witness.counts,
      "failures after the month began": late.rowCount,
      "stays still renewing at the end": renewing.length,
    };
    await residents.stopAll(world);
    await calmDown(world, seededRandom(`${seed}:calm`), Object.keys(sweeps));
    const records = await readRecords(context);
    return {
      records,
      witness,
      counts: { ...countMonths(records, witness, months), ...countRecords(records), ...counts },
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
    await worker?.kill();
    await context.close();
  }
}

/** Half start on the last days of January. The first three are spared all trouble of their own, and must last. */
async function fillTown(world, dice, stays) {
  world.context.clock.set(instantOf(openingDay, "10:00"));
  for (const ownerId of new Set(world.spots.map((spot) => spot.ownerId)))
    await people.getPaid(world, ownerId);
  for (let number = 0; number < stays; number++) {
    const from =
      number < stays / 2 || number < 3
        ? awkwardStarts[number % 3]
        : addDays("2027-02-01", dice.between(0, 9));
    await residents.moveIn(world, dice, { spot: world.spots[Math.floor(number / 2)], from });
  }
  for (const plan of [...world.witness.plans.values()].slice(0, 3)) plan.isSpared = true;
}

const whenToKill = (dice, killed) => ({
  sweeps: ["sweep-renewals", "sweep-payments", "sweep-payouts"],
  route: "POST /v1/payment_intents",
  afterMs: killed % 2 === 0 ? 0 : dice.between(1, 40),
});

const isCollecting = async ({ pool, clock }) =>
  (await pool.query("select from plans where collect_on <= $1", [today(clock.now())])).rowCount > 0;

/** Everything of a day happens at once, on a clock that stands still. */
async function playDay(world, name, odds) {
  const { attempt } = world;
  const dice = seededRandom(name);
  banks.changeWeather(world, dice, 0.2);
  banks.giveVerdicts(world, dice, 0.3);

  const actions = [
    ...(await residents.planDay(world, dice, odds)),
    ...[people.payInAnOldTab, banks.dropReply, banks.failRefundLate]
      .filter(() => dice.chance(0.1))
      .map((action) => [action]),
    ...(dice.chance(0.5) ? [[people.workThroughTheQueue]] : []),
    [banks.sendWebhooks],
  ];
  await Promise.all([
    ...actions.map(([action, plan], turn) =>
      attempt(() => action(world, seededRandom(`${name}:${turn}`), plan)),
    ),
    ...Object.keys(sweeps).map((sweep) => dice.chance(sweeps[sweep]) && world.sweep(sweep)),
    // A second server.
    dice.chance(0.3) && world.sweep("sweep-renewals"),
  ]);
  await world.work({ retries: true });
}

function countMonths(records, witness, length) {
  const stays = readStays(records, witness);
  const months = stays.flatMap((stay) => stay.months);
  const count = (rows, which) => rows.filter(which).length;
  const failed = records.stripe.failedCharges.filter(({ metadata }) => metadata.collected);
  const debits = failed.filter(({ payment_method_details }) => payment_method_details.type === "sepa_debit");
  return {
    "monthly stays": witness.plans.size,
    "starts on 29, 30 or 31 January": count(stays, ({ stay }) => awkwardStarts.includes(stay.from)),
    "stays that had every month": count(
      stays,
      (stay) => count(stay.months, ({ isUsed }) => isUsed) >= length,
    ),
    "months used": count(months, ({ isUsed }) => isUsed),
    "months collected": count(months, ({ charges }) => charges.some(({ offSession }) => offSession)),
    "months paid by link": count(
      records.payments,
      (row) => row.kind === "month" && row.session_id && row.status === "paid",
    ),
    "months refunded after an end": count(months, ({ isUsed, charges }) => !isUsed && charges.length > 0),
    "cards declined": failed.length - debits.length,
    "debits failed": debits.length,
    "debts shown to staff": count(records.alerts, ({ kind }) => kind === "month_unpaid"),
  };
}
