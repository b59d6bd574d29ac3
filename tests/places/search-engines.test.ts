import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { languages } from "@/lib/core/language";
import { builtInPlaces } from "@/lib/places/built-in/built-in-places";
import { placeIndex } from "@/lib/places/find-candidates";
import { createGazetteer } from "@/lib/places/gazetteer";
import { allNames } from "@/lib/places/place";
import { suggestPlaces } from "@/lib/places/suggest-places";
import { knownPlace, places } from "@/lib/places/tables";
import { updatePlaceIndex } from "@/lib/places/update-place-index";
import { createMeili } from "@/lib/platform/meili";
import { suiteContext } from "../support/context";
import { describeWith } from "../support/describe-with";
import { startMeilisearch } from "../support/servers";
import { hasOpenData, importOpenData, misses, openDataFile } from "./open-data";
import { bestFile, expectRight, importText, nameOf, resolve } from "./support";

const towns = [
  ["Lede", 9340, "50.966,3.985"],
  ["Geel", 2440, "51.162,4.99"],
  ["Tielt", 8700, "51,3.327"],
];
// More namesakes than an engine returns at once.
const elsewhere = Array.from({ length: 60 }, (_, index) => [
  `Dorp${index}`,
  6000 + index,
  `50.${200 + index * 5},4.7`,
]);
const streets = [...towns, ...elsewhere].flatMap(([town, postcode, at]) =>
  ["Kerkstraat", "Hendrik Consciencelaan"].map((nl) => ({ id: nl + postcode, nl, town, postcode, at })),
);

// Importing takes longest, so both engines read one database.
const database = suiteContext();
beforeAll(async () => {
  await importText(database, bestFile(streets));
  if (hasOpenData) await importOpenData(database);
});

function sharedTests(context) {
  test.each([
    ["Kerkstraat 5, Geel", "Kerkstraat 5, 2440 Geel"],
    ["Kerkstrat 5, Geel", "Kerkstraat 5, 2440 Geel"],
    ["Kerkstraat 5, 8700 Tielt, West-Vlaanderen, België", "Kerkstraat 5, 8700 Tielt"],
    ["kerkstr. 5 8700", "Kerkstraat 5, 8700 Tielt"],
    ["Lede, Consciencelaan 12b", "Hendrik Consciencelaan 12B, 9340 Lede"],
    ["H. Consiencelaan, Tielt, België", "Hendrik Consciencelaan, 8700 Tielt"],
    ["Geel Hendrik Consc", "Hendrik Consciencelaan, 2440 Geel"],
  ])("%s is %s", async (destination, name) => {
    expect(await nameOf(context, destination)).toBe(name);
  });

  test("a street without its town comes with others to choose from", async () => {
    expect((await resolve(context, "Hendrik Consciencelaan")).others).toHaveLength(3);
  });

  test.skipIf(!hasOpenData)("all 60 reference queries resolve", async () => {
    expect(await misses(context, openDataFile("place-queries.tsv"))).toEqual([]);
  });

  test.skipIf(!hasOpenData).each([
    [100, "unseen"],
    [410, "tuned"],
  ])(
    "at least %i of the %s queries are answered rightly",
    (least, name) => expectRight(context, name, least),
    180_000,
  );

  test("every name that is given out leads back to its place, and the first suggestion is what is searched", async () => {
    const imported = await database.db.select(knownPlace).from(places).orderBy(places.id);
    const nameFrom = (list) => fc.constantFrom(...list.flatMap(allNames));
    const typed = fc
      .tuple(fc.oneof(nameFrom(builtInPlaces()), nameFrom(imported)), fc.integer({ min: 4, max: 40 }))
      .map(([name, length]) => name.slice(0, length));
    const property = fc.asyncProperty(typed, fc.constantFrom(...languages), async (q, language) => {
      const found = await resolve(context, q, language).catch((error) =>
        error.code === "place_not_found" ? undefined : Promise.reject(error),
      );
      const suggested = (await suggestPlaces(context, { q, language })).places;
      if (found) expect(suggested[0]).toEqual(found.place);
      for (const { name, latitude, longitude } of [...suggested, ...(found?.others ?? [])])
        expect((await resolve(context, name, language)).place).toMatchObject({ name, latitude, longitude });
    });
    await fc.assert(property, { seed: 5, numRuns: 50 });
  });
}

describe("with candidates from PostgreSQL", () => sharedTests(database));

describeWith("Meilisearch", "with candidates from Meilisearch", () => {
  const context = {};
  beforeAll(async () => {
    const server = await startMeilisearch();
    const client = createMeili({ ...database, settings: server.settings }).patient;
    // It waits for each answer, so that PostgreSQL never stands in unnoticed on a busy machine.
    const meili = { patient: client, ask: (question) => question(client) };
    await updatePlaceIndex({ ...database, meili });
    expect((await client.index(placeIndex.uid).getStats()).numberOfDocuments).toBe(
      await database.db.$count(places),
    );
    context.gazetteer = createGazetteer({ ...database, meili });
    return server.stop;
  });
  sharedTests(context);
});
