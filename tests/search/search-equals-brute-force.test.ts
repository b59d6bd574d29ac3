import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { isAppError } from "@/lib/core/app-error";
import { addDays, daysBetween } from "@/lib/core/brussels-time";
import { fromDecimal } from "@/lib/core/money";
import { parseStay } from "@/lib/core/parse-stay";
import { daysOf, periodOf, startOfQuarter, stayOn, stayQuery, wholeDays } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { quoteSpot } from "@/lib/search/get-spot";
import { getSpotCalendar } from "@/lib/search/get-spot-calendar";
import { searchSpots } from "@/lib/search/search-spots";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";
import { plainPrice } from "../support/plain-price";
import { addSpot } from "../support/spots";
import { anyMonthly, anyPattern, anyStay, timeOfQuarter } from "../support/stays";
import { takeSpace } from "../support/take-space";
import { bruteForceSearch, schedules } from "./brute-force";
import { allPages } from "./support";

// The stays start today and run across the end of summer time.
const now = new Date("2027-10-26T08:05Z");
const stays = anyStay("2027-10-26", { spreadDays: 8, maxDays: 9 });
const near = (middle, step, steps) =>
  fc.integer({ min: -steps, max: steps }).map((count) => Number((middle + count * step).toFixed(4)));

// A coarse grid and few prices, so that ties in distance and in price are common.
const anySpot = fc.record({
  latitude: near(50.8362, 0.004, 3),
  longitude: near(4.3368, 0.006, 3),
  status: fc.constantFrom(...Array(8).fill("published"), "paused", "draft"),
  type: fc.constantFrom("driveway", "garage", "carport", "lot"),
  features: fc.subarray(["covered", "charger", "gated"]),
  maxLengthCm: fc.constantFrom(null, 500, 650),
  maxWidthCm: fc.constantFrom(null, 200, 250),
  maxHeightCm: fc.constantFrom(null, 180, 200, 250),
  description: fc.constantFrom(null, "quiet", "quiet courtyard", "wide"),
  spaces: fc.constantFrom(1, 1, 2, 4),
  dayPrice: fc.constantFrom(200, 800, 1200),
  hourPrice: fc.constantFrom(null, 150, 250),
  weekendPrice: fc.constantFrom(null, 500),
  weekPrice: fc.constantFrom(null, 4000),
  noticeMinutes: fc.constantFrom(0, 0, 0, 120, 1440),
  openingHours: fc.constantFrom("", "", ...Object.keys(schedules)),
  claims: fc.array(
    fc.record({
      kind: fc.constantFrom(...Array(6).fill("booking"), "closure"),
      during: anyStay("2027-10-25", { spreadDays: 12, maxDays: 2 }).map(periodOf),
    }),
    { maxLength: 5 },
  ),
});

const anyQuery = fc.record({
  centre: fc.oneof(
    fc.record({ latitude: near(50.836, 0.0001, 150), longitude: near(4.337, 0.0001, 200) }),
    fc.constant({ latitude: 50.836, longitude: 4.337 }),
  ),
  radiusKm: fc.constantFrom(0.3, 1, 1.5, 3),
  stay: stays.filter((stay) => !stay.start_time || periodOf(stay).start >= new Date("2027-10-26T08:00Z")),
  limit: fc.constantFrom(3, 10, 50),
});

const sometimes = (value) => fc.oneof(fc.constant(undefined), fc.constant(undefined), value);

const anyFilteredQuery = fc
  .tuple(
    anyQuery,
    fc.constantFrom("distance", "price"),
    fc.record({
      type: sometimes(fc.subarray(["driveway", "garage", "carport"], { minLength: 1 })),
      features: sometimes(fc.subarray(["covered", "charger"], { minLength: 1 })),
      vehicle_length_cm: sometimes(fc.constantFrom(500, 501)),
      vehicle_width_cm: sometimes(fc.constantFrom(200, 201)),
      vehicle_height_cm: sometimes(fc.constantFrom(180, 200, 201)),
      max_total: fc.option(fc.constantFrom(2, 3, 5, 8, 12, 16, 24, 40, 48), { nil: undefined, freq: 2 }),
      keywords: sometimes(fc.constantFrom("quiet", "courtyard")),
    }),
  )
  .map(([query, sort, filters]) => ({ ...query, sort, filters }));

const anyRecurringQuery = fc
  .tuple(
    anyQuery,
    fc.oneof(
      anyPattern("2027-10-27", { spreadDays: 8, maxWeeks: 6 }),
      anyMonthly("2027-10-27", { spreadDays: 8 }),
    ),
    fc.constantFrom("distance", "price"),
    sometimes(fc.constantFrom(20, 50, 90, 150)),
  )
  .map(([query, request, sort, max_total]) => ({
    ...query,
    stay: parseStay(request, now),
    sort,
    filters: { max_total },
  }));

/** Drawn apart from the spots: a month price, event days, and for some a booking beyond any first month. */
const anyExtras = fc.record({
  monthPrice: fc.constantFrom(null, 4000, 15_000),
  datePrices: fc.constantFrom(
    null,
    null,
    [{ from: "2027-10-30", to: "2027-11-02", price: 100 }],
    [{ from: "2027-10-28", to: "2027-10-28", price: 2500 }],
  ),
  later: fc.array(anyStay("2027-12-06", { spreadDays: 6, maxDays: 2 }).map(periodOf), { maxLength: 1 }),
});

const isAnyHourFree = (spots, query) =>
  Array.from({ length: 93 }, (_, quarter) => quarter).some((quarter) => {
    const stay = { ...query.stay, start_time: timeOfQuarter(quarter), end_time: timeOfQuarter(quarter + 4) };
    return (
      periodOf(stay).start >= startOfQuarter(now) &&
      bruteForceSearch(spots, { ...query, stay, now }).spots.length > 0
    );
  });

const inputOf = ({ centre, radiusKm, stay, limit, sort, filters }) => ({
  destination: `${centre.latitude}, ${centre.longitude}`,
  radius_km: radiusKm,
  limit,
  sort,
  ...stayQuery(stay),
  ...filters,
});

describe.each(engines)("on %s", (engine) => {
  const context = suiteContext({ engine });
  const world = [];

  async function occupy(spotId, { kind, during }) {
    if (kind === "closure") await context.db.insert(occupancies).values({ spotId, kind, during });
    else await takeSpace(context.db, { spotId, during });
  }

  beforeAll(async () => {
    const sampling = { seed: 7, numRuns: 120, unbiased: true };
    const extras = fc.sample(anyExtras, sampling);
    for (const [index, { claims, ...draft }] of fc.sample(anySpot, sampling).entries()) {
      const { later, ...prices } = extras[index];
      const stored = await addSpot(context, { ...draft, ...prices });
      const spot = { ...stored, openingHours: draft.openingHours, occupancies: [] };
      for (const claim of [...claims, ...later.map((during) => ({ kind: "booking", during }))]) {
        try {
          await occupy(spot.id, claim);
          spot.occupancies.push(claim);
        } catch (error) {
          if (!isAppError(error, "spot_unavailable")) throw error;
        }
      }
      world.push(spot);
    }
  });

  async function searchAllPages(query) {
    const input = inputOf(query);
    const pages = await allPages((cursor) => searchSpots(context, { ...input, cursor }));
    return {
      moreWithHours: pages[0].more_with_hours,
      spots: pages
        .flatMap((page) => page.spots)
        .map((spot) => ({
          id: spot.id,
          metres: spot.distance_m,
          total: fromDecimal(spot.price.total),
          free: spot.available_spaces,
        })),
    };
  }

  test.each([
    ["any search", anyQuery],
    ["any filtered and sorted search", anyFilteredQuery],
  ])("the pages of %s equal brute force, in order, price and free spaces", async (_name, queries) => {
    context.clock.set(now);
    let compared = 0;
    await fc.assert(
      fc.asyncProperty(queries, async (query) => {
        const expected = bruteForceSearch(world, { ...query, now });
        const { spots, moreWithHours } = await searchAllPages(query);
        expect(spots).toEqual(expected.spots);
        const isFiltered = Object.values(query.filters ?? {}).some(Boolean);
        if (expected.openInPart.length === 0) expect(moreWithHours).toBe(false);
        else if (spots.length > 0 && !isFiltered) expect(moreWithHours).toBe(true);
        else if (query.stay.from === query.stay.to && !query.filters?.max_total)
          expect(moreWithHours).toBe(isAnyHourFree(moreWithHours ? world : expected.openInPart, query));
        compared += expected.spots.length;
      }),
      { seed: 8, numRuns: 120, unbiased: true },
    );
    expect(compared).toBeGreaterThan(queries === anyQuery ? 1000 : 400);
  });

  test("the pages of a search for a pattern or a month equal brute force, and so do the spots that lack a few days", async () => {
    context.clock.set(now);
    const seen = { patterns: 0, months: 0, nearlyFree: 0 };
    for (const query of fc.sample(anyRecurringQuery, { seed: 11, numRuns: 50, unbiased: true })) {
      const { stay } = query;
      const expected = bruteForceSearch(world, { ...query, now }).spots;
      expect((await searchAllPages(query)).spots).toEqual(expected);
      seen[stay.monthly ? "months" : "patterns"] += expected.length;
      if (stay.monthly || expected.length > query.limit) continue;

      const days = daysOf(stay);
      const freeOn = days.map((day) =>
        bruteForceSearch(world, { ...query, filters: {}, stay: stayOn(stay, day), now }),
      );
      const lackedBy = (id) => days.filter((_, index) => !freeOn[index].spots.some((spot) => spot.id === id));
      const { nearly_free = [] } = await searchSpots(context, inputOf(query));
      for (const { unavailable_days, spot } of nearly_free) {
        expect(unavailable_days).toEqual(lackedBy(spot.id));
        const rest = Object.fromEntries(new URL(spot.url).searchParams);
        const { total } = plainPrice(
          world.find(({ id }) => id === spot.id),
          { ...stay, except: unavailable_days },
        );
        const quote = await quoteSpot(context, { ...rest, spot_id: spot.id });
        expect([quote.available, fromDecimal(quote.price.total), fromDecimal(spot.price.total)]).toEqual([
          true,
          total,
          total,
        ]);
        const whole = await quoteSpot(context, { ...stayQuery(stay), spot_id: spot.id });
        expect(whole).toMatchObject({ available: false, unavailable_days, rest: { price: quote.price } });
      }
      const few = Math.max(1, Math.floor(days.length / 5));
      const lackingFew = world.filter(
        ({ id }) => lackedBy(id).length > 0 && lackedBy(id).length <= few && days.length > 1,
      );
      const alwaysOpen = lackingFew.filter(({ openingHours }) => openingHours === "");
      if (!query.filters.max_total)
        expect(nearly_free.length).toBeGreaterThanOrEqual(Math.min(6, alwaysOpen.length));
      seen.nearlyFree += nearly_free.length;
    }
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
  });

  test("when nothing is free, each alternative is the nearest that works, and its link finds it", async () => {
    context.clock.set(now);
    const seen = { further: 0, other_days: 0, without_filters: 0 };
    const nearestOf = (query) => bruteForceSearch(world, { ...query, sort: "distance", now }).spots[0]?.id;
    const queries = fc.sample(anyFilteredQuery, { seed: 10, numRuns: 120, unbiased: true });
    for (const query of queries.filter((query) => !nearestOf(query)).slice(0, 25)) {
      const { alternatives } = await searchSpots(context, inputOf(query));
      const { further, other_days, without_filters } = alternatives;
      expect(further?.spot.id).toBe(nearestOf({ ...query, radiusKm: 100 }));
      const { type, features, max_total, keywords, ...vehicle } = query.filters;
      expect(without_filters?.spot.id).toBe(nearestOf({ ...query, filters: vehicle }));
      for (const other of other_days) {
        const shift = daysBetween(query.stay.from, other.from);
        for (let days = shift; days !== 0; days -= Math.sign(shift)) {
          const stay = {
            ...query.stay,
            from: addDays(query.stay.from, days),
            to: addDays(query.stay.to, days),
          };
          expect(nearestOf({ ...query, stay })).toBe(days === shift ? other.spot.id : undefined);
        }
      }
      for (const [kind, offers] of Object.entries(alternatives)) {
        for (const { url, spot } of [offers ?? []].flat()) {
          const followed = await searchSpots(context, {
            ...Object.fromEntries(new URL(url).searchParams),
            limit: 50,
          });
          expect(followed.spots).toContainEqual(spot);
          if (kind in seen) seen[kind]++;
        }
      }
    }
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(3);
  });

  test("a spot's calendar agrees with brute force on whole days and on every hour", async () => {
    context.clock.set(now);
    const seen = new Set();
    for (const spot of world.filter(({ status }) => status === "published").slice(0, 12)) {
      const isFree = (stay) =>
        bruteForceSearch([spot], { centre: spot, radiusKm: 1, stay, now }).spots.length > 0;
      const { days } = await getSpotCalendar(context, { spot_id: spot.id });
      expect([days[0].day, days.at(-1).day]).toEqual(["2027-10-26", "2028-04-13"]);
      for (const { day, status, hours } of days.slice(0, 7)) {
        expect(status === "free").toBe(isFree(wholeDays(day)));
        expect(status === "unavailable").toBe(hours.length === 0);
        seen.add(status);
        for (let quarter = day === "2027-10-26" ? 40 : 12; quarter <= 92; quarter++) {
          const [start_time, end_time] = [timeOfQuarter(quarter), timeOfQuarter(quarter + 4)];
          const listed = hours.some(({ start, end }) => start <= start_time && end_time <= end);
          expect(listed).toBe(isFree({ from: day, to: day, start_time, end_time }));
        }
      }
    }
    expect(seen.size).toBe(3);
  });

  test("a spot's own page agrees with search", async () => {
    context.clock.set(now);
    const published = world.filter(({ status }) => status === "published");
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...published), anyQuery, async (spot, { stay }) => {
        const [expected] = bruteForceSearch([spot], { centre: spot, radiusKm: 1, stay, now }).spots;
        const quote = await quoteSpot(context, { spot_id: spot.id, ...stay });
        expect(quote.available_spaces).toBe(expected?.free ?? 0);
        expect(fromDecimal(quote.price.total)).toBe(plainPrice(spot, stay).total);
      }),
      { seed: 9, numRuns: 150, unbiased: true },
    );
  });
});
