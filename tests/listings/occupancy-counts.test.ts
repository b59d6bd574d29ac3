// Holds the triggers' summaries and their guard to a count of the cars themselves.

import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { minuteMs } from "@/lib/core/brussels-time";
import { multirangeLiteral, rangeLiteral } from "@/lib/platform/columns";
import { seededRandom } from "@/lib/platform/seeded-random";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";
import { addSpot } from "../support/spots";

/** Five days around each change of the clocks, as Brussels' midnights. */
const seasons = {
  spring: ["03-25T23", "03-26T23", "03-27T23", "03-28T22", "03-29T22", "03-30T22"],
  autumn: ["10-28T22", "10-29T22", "10-30T22", "10-31T23", "11-01T23", "11-02T23"],
};

const covers = ({ start, end }, moment) => start <= moment && moment < end;

describe.each(engines)("on %s", (engine) => {
  const context = suiteContext({ engine });
  const query = async (text, ...values) => (await context.pool.query(text, values)).rows;

  test.each(Object.keys(seasons))("random changes in %s agree with brute force", async (season) => {
    const dice = seededRandom(`occupancy:${season}:${engine}`);
    const midnights = seasons[season].map((hour) => new Date(`2027-${hour}:00:00Z`));
    const others = Array.from(
      { length: 30 },
      () => new Date(midnights[0].getTime() + dice.between(1, 7000) * minuteMs),
    );
    const moments = [...new Set([...midnights, ...others].map(Number))]
      .sort((a, b) => a - b)
      .map((ms) => new Date(ms));
    const stretches = moments.slice(1).map((end, index) => ({ start: moments[index], end }));
    function anyPeriod() {
      const among = dice.chance(0.3) ? midnights : moments;
      const first = dice.between(0, among.length - 2);
      const last = Math.min(first + dice.between(1, dice.pick([2, among.length])), among.length - 1);
      return { start: among[first], end: among[last] };
    }

    let spaces = 24;
    let rows = [];
    const { id: spotId } = await addSpot(context, { spaces });
    const carsAt = (moment, among = rows) =>
      among.filter(({ kind, during }) => kind === "booking" && covers(during, moment)).length;
    const isClosedAt = (moment, among = rows) =>
      among.some(({ kind, during }) => kind === "closure" && covers(during, moment));
    const outcomes = { stored: 0, refused: 0 };

    /** The database must refuse exactly when one of `claims` is then closed or over the spot's spaces. */
    async function attempt(next, claims, text, ...values) {
      const fits = !moments.some(
        (moment) => carsAt(moment, claims) > 0 && (isClosedAt(moment, next) || carsAt(moment, next) > spaces),
      );
      const refusal = await query(text, ...values).then(
        () => undefined,
        (error) => error.constraint ?? error.message,
      );
      expect(refusal).toBe(fits ? undefined : "occupancy_within_capacity");
      outcomes[fits ? "stored" : "refused"]++;
      if (fits) rows = next;
    }

    function insert(kind, periods) {
      const added = periods.map((during) => ({ id: randomUUID(), kind, during }));
      return attempt(
        [...rows, ...added],
        added,
        "insert into occupancies (spot_id, kind, id, during) select $1, $2, * from unnest($3::uuid[], $4::tstzrange[])",
        spotId,
        kind,
        added.map(({ id }) => id),
        periods.map(rangeLiteral),
      );
    }

    function remove(gone) {
      const next = rows.filter((row) => !gone.includes(row));
      const ids = gone.map(({ id }) => id);
      return attempt(next, [], "delete from occupancies where id = any($1)", ids);
    }

    function move(row) {
      const moved = { ...row, during: anyPeriod() };
      const next = rows.map((other) => (other === row ? moved : other));
      const text = "update occupancies set during = $2 where id = $1";
      return attempt(next, [moved], text, row.id, rangeLiteral(moved.during));
    }

    const book = () => {
      const groups = Array.from({ length: dice.between(1, 3) }, anyPeriod);
      return insert(
        "booking",
        groups.flatMap((period) => Array(dice.between(1, spaces > 4 ? 8 : 1)).fill(period)),
      );
    };
    const changes = [
      book,
      book,
      book,
      book,
      () => insert("closure", [dice.pick(stretches)]),
      () => remove(rows.filter(({ kind }) => dice.chance(kind === "closure" ? 0.8 : 0.1))),
      () => remove(rows.filter(({ during }) => covers(during, dice.pick(moments)))),
      () => rows.length > 0 && move(dice.pick(rows)),
    ];
    const whenever = (holds) => multirangeLiteral(stretches.filter(({ start }) => holds(start)));

    for (const next of [24, 21, 20, 3, 1, 22, 30]) {
      spaces = next;
      await query("update spots set spaces = $2 where id = $1", spotId, spaces);
      for (let step = 0; step < 20; step++) {
        await dice.pick(changes)();
        const needed = [anyPeriod(), anyPeriod()];
        const asked = moments.filter((moment) => needed.some((period) => covers(period, moment)));
        const [{ free, ...summaries }] = await query(
          `select full_during = $2 as full, booked_during = $3 as booked, free_spaces(id, spaces, $4) as free
          from spots where id = $1`,
          spotId,
          whenever((moment) => isClosedAt(moment) || carsAt(moment) >= spaces),
          whenever((moment) => spaces > 1 && carsAt(moment) > 0),
          multirangeLiteral(needed),
        );
        expect(summaries).toEqual({ full: true, booked: true });
        if (spaces > 1) expect(free).toBe(spaces - Math.max(...asked.map((moment) => carsAt(moment))));
      }
      if (spaces <= 20) await remove(rows.filter(() => dice.chance(0.9)));
    }
    expect(Math.min(outcomes.stored, outcomes.refused)).toBeGreaterThan(15);

    const readDays = () => query("select * from lot_days where spot_id = $1 order by starts_at", spotId);
    const kept = await readDays();
    await query("select recount_lot($1, $2)", spotId, spaces);
    expect(await readDays()).toEqual(kept);
    await remove(rows);
    expect(await readDays()).toEqual([]);
  });

  test("a car without an end is refused, since no day would count it", async () => {
    const { id } = await addSpot(context, { spaces: 50 });
    const text = "insert into occupancies (spot_id, kind, during) values ($1, 'booking', '[2027-04-22,)')";
    await expect(query(text, id)).rejects.toMatchObject({ constraint: "occupancies_finite_check" });
  });
});
