import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { periodOf } from "@/lib/core/stay";
import { countFreeSpaces } from "@/lib/listings/availability/count-free-spaces";
import { erasePastOccupancy, setPeriods } from "@/lib/listings/availability/occupancy";
import { occupancies } from "@/lib/listings/availability/tables";
import { spots } from "@/lib/listings/tables";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";
import { addSpot } from "../support/spots";
import { takeSpace } from "../support/take-space";

const hours = (start_time, end_time, day = "2027-04-22") =>
  periodOf({ from: day, to: day, start_time, end_time });
const unavailable = { code: "spot_unavailable" };

describe.each(engines)("occupancy on %s", (engine) => {
  const context = suiteContext({ engine });
  const free = (spot, period) => countFreeSpaces(context, { spotId: spot.id, periods: [period] });

  const take = (spot, during, db = context.db) => takeSpace(db, { spotId: spot.id, during });
  const set = (spot, id, ...periods) => setPeriods(context.db, { id, spotId: spot.id }, periods);
  const periodsOf = async (id) =>
    (
      await context.db
        .select()
        .from(occupancies)
        .where(eq(occupancies.bookingId, id))
        .orderBy(occupancies.during)
    ).map(({ during }) => during);

  test("what counts is the peak, not the number of bookings touched", async () => {
    const spot = await addSpot(context, { spaces: 2 });
    await take(spot, hours("08:00", "12:00"));
    await take(spot, hours("12:00", "16:00"));
    expect(await free(spot, hours("08:00", "16:00"))).toBe(1);
    await take(spot, hours("08:00", "16:00"));
    await expect(take(spot, hours("15:45", "17:00"))).rejects.toMatchObject(unavailable);
    expect(await free(spot, hours("16:00", "17:00"))).toBe(2);
  });

  test("a released space is free again", async () => {
    const spot = await addSpot(context);
    await set(spot, await take(spot, hours("08:00", "12:00")));
    expect(await free(spot, hours("08:00", "12:00"))).toBe(1);
  });

  test("a space grows only into free time", async () => {
    const spot = await addSpot(context);
    const id = await take(spot, hours("08:00", "10:00"));
    await take(spot, hours("12:00", "14:00"));
    await set(spot, id, hours("08:00", "12:00"));
    await expect(set(spot, id, hours("08:00", "12:15"))).rejects.toMatchObject(unavailable);
    expect(await free(spot, hours("10:00", "11:00"))).toBe(0);
  });

  test("a booking gets all its new periods, or keeps its old ones", async () => {
    const spot = await addSpot(context);
    const id = await take(spot, hours("08:00", "10:00"));
    await take(spot, hours("12:00", "14:00"));
    const both = [hours("09:00", "11:00"), hours("15:00", "16:00")];
    await set(spot, id, ...both);
    expect(await free(spot, hours("08:00", "09:00"))).toBe(1);
    await expect(set(spot, id, hours("06:00", "07:00"), hours("13:00", "16:00"))).rejects.toMatchObject(
      unavailable,
    );
    expect(await periodsOf(id)).toEqual(both);
  });

  test("periods of one booking that overlap take one space", async () => {
    const spot = await addSpot(context, { spaces: 2 });
    const id = await take(spot, hours("08:00", "10:00"));
    await set(spot, id, hours("08:00", "10:00"), hours("09:00", "12:00"));
    expect(await periodsOf(id)).toEqual([hours("08:00", "12:00")]);
    expect(await free(spot, hours("09:00", "10:00"))).toBe(1);
  });

  test("a booking keeps time over which a closure has come, and gains none of it", async () => {
    const spot = await addSpot(context);
    const id = await take(spot, hours("08:00", "10:00"));
    await context.db
      .insert(occupancies)
      .values({ spotId: spot.id, kind: "closure", during: hours("07:00", "09:00") });
    await set(spot, id, hours("08:00", "12:00"));
    await expect(set(spot, id, hours("07:45", "12:00"))).rejects.toMatchObject(unavailable);
    expect(await periodsOf(id)).toEqual([hours("08:00", "12:00")]);
  });

  test("a closure takes every space", async () => {
    const spot = await addSpot(context, { spaces: 5 });
    await context.db
      .insert(occupancies)
      .values({ spotId: spot.id, kind: "closure", during: hours("08:00", "12:00") });
    expect(await free(spot, hours("11:00", "13:00"))).toBe(0);
    await expect(take(spot, hours("11:00", "13:00"))).rejects.toMatchObject(unavailable);
  });

  test("an added space is offered at once", async () => {
    const spot = await addSpot(context);
    await take(spot, hours("08:00", "12:00"));
    await context.db.update(spots).set({ spaces: 3 }).where(eq(spots.id, spot.id));
    expect(await free(spot, hours("08:00", "12:00"))).toBe(2);
  });

  test("a transaction goes on after an error", async () => {
    const spot = await addSpot(context);
    await take(spot, hours("08:00", "12:00"));
    await context.db.transaction(async (tx) => {
      await expect(take(spot, hours("08:00", "12:00"), tx)).rejects.toMatchObject(unavailable);
      await take(spot, hours("12:00", "13:00"), tx);
    });
    expect(await free(spot, hours("12:00", "13:00"))).toBe(0);
  });

  test.each([3, 25])("of 40 simultaneous claims on %i spaces, as many succeed", async (spaces) => {
    const spot = await addSpot(context, { spaces });
    const claims = await Promise.allSettled(
      Array.from({ length: 40 }, () => take(spot, hours("08:00", "12:00"))),
    );
    expect(claims.map((claim) => claim.reason?.code).filter(Boolean)).toEqual(
      Array(40 - spaces).fill("spot_unavailable"),
    );
  });

  test("only occupancy that is long over is erased", async () => {
    const spot = await addSpot(context);
    await take(spot, hours("08:00", "12:00", "2027-03-01"));
    const recent = await take(spot, hours("08:00", "12:00", "2027-04-19"));
    await erasePastOccupancy(context);
    expect(await context.db.select().from(occupancies).where(eq(occupancies.spotId, spot.id))).toEqual([
      {
        id: expect.any(String),
        bookingId: recent,
        source: null,
        calendarId: null,
        overstayId: null,
        spotId: spot.id,
        kind: "booking",
        during: hours("08:00", "12:00", "2027-04-19"),
      },
    ]);
  });
});
