import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { distanceM } from "@/lib/core/geo";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { directionOf, layOutPlot, overlap, pinWidthFor } from "@/widget/plot-layout";
import { questionOf, singleDays } from "@/widget/question";
import { searchWith } from "../support/mcp-clients";
import { releasedInput, releasedResult } from "../support/released-widget";
import { addSpot } from "../support/spots";
import { connect, routeContext, thursday } from "./route";

describe("the widget of 0.1.1", () => {
  const context = routeContext();
  const search = async (input) => searchWith(await connect(), { ...thursday, language: "fr", ...input });
  const read = async (input) => releasedResult.parse((await search(input)).structuredContent);

  beforeAll(async () => {
    await addSpot(context, { name: "Near", features: ["charger"] });
    await addSpot(context, { name: "Far", features: ["covered"], latitude: 50.88 });
    const { id } = await addSpot(context, { name: "Closed", features: ["covered"] });
    await context.db
      .insert(occupancies)
      .values({ spotId: id, kind: "closure", during: periodOf(wholeDays(thursday.from)) });
  });

  test("finds all that it reads in a filtered result, and its language in the link", async () => {
    const hours = { start_time: "18:00", end_time: "24:00" };
    const result = await read({ features: ["charger"], vehicle_height_cm: 290, sort: "price", ...hours });
    expect(result.spots).toMatchObject([{ name: "Near" }]);
    expect(new URL(result.more_url).pathname.split("/")[1]).toBe("fr");
    expect(await read(releasedInput(result, "fr"))).toMatchObject({
      destination: result.destination,
      ...hours,
    });
  });

  test("finds its two kinds of alternative in an empty result", async () => {
    const { alternatives } = await read({ features: ["covered"] });
    expect(alternatives.further.spot.name).toBe("Far");
    expect(alternatives.other_days[0].spot.name).toBe("Closed");
  });

  test("finds the sentence of a refusal after its code, in the first text", async () => {
    const { content, structuredContent } = await search({ vehicle_length_cm: 6, colour: "red" });
    expect(structuredContent).toBeUndefined();
    expect(content[0].text).toMatch(/^[a-z_]+: .*longueur/);
  });
});

describe("the plot", () => {
  const destination = { latitude: 50.8357, longitude: 4.3365 };
  const at = (north, east) => ({
    latitude: destination.latitude + north,
    longitude: destination.longitude + east,
  });

  test("keeps each dot at its distance, and ten pins apart and in view on the smallest phone", () => {
    const step = fc.integer({ min: -9, max: 9 });
    const spread = fc.constantFrom(0, 0.0001, 0.001, 0.07);
    const steps = fc.array(fc.tuple(step, step), { minLength: 1, maxLength: 10, size: "max" });
    const plot = { width: 288, height: 320 };
    fc.assert(
      fc.property(steps, spread, (offsets, degrees) => {
        const pinWidth = pinWidthFor("120,00 €");
        const spots = offsets.map(([north, east]) => ({ ...at(north * degrees, east * degrees), pinWidth }));
        const { rings, pins } = layOutPlot(destination, spots, plot);
        const outer = rings.at(-1);
        for (const { spot, dot, box } of pins) {
          const radius = Math.hypot(dot.x, dot.y);
          expect((radius / outer.radius) * outer.metres).toBeCloseTo(distanceM(spot, destination), 3);
          expect(radius).toBeLessThanOrEqual(outer.radius);
          expect(Math.abs(box.x) + box.width / 2).toBeLessThanOrEqual(plot.width / 2);
          expect(Math.abs(box.y) + box.height / 2).toBeLessThanOrEqual(plot.height / 2);
          expect(pins.filter((other) => overlap(box, other.box))).toHaveLength(1);
        }
      }),
      { seed: 14, numRuns: 100 },
    );
  });

  test.each([
    ["n", 1, 0],
    ["ne", 1, 1],
    ["e", 0, 1],
    ["s", -1, 0],
    ["sw", -1, -1],
    ["w", 0, -1],
  ])("draws and names %s alike, with north up", (direction, north, east) => {
    const spot = { ...at(north / 100, east / 63), pinWidth: 80 };
    const [{ dot }] = layOutPlot(destination, [spot], { width: 400, height: 400 }).pins;
    expect(directionOf(spot, destination)).toBe(direction);
    expect([dot.x, -dot.y].map((pixels) => Math.sign(Math.round(pixels / 10)) + 0)).toEqual([east, north]);
  });
});

test("a stay of two days can become either day with its hours, but one night or three days cannot", () => {
  const [from, to] = ["2027-04-22", "2027-04-23"];
  const hours = { start_time: "09:00", end_time: "17:00" };
  expect(singleDays({ ...wholeDays(from, to), days: 2 })).toEqual([wholeDays(from), wholeDays(to)]);
  expect(singleDays({ from, to, ...hours, days: 2 })).toEqual([
    { from, to: from, ...hours },
    { from: to, to, ...hours },
  ]);
  expect(singleDays({ from, to, start_time: "19:00", end_time: "01:00", days: 2 })).toEqual([]);
  expect(singleDays({ ...wholeDays(from, "2027-04-24"), days: 3 })).toEqual([]);
});

test("a chip on a stay from now asks for now again, and not for the quarter hour that has passed", () => {
  const result = { from: "2027-04-20", to: "2027-04-20", start_time: "10:00", end_time: "18:00" };
  expect(questionOf(result, { start_time: "now" }).start_time).toBe("now");
  expect(questionOf(result, { start_time: "10h" }).start_time).toBe("10:00");
});
