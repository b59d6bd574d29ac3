import { expect, test } from "vitest";
import { distanceM } from "@/lib/core/geo";
import { getSpot } from "@/lib/search/get-spot";
import { searchResultSchema } from "@/lib/search/search-result";
import { suiteContext } from "../support/context";
import { addSpot } from "../support/spots";
import { searchAt } from "./support";

const context = suiteContext();

test("of two spots at one point the cheaper is first, and paging neither repeats nor skips", async () => {
  const ghent = { latitude: 51.05, longitude: 3.72 };
  await addSpot(context, { ...ghent, id: "aaaaaa", dayPrice: 800 });
  await addSpot(context, { ...ghent, id: "bbbbbb", dayPrice: 500 });
  const first = await searchAt(context, ghent, { limit: "1" });
  const second = await searchAt(context, ghent, { limit: "1", cursor: first.next_cursor });
  expect([...first.spots, ...second.spots].map(({ price }) => price.total)).toEqual(["5.00", "8.00"]);
  expect(second.next_cursor).toBeNull();
});

test("links carry the language and the stay, or no language when none was given", async () => {
  const liege = { latitude: 50.63, longitude: 5.57 };
  await addSpot(context, { ...liege, id: "k7m2p9" });
  const french = await searchAt(context, liege, {
    language: "fr-BE",
    start_time: "12:00",
    end_time: "18:00",
  });
  expect(searchResultSchema.parse(french)).toEqual(french);
  expect(french.spots[0].url).toBe(
    "https://oprit.test/fr/spots/garage-pres-du-midi-k7m2p9?from=2027-04-22&to=2027-04-22&start_time=12%3A00&end_time=18%3A00",
  );
  const unspecified = await searchAt(context, liege, { language: "", radius_km: "2,5" });
  expect(unspecified).toMatchObject({ language: "en", radius_km: 2.5 });
  expect(unspecified.spots[0].url).toMatch(/^https:\/\/oprit.test\/spots\//);
  expect(unspecified.more_url).toMatch(/^https:\/\/oprit.test\/search\?.*radius_km=2.5/);
});

test("nothing private is in a result, and distance is measured from the public point", async () => {
  const spot = await addSpot(context, {
    latitude: 51.21049,
    longitude: 4.42149,
    ownerEmail: "marker@example.com",
    reference: "marker-reference",
    houseNumber: "marker-number",
    directions: "marker-directions",
    accessCode: "marker-code",
  });
  const result = await searchAt(context, { latitude: 51.21, longitude: 4.421 });
  expect(result.spots).toMatchObject([{ latitude: 51.21, longitude: 4.421, distance_m: 0 }]);
  const answers = JSON.stringify([result, await getSpot(context, { spot_id: spot.id, from: "tomorrow" })]);
  expect(answers).not.toMatch(new RegExp(`marker|21049|42149|${spot.ownerId}`));
});

test.each([
  [{ radius_km: 0 }, "invalid_radius"],
  [{ radius_km: "100.1" }, "invalid_radius"],
  [{ radius_km: "far" }, "invalid_radius"],
  [{ radius_km: true }, "invalid_radius"],
  [{ limit: 51 }, "invalid_input"],
  [{ language: "es" }, "invalid_input"],
  [{ cursor: "page two" }, "invalid_input"],
])("%j is %s", async (input, code) => {
  await expect(searchAt(context, { latitude: 50.85, longitude: 4.35 }, input)).rejects.toMatchObject({
    code,
    details: { field: Object.keys(input)[0] },
  });
});

test("a spot that is not published is not found", async () => {
  const { id } = await addSpot(context, { status: "paused" });
  for (const spot_id of [id, "nothing", "a\0b"]) {
    await expect(getSpot(context, { spot_id })).rejects.toMatchObject({ code: "not_found" });
  }
});

test("a wider radius reaches a spot whose distance was rounded down to whole kilometres", async () => {
  const spot = await addSpot(context, { latitude: 49.7, longitude: 5.8 });
  const metresPerDegree = distanceM(spot, { ...spot, latitude: 49.736 }) / 0.036;
  const centre = { latitude: (49.7 + 4000.3 / metresPerDegree).toFixed(7), longitude: 5.8 };
  const { further } = (await searchAt(context, centre)).alternatives;
  expect(further).toMatchObject({ radius_km: 5, spot: { id: spot.id, distance_m: 4000 } });
});
