import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { takeSpace } from "@/lib/availability/occupy-space";
import { occupancies } from "@/lib/availability/tables";
import { fromDecimal } from "@/lib/core/money";
import { isRefusal } from "@/lib/core/refusal";
import { periodOf } from "@/lib/core/stay";
import { quoteSpot } from "@/lib/search/get-spot";
import { searchSpots } from "@/lib/search/search-spots";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";
import { plainPrice } from "../support/plain-price";
import { addSpot } from "../support/spots";
import { anyStay } from "../support/stays";
import { bruteForceSearch, schedules } from "./brute-force";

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

describe.each(engines)("on %s", (engine) => {
  const context = suiteContext({ engine });
  const world = [];

  async function occupy(spotId, { kind, during }) {
    if (kind === "closure") await context.db.insert(occupancies).values({ spotId, kind, during });
    else await takeSpace(context.db, { id: randomUUID(), spotId, during });
  }

  beforeAll(async () => {
    for (const { claims, ...draft } of fc.sample(anySpot, { seed: 7, numRuns: 120, unbiased: true })) {
      const spot = { ...(await addSpot(context, draft)), openingHours: draft.openingHours, occupancies: [] };
      for (const claim of claims) {
        try {
          await occupy(spot.id, claim);
          spot.occupancies.push(claim);
        } catch (error) {
          if (!isRefusal(error, "spot_unavailable")) throw error;
        }
      }
      world.push(spot);
    }
  });

  async function searchAllPages({ centre, radiusKm, stay, limit }) {
    const input = {
      destination: `${centre.latitude}, ${centre.longitude}`,
      radius_km: radiusKm,
      limit,
      ...stay,
    };
    const pages = [await searchSpots(context, input)];
    while (pages.at(-1).next_cursor)
      pages.push(await searchSpots(context, { ...input, cursor: pages.at(-1).next_cursor }));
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

  test("the pages of any search equal brute force, in order, price and free spaces", async () => {
    context.clock.set(now);
    let compared = 0;
    await fc.assert(
      fc.asyncProperty(anyQuery, async (query) => {
        const expected = bruteForceSearch(world, { ...query, now });
        expect(await searchAllPages(query)).toEqual(expected);
        compared += expected.spots.length;
      }),
      { seed: 8, numRuns: 120, unbiased: true },
    );
    expect(compared).toBeGreaterThan(1000);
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
