import { eq, inArray } from "drizzle-orm";
import { expect, onTestFinished, test, vi } from "vitest";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { publicLocation } from "@/lib/listings/public-spot";
import { spots } from "@/lib/listings/tables";
import { connect } from "@/lib/platform/database";
import { anyStay, spotFinder, stayFilter } from "@/lib/search/find-spots";
import { readAhead } from "@/lib/search/sketches/read-ahead";
import { sketchLimits } from "@/lib/search/sketches/sketch-store";
import { spotChanges } from "@/lib/search/tables";
import { suiteContext } from "../support/context";
import { describeWith } from "../support/describe-with";
import { addSpot } from "../support/spots";
import { takeSpace } from "../support/take-space";
import { addRow } from "./support";

const day = wholeDays("2027-04-22");

describeWith("PostgreSQL", "the sketches", () => {
  const context = suiteContext({ engine: "postgres" });
  const change = (id, columns, db = context.db) => db.update(spots).set(columns).where(eq(spots.id, id));

  /** What the sketches alone propose, which the database would otherwise correct. */
  async function proposed(centre, { db = context.db, when = stayFilter(day, context.clock.now()) } = {}) {
    const { sketches } = spotFinder({ ...context, db }, {});
    const ranks = await sketches.ranked({ area: { centre, radiusKm: 15 }, when, wanted: 1000 });
    return ranks.map(({ id }) => id);
  }

  function lowerLimits(limits) {
    const usual = { ...sketchLimits };
    onTestFinished(() => void Object.assign(sketchLimits, usual));
    Object.assign(sketchLimits, limits);
  }

  test("follow a spot that is added, booked, freed, moved, paused and deleted", async () => {
    const [here, there] = [
      { latitude: 51.2, longitude: 3.2 },
      { latitude: 51.2, longitude: 3.9 },
    ];
    expect(await proposed(here)).toEqual([]);
    const { id } = await addSpot(context, here);
    expect(await proposed(here)).toEqual([id]);
    await takeSpace(context.db, { spotId: id, during: periodOf(day) });
    expect(await proposed(here)).toEqual([]);
    await context.db.delete(occupancies).where(eq(occupancies.spotId, id));
    expect(await proposed(here)).toEqual([id]);
    await change(id, publicLocation(there));
    expect([await proposed(here), await proposed(there)]).toEqual([[], [id]]);
    await change(id, { status: "paused" });
    expect(await proposed(there)).toEqual([]);
    await change(id, { status: "published" });
    expect(await proposed(there)).toEqual([id]);
    const other = await addSpot(context, there);
    expect(await proposed(there)).toContain(other.id);
    await context.db.delete(spots).where(eq(spots.id, other.id));
    expect(await proposed(there)).toEqual([id]);
  });

  test("hear of a transaction that commits after a later one, also where a restored row has its number", async () => {
    const here = { latitude: 50.9, longitude: 5.3 };
    const [slow, quick] = await addRow(context, { prefix: "t", ...here, count: 2 });
    expect(await proposed(here)).toEqual([slow, quick]);
    await context.db.transaction(async (tx) => {
      await change(slow, { status: "paused" }, tx);
      const [own] = await tx.select().from(spotChanges).where(eq(spotChanges.spotId, slow));
      await context.db.insert(spotChanges).values({ ...own, spotId: "restored", changedAt: new Date(0) });
      await change(quick, { status: "paused" });
      expect(await proposed(here)).toEqual([slow]);
      expect(await proposed(here)).toEqual([slow]);
    });
    expect(await proposed(here)).toEqual([]);
  });

  test("start anew after very many changes", async () => {
    lowerLimits({ changes: 5 });
    const here = { latitude: 50.4, longitude: 4.4 };
    const row = await addRow(context, { prefix: "m", ...here, count: 30 });
    expect(await proposed(here)).toEqual(row);
    await context.db
      .update(spots)
      .set({ status: "paused" })
      .where(inArray(spots.id, row.slice(10)));
    expect(await proposed(here)).toEqual(row.slice(0, 10));
  });

  test("miss nothing when they do not all fit in memory", async () => {
    lowerLimits({ spots: 12 });
    const { db, pool } = connect(context.pool.options, context.log);
    onTestFinished(() => pool.end());
    const here = { latitude: 49.7, longitude: 5.6 };
    const rows = [];
    for (const [step, count] of [8, 20, 8].entries())
      rows.push(
        ...(await addRow(context, { ...here, prefix: `f${step}`, latitude: 49.7 + step / 20, count })),
      );
    expect(await proposed(here, { db, when: anyStay })).toEqual(rows);
    for (const id of [rows[0], rows[10], rows[35]]) await change(id, { status: "paused" });
    expect(await proposed(here, { db, when: anyStay })).toEqual(
      rows.filter((_, at) => ![0, 10, 35].includes(at)),
    );
  });

  /** A process of its own, which counts the tiles that it reads. */
  function newProcess() {
    const { db, pool } = connect(context.pool.options, context.log);
    onTestFinished(() => pool.end());
    const queries = vi.spyOn(pool, "query");
    return { db, tilesRead: () => queries.mock.calls.filter(([{ text }]) => text.includes("::box")).length };
  }

  test("are read ahead once, and again after very many changes, so that no search reads a tile", async () => {
    lowerLimits({ changes: 5 });
    const { db, tilesRead } = newProcess();
    const here = { latitude: 50.7, longitude: 3.3 };
    const found = [];
    for (const [step, prefix] of ["a", "b"].entries()) {
      found.push(...(await addRow(context, { ...here, prefix, latitude: 50.7 + step / 20, count: 8 })));
      await readAhead({ ...context, db });
      const ahead = tilesRead();
      expect(ahead).toBeGreaterThan(0);
      await readAhead({ ...context, db });
      expect([await proposed(here, { db }), tilesRead()]).toEqual([found, ahead]);
    }
  });

  test("are not read ahead when they would push each other out", async () => {
    lowerLimits({ spots: 3 });
    await addRow(context, { prefix: "o", latitude: 51.3, longitude: 4.9, count: 4 });
    const { db, tilesRead } = newProcess();
    await readAhead({ ...context, db });
    expect(tilesRead()).toBe(0);
  });

  test("never sell a spot that was taken since, and offer the next instead", async () => {
    const here = { latitude: 50.1, longitude: 4.5 };
    const [taken, next] = await addRow(context, { prefix: "s", ...here, count: 2 });
    const find = spotFinder(context, {});
    const query = {
      area: { centre: here, radiusKm: 15 },
      when: stayFilter(day, context.clock.now()),
      wanted: 1,
    };
    expect(await find(query)).toMatchObject([{ id: taken }]);
    await takeSpace(context.db, { spotId: taken, during: periodOf(day) });
    expect(await find.sketches.ranked(query)).toMatchObject([{ id: taken }]);
    expect(await find(query)).toMatchObject([{ id: next }]);
  });
});
