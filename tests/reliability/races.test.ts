import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { addDays, today } from "@/lib/core/brussels-time";
import { seededRandom } from "@/lib/platform/seeded-random";
import { launchDemo } from "@/playwright/support/demo";
import { periodsSold } from "../simulation/periods-sold";
import { randomRecurringStay, randomStay } from "../simulation/town";
import { orderFor } from "../support/bookings";
import { createTestDatabase } from "../support/database";
import { describeWith } from "../support/describe-with";
import { addSpot } from "../support/spots";

/** Two built servers on one PostgreSQL database, for the enclosing suite. */
function twoInstances(settings) {
  const site = { demos: [] };
  beforeAll(async () => {
    site.database = await createTestDatabase("postgres");
    const env = { ...settings, DATABASE_URL: site.database.url, APP_SECRET: "s".repeat(32) };
    site.demos = await Promise.all([1, 2].map(() => launchDemo({ empty: true, env })));
  });
  afterAll(async () => {
    await Promise.all(site.demos.map((demo) => demo.stop()));
    await site.database?.close();
  });
  return site;
}

/** Sends all checkouts at once, to each instance in turn. Gives each one's error code, or "held". */
const checkOutAtOnce = (demos, orders) =>
  Promise.all(
    orders.map(async (order, buyer) => {
      const response = await fetch(`http://127.0.0.1:${demos[buyer % 2].port}/api/v1/checkouts`, {
        method: "POST",
        headers: { "content-type": "application/json", "x-forwarded-for": `203.0.113.${buyer}` },
        body: JSON.stringify({ email: `buyer-${buyer}@example.com`, plate: "1-ABC-123", ...order }),
      });
      return (await response.json()).code ?? "held";
    }),
  );

/** Everyone wants the same day. Counts the answers and the holds that were stored. */
async function rush({ database, demos }, { buyers, spaces, ...driver }) {
  const spot = await addSpot(database, { spaces });
  const order = { spot_id: spot.id, from: addDays(today(new Date()), 5), expected_total: "12.00", ...driver };
  const answers = {};
  for (const code of await checkOutAtOnce(demos, Array(buyers).fill(order)))
    answers[code] = (answers[code] ?? 0) + 1;
  const { rowCount } = await database.pool.query("select from bookings where spot_id = $1", [spot.id]);
  return { answers, stored: rowCount };
}

/** A third each want a pattern, a monthly stay and a single day, some of them months ahead. */
async function mixedRush({ database, demos }, spaces) {
  const spot = await addSpot(database, { spaces, hourPrice: 250, monthPrice: 15000 });
  const dice = seededRandom(`rush:${spaces}`);
  const now = new Date();
  const stays = Array.from({ length: 200 }, (_, buyer) => {
    const from = addDays(today(now), dice.between(2, dice.pick([9, 9, 80])));
    return buyer % 3 === 2
      ? randomStay(dice, from)
      : randomRecurringStay(dice, from, { monthly: buyer % 3 === 1 });
  });
  const context = { ...database, clock: { now: () => now }, settings: {} };
  const orders = await Promise.all(stays.map((stay) => orderFor(context, spot, stay)));
  const answers = await checkOutAtOnce(demos, orders);
  const { rows } = await database.pool.query("select stay from bookings where spot_id = $1", [spot.id]);

  const periodsOf = (stay) => periodsSold(stay, stay.monthly ? addDays(today(now), 170) : undefined);
  const sold = rows.flatMap(({ stay }) => periodsOf(stay));
  const carsAt = (moment) => sold.filter(({ start, end }) => start <= moment && moment < end).length;
  const full = sold.filter(({ start }) => carsAt(start) >= spaces).map(({ start }) => start);
  const meetsFullSpot = ({ start, end }) =>
    carsAt(start) >= spaces || full.some((moment) => start <= moment && moment < end);
  return {
    mostCars: Math.max(...sold.map(({ start }) => carsAt(start))),
    stored: rows.length,
    held: answers.filter((answer) => answer === "held").length,
    answers: new Set(answers),
    refusedWithRoom: stays.filter(
      (stay, buyer) => answers[buyer] !== "held" && !periodsOf(stay).some(meetsFullSpot),
    ),
  };
}

/** Leaves nothing to luck: whoever takes the last space commits only once a rival is right behind her. */
const photoFinish = `
  create function await_rival() returns trigger language plpgsql as $$
  begin
    perform pg_advisory_xact_lock(1);
    if (select count(distinct booking_id) from occupancies where spot_id = new.spot_id) = (select spaces from spots where id = new.spot_id) then
      for look in 1..2000 loop
        exit when exists (select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid)));
        perform pg_sleep(0.01);
      end loop;
    end if;
    return null;
  end $$;
  create trigger wait_for_rival after insert on occupancies for each row execute function await_rival()`;

describeWith("PostgreSQL", "200 simultaneous checkouts on two instances", () => {
  const site = twoInstances({ RATE_LIMITS: "off" });
  beforeAll(async () => {
    // A server that has yet to load the route and open its connections would not meet the rush all at once.
    await rush(site, { buyers: 20, spaces: 1 });
    await site.database.pool.query(photoFinish);
  });

  test.each([1, 20])("sell exactly %i of as many spaces", async (spaces) => {
    const outcome = await rush(site, { buyers: 200, spaces });
    expect(outcome, site.demos.map(({ server }) => server.output.stderr).join()).toEqual({
      answers: { held: spaces, spot_unavailable: 200 - spaces },
      stored: spaces,
    });
  });

  test.for([1, 5])(
    "of patterns, months and days fill %i spaces and no more",
    async (spaces, { annotate }) => {
      const { held, ...outcome } = await mixedRush(site, spaces);
      await annotate(`Sold ${held} stays`);
      expect(outcome).toEqual({
        mostCars: spaces,
        stored: held,
        answers: new Set(["held", "spot_unavailable"]),
        refusedWithRoom: [],
      });
    },
  );

  describe("without the database's guard", () => {
    beforeAll(() => site.database.pool.query("alter table occupancies disable trigger guard_occupancy"));
    afterAll(() => site.database.pool.query("alter table occupancies enable trigger guard_occupancy"));

    test.for([1, 20])("sell more than %i", async (spaces, { annotate }) => {
      const { stored } = await rush(site, { buyers: 200, spaces });
      await annotate(`Sold ${stored} of ${spaces}`);
      expect(stored).toBeGreaterThan(spaces);
    });

    test("oversell patterns, months and days", async () => {
      expect((await mixedRush(site, 1)).mostCars).toBeGreaterThan(1);
    });
  });
});

describeWith("PostgreSQL", "holds on two instances", () => {
  // Loopback then stands for a caller on the open internet.
  const site = twoInstances({ RATE_LIMITS: "on", TRUSTED_PROXIES: "10.0.0.0/8" });

  test("are capped at 3 per e-mail, and at 10 per address whatever X-Forwarded-For claims", async () => {
    expect(await rush(site, { buyers: 20, spaces: 50, email: "hoarder@example.com" })).toEqual({
      answers: { held: 3, rate_limited: 17 },
      stored: 3,
    });
    expect(await rush(site, { buyers: 40, spaces: 50 })).toEqual({
      answers: { held: 7, rate_limited: 33 },
      stored: 7,
    });
  });
});
