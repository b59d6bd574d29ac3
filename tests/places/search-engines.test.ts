import path from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { languages } from "@/lib/core/language";
import { builtInPlaces } from "@/lib/places/built-in/built-in-places";
import { allNames } from "@/lib/places/place";
import { suggestPlaces } from "@/lib/places/suggest-places";
import { knownPlace, places } from "@/lib/places/tables";
import { suiteContext } from "../support/context";
import { describeWith } from "../support/describe-with";
import { runJobs } from "../support/jobs";
import { startMeilisearch } from "../support/servers";
import { hasOpenData, importOpenData, misses, openDataFile, readRows } from "./open-data";
import { bestFile, importText, nameOf, resolve } from "./support";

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

function sharedTests(startServer = undefined) {
  let server = null;
  const context = suiteContext(async () => {
    server = await startServer?.();
    return { settings: server?.settings };
  });
  beforeAll(async () => {
    await importText(context, bestFile(streets));
    if (hasOpenData) await importOpenData(context);
    await runJobs(context);
  });
  afterAll(() => server?.stop());

  test.each([
    ["Kerkstraat 5, Geel", "Kerkstraat, 2440 Geel"],
    ["Kerkstrat 5, Geel", "Kerkstraat, 2440 Geel"],
    ["Kerkstraat 5, 8700 Tielt, West-Vlaanderen, België", "Kerkstraat, 8700 Tielt"],
    ["kerkstr. 5 8700", "Kerkstraat, 8700 Tielt"],
    ["Lede, Consciencelaan 12b", "Hendrik Consciencelaan, 9340 Lede"],
    ["H. Consiencelaan, Tielt, België", "Hendrik Consciencelaan, 8700 Tielt"],
    ["Geel Hendrik Consc", "Hendrik Consciencelaan, 2440 Geel"],
  ])("%s is %s", async (destination, name) => {
    expect(await nameOf(context, destination)).toBe(name);
  });

  test("a street without its town comes with others to choose from", async () => {
    expect((await resolve(context, "Hendrik Consciencelaan")).others).toHaveLength(3);
  });

  test.skipIf(!hasOpenData)("at least 58 of the 60 reference queries resolve", async () => {
    const missed = await misses(context, openDataFile("place-queries.tsv"));
    expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(2);
  });

  test.skipIf(!hasOpenData)(
    "at least 98% of our own queries are answered rightly",
    async () => {
      const file = path.join(import.meta.dirname, "queries.tsv");
      const missed = await misses(context, file);
      expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(readRows(file).length * 0.02);
    },
    180_000,
  );

  test("every name that is given out leads back to its place, and the first suggestion is what is searched", async () => {
    const imported = await context.db.select(knownPlace).from(places).orderBy(places.id);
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

describe("with candidates from pg_trgm", () => sharedTests());

describeWith("Meilisearch", "with candidates from Meilisearch", () => sharedTests(startMeilisearch));
