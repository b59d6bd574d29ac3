import { describe, expect, onTestFinished, test } from "vitest";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { isNearLowEmissionZone } from "@/lib/listings/low-emission-zones";
import { getSpotCalendar } from "@/lib/search/get-spot-calendar";
import { listSpots, spotListSchema } from "@/lib/search/list-spots";
import { searchResultSchema } from "@/lib/search/search-result";
import { searchSpots } from "@/lib/search/search-spots";
import { hasOpenData, openDataFile, readRows } from "../places/open-data";
import { suiteContext } from "../support/context";
import { addSpot } from "../support/spots";
import { addRow, allPages, idsOf, searchAt } from "./support";

const context = suiteContext();
const close = (spotId, from, to) =>
  context.db.insert(occupancies).values({ spotId, kind: "closure", during: periodOf(wholeDays(from, to)) });

test("filters are read as people write them, shown as understood, and kept in the link", async () => {
  const mons = { latitude: 50.45, longitude: 3.95 };
  const { id } = await addSpot(context, { ...mons, features: ["covered", "lit"], maxHeightCm: 190 });
  const result = await searchAt(context, mons, {
    type: ["Garage, carport", "garage"],
    features: "lit,covered,",
    vehicle_height_cm: "190",
    max_total: "€ 12,5",
    sort: "price",
  });
  expect(searchResultSchema.parse(result)).toEqual(result);
  expect(result).toMatchObject({
    filters: { type: ["garage", "carport"], features: ["lit", "covered"], max_total: "12.50" },
    cheapest_of_nearest: null,
    spots: [{ id }],
  });
  expect(await searchAt(context, mons, Object.fromEntries(new URL(result.more_url).searchParams))).toEqual(
    result,
  );
  expect(result.spots[0].url).toContain(
    "features=lit%2Ccovered&vehicle_height_cm=190&max_total=12.50&sort=price",
  );
});

test.each([
  [{ type: "garage,boat" }, "one_of"],
  [{ features: "pool" }, "one_of"],
  [{ vehicle_height_cm: "1,90" }, "vehicle_height"],
  [{ vehicle_length_cm: "6.5" }, "vehicle_length"],
  [{ vehicle_width_cm: 2350 }, "vehicle_width"],
  [{ max_total: "0" }, "max_total"],
  [{ max_total: "cheap" }, "max_total"],
  [{ sort: "rating" }, "one_of"],
  [{ cursor: "10-1200-abc", sort: "price" }, "cursor"],
  [{ keywords: "k1 k2 k3 k4 k5 k6 k7 k8 k9 k10 k11" }, "keywords"],
])("%j is refused as %s", async (input, reason) => {
  await expect(searchAt(context, { latitude: 50.85, longitude: 4.35 }, input)).rejects.toMatchObject({
    code: "invalid_input",
    reason,
    details: { field: Object.keys(input)[0] },
  });
});

test("sorting by price and a highest total both reach the cheapest spot, though it is the furthest", async () => {
  const arlon = { latitude: 49.68, longitude: 5.81 };
  const row = await addRow(context, { prefix: "a", ...arlon, count: 520 }, (index) => ({
    dayPrice: 2000 - index,
    hourPrice: 100,
  }));
  const search = (more) => searchAt(context, arlon, { radius_km: 10, limit: 50, ...more });
  const pages = await allPages((cursor) => search({ sort: "price", cursor }));
  expect(pages[0].cheapest_of_nearest).toBe(null);
  expect(pages.flatMap(idsOf)).toEqual(row.toReversed());
  const dayAndAnHour = { to: "2027-04-23", start_time: "09:00", end_time: "10:00" };
  expect(idsOf(await search({ ...dayAndAnHour, max_total: "15.82" }))).toEqual([row[519], row[518]]);
});

test("a note on the destination is still there after following the search's link", async () => {
  const asked = { destination: "Xqzzyvwkstraat 12, Hasselt", from: "tomorrow", sort: "price" };
  const result = await searchSpots(context, asked);
  expect(result).toMatchObject({
    destination_note: expect.any(String),
    destination_query: asked.destination,
  });
  const followed = await searchSpots(context, Object.fromEntries(new URL(result.more_url).searchParams));
  expect(followed.destination_note).toBe(result.destination_note);
});

test("other days are the nearest on each side, the closer first, and never in the past", async () => {
  const ostend = { latitude: 51.22, longitude: 2.92 };
  const { id } = await addSpot(context, ostend);
  await close(id, "2027-04-22", "2027-04-25");
  const otherDays = async () =>
    (await searchAt(context, ostend)).alternatives.other_days.map(({ from }) => from);
  expect(await otherDays()).toEqual(["2027-04-21", "2027-04-26"]);
  await close(id, "2027-04-20", "2027-04-21");
  expect(await otherDays()).toEqual(["2027-04-26"]);
});

test("just after midnight, two days from yesterday are not offered as one", async () => {
  const now = context.clock.now();
  onTestFinished(() => context.clock.set(now));
  context.clock.set(new Date("2027-04-20T22:30Z"));
  const chimay = { latitude: 50.05, longitude: 4.32 };
  const { id } = await addSpot(context, chimay);
  await close(id, "2027-04-22", "2027-04-22");
  const { alternatives } = await searchAt(context, chimay, { from: "2027-04-21", to: "2027-04-22" });
  expect(alternatives.other_days).toMatchObject([{ from: "2027-04-23", days: 2 }]);
});

test("the list pages through every published spot, or those around a place, free or not", async () => {
  const eupen = { latitude: 50.63, longitude: 6.03 };
  const row = await addRow(context, { prefix: "e", ...eupen, count: 25 });
  await close(row[0], "2027-04-20", "2027-12-31");
  const near = await allPages((cursor) =>
    listSpots(context, { destination: "50.63, 6.03", limit: 7, cursor }),
  );
  expect(spotListSchema.parse(near[0])).toEqual(near[0]);
  expect(near.flatMap(idsOf)).toEqual(row);
  const all = await allPages((cursor) => listSpots(context, { limit: 200, cursor }));
  const { rows } = await context.pool.query("select id from spots where status = 'published' order by id");
  expect(all.flatMap(idsOf)).toEqual(rows.map(({ id }) => id));
});

test("the calendar honours hours, notice and closures", async () => {
  const { id } = await addSpot(context, {
    openingHours: "Mo-Fr 00:00-24:00; Sa 08:00-12:00",
    noticeMinutes: 1440,
  });
  await close(id, "2027-04-23");
  expect((await getSpotCalendar(context, { spot_id: id })).days.slice(0, 6)).toEqual([
    { day: "2027-04-20", status: "unavailable", hours: [] },
    { day: "2027-04-21", status: "partly", hours: [{ start: "10:15", end: "24:00" }] },
    { day: "2027-04-22", status: "free", hours: [{ start: "00:00", end: "24:00" }] },
    { day: "2027-04-23", status: "unavailable", hours: [] },
    { day: "2027-04-24", status: "partly", hours: [{ start: "08:00", end: "12:00" }] },
    { day: "2027-04-25", status: "unavailable", hours: [] },
  ]);
});

test.each([
  ["Uccle", "1180", 50.8, 4.34, true],
  ["Zaventem", "1930", 50.88, 4.47, false],
  ["Antwerpen-Centraal", "2018", 51.217, 4.421, true],
  ["Linkeroever", "2050", 51.222, 4.385, true],
  ["Wilrijk", "2610", 51.17, 4.395, false],
  ["the Korenmarkt", "9000", 51.055, 3.722, true],
  ["Gent-Sint-Pieters", "9000", 51.036, 3.711, false],
  ["the Brugse Poort", "9000", 51.0607, 3.7047, true],
  ["Rooigem", "9000", 51.06, 3.694, true],
  ["Gent-Dampoort, just outside", "9040", 51.056, 3.742, true],
  ["Mariakerke", "9030", 51.073, 3.678, false],
  ["the west of Linkeroever", "2050", 51.218, 4.362, true],
  ["the Sportpaleis, just outside", "2170", 51.231, 4.441, true],
  ["Deurne", "2100", 51.218, 4.463, false],
  ["Uccle under a wrong postcode", "1630", 50.8, 4.34, true],
  ["Kraainem, beside Stockel", "1950", 50.845, 4.473, true],
])(
  "%s is near a low-emission zone or not, unless its owner says that it is",
  (_, postcode, latitude, longitude, inZone) => {
    const spot = { postcode, latitude, longitude };
    expect(isNearLowEmissionZone({ ...spot, features: [] })).toBe(inZone);
    expect(isNearLowEmissionZone({ ...spot, features: ["low_emission_zone"] })).toBe(true);
  },
);

test.skipIf(!hasOpenData)("every street of the Brussels region is in its zone, whatever the postcode", () => {
  const missed = readRows(openDataFile("osm/brussels-streets-2013.csv")).filter(
    ({ lat, lng }) => !isNearLowEmissionZone({ latitude: +lat, longitude: +lng, postcode: "", features: [] }),
  );
  expect(missed).toEqual([]);
});

describe("a covered spot for a van, when nothing is free", () => {
  const van = { features: "covered", vehicle_height_cm: 250 };
  const office = { features: ["covered"], openingHours: "Mo-Fr 10:00-16:00" };
  const follow = ({ url }) => searchSpots(context, Object.fromEntries(new URL(url).searchParams));

  test("hours are offered only where they find a spot with her filters, if need be with a wider radius", async () => {
    const [here, there] = [
      { latitude: 49.6, longitude: 5.6 },
      { latitude: 49.64, longitude: 5.6 },
    ];
    await addSpot(context, { ...here, ...office, maxHeightCm: 200 });
    const high = await addSpot(context, { ...there, ...office });
    const { more_with_hours, alternatives } = await searchAt(context, here, van);
    expect([more_with_hours, alternatives.other_hours]).toEqual([false, null]);
    const hours = { start_time: "10:00", end_time: "16:00" };
    expect(alternatives.combined).toMatchObject([{ radius_km: 5, ...hours, without_filters: false }]);
    expect(idsOf(await follow(alternatives.combined[0]))).toEqual([high.id]);

    expect(await searchAt(context, there, van)).toMatchObject({
      more_with_hours: true,
      alternatives: { other_hours: { ...hours, spot: { id: high.id } }, combined: [] },
    });
    expect((await searchAt(context, there, { ...van, to: "2027-04-23" })).more_with_hours).toBe(false);
    await close(high.id, "2027-04-22", "2027-04-22");
    expect((await searchAt(context, there, van)).more_with_hours).toBe(false);
  });

  test("other days come with the wider radius that they need", async () => {
    const here = { latitude: 50.0, longitude: 5.7 };
    const { id } = await addSpot(context, { ...here, latitude: 50.04, features: ["covered"] });
    await close(id, "2027-04-20", "2027-04-22");
    const { combined } = (await searchAt(context, here, van)).alternatives;
    expect(combined).toContainEqual(
      expect.objectContaining({ radius_km: 5, from: "2027-04-23", start_time: null }),
    );
    for (const way of combined) expect((await follow(way)).spots[0]).toEqual(way.spot);
  });

  test("one filter is offered to go, but never the van's height", async () => {
    const here = { latitude: 50.3, longitude: 5.2 };
    await addSpot(context, { ...here, features: ["covered"], maxHeightCm: 200 });
    const { id } = await addSpot(context, { ...here, latitude: 50.301, features: ["lit"] });
    const { fewer_filters } = (await searchAt(context, here, { ...van, type: "garage" })).alternatives;
    expect(fewer_filters).toMatchObject([{ without: "covered", spot: { id } }]);
    expect((await follow(fewer_filters[0])).filters).toMatchObject({
      features: [],
      type: ["garage"],
      vehicle_height_cm: 250,
    });
  });

  test("as a last resort the filters go and the radius widens", async () => {
    const here = { latitude: 50.3, longitude: 6.1 };
    const { id } = await addSpot(context, { ...here, latitude: 50.34 });
    const { combined } = (await searchAt(context, here, { keywords: "helipad" })).alternatives;
    expect(combined).toMatchObject([{ radius_km: 5, without_filters: true, spot: { id } }]);
  });
});
