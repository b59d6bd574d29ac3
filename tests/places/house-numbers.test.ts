import { beforeAll, describe, expect, test } from "vitest";
import { distanceM } from "@/lib/core/geo";
import { locateHouse } from "@/lib/places/house-numbers";
import { knownPlace, places, streetHouses } from "@/lib/places/tables";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";
import { addressesOf, bestText, generateStreets, isUsable } from "./generated-best";
import { bestFile, importText } from "./support";

/** Each street runs north from its `south`, 11 m for each number, with the even side to the east. */
const pointOf = (south, number) => ({
  latitude: Number((south + number / 10_000).toFixed(5)),
  longitude: number % 2 ? 4.5 : 4.5003,
});

const street = (id, nl, postcode, south, numbers) =>
  numbers.map((number) => {
    const along = Number.parseInt(number, 10);
    const { latitude, longitude } = pointOf(south, along);
    const behind = String(along) === String(number) ? 0 : 0.001;
    return { id, nl, town: "Lede", postcode, number, at: `${latitude},${longitude + behind}` };
  });

const addresses = [
  ...street(1, "Kerkstraat", 9340, 51, [1, 2, 3, 10, 12, "12A", "12B", 14, "16_1", "20-22", 31, 40]),
  // It touches the first, and numbers its houses afresh.
  ...street(2, "Kerkstraat", 9300, 51.004, [1, 2, 3, 4, 6, 10, 12, 100]),
  ...street(3, "Langebaan", 9340, 50.9, [1, 2, 49, 50]),
  ...street(3, "Langebaan", 9300, 50.9, [55, 56, 119, 120]),
  ...street(4, "Langebaan", 9400, 50.9, [125, 126, 300]),
  ...street(5, "Langebaan", 9500, 50.95, [305, 400]),
  ...["50.8,4.5", "50.8002,4.5"].map((at) => ({ id: 6, nl: "Flatlaan", postcode: 9340, number: "007", at })),
  { id: 7, nl: "Verweg", postcode: 9340, number: "1.203", at: "50.7,4.5" },
];

describe.each(engines)("house numbers on %s", (engine) => {
  const context = suiteContext({ engine });
  beforeAll(() => importText(context, bestFile(addresses)));
  const stored = () => context.db.select(knownPlace).from(places);

  async function locate(name, postcode, number) {
    const all = await stored();
    const place = all.find((other) => other.names.local === name && other.postcode === String(postcode));
    return locateHouse(context.db, place, number);
  }
  const behind = (number) => ({ ...pointOf(51, number), longitude: 4.5013 });

  test.each([
    ...["12", "012", "nr. 12", "12-14", "12/3", "12 bus 3", "12 bte A", "12bus0101", "12 b3"].map((typed) => [
      typed,
      pointOf(51, 12),
    ]),
    ...["12A", "12 a", "12-a", "12a bus 2", "12A/3", "12 b"].map((typed) => [typed, behind(12)]),
    ["16/1", behind(16)],
    ["20-22", behind(20)],
  ])("%s is exact", async (typed, point) => {
    expect(await locate("Kerkstraat", 9340, typed)).toEqual({ ...point, exact: true });
  });

  test.each([
    ["6", "between its neighbours, and not in the next town's street", 6],
    ["17", "on its own side", 17],
    ["14C", "at the number without the letter", 14],
    ["44", "beside the last on its side", 40],
  ])("%s, which the file lacks, is %s", async (typed, _, at) => {
    expect(await locate("Kerkstraat", 9340, typed)).toEqual({ ...pointOf(51, at), exact: false });
  });

  test.each(["100", "9999", "", "z/n"])("%j is not on the street", async (typed) => {
    expect(await locate("Kerkstraat", 9340, typed)).toBeUndefined();
  });

  test("a namesake in another postcode has its own houses", async () => {
    expect(await locate("Kerkstraat", 9300, "12")).toEqual({ ...pointOf(51.004, 12), exact: true });
  });

  test("a long street is followed through its postcodes, as far as it joins up", async () => {
    expect(await locate("Langebaan", 9340, "300")).toEqual({ ...pointOf(50.9, 300), exact: true });
    expect(await locate("Langebaan", 9400, "52")).toEqual({ ...pointOf(50.9, 52), exact: false });
    expect(await locate("Langebaan", 9340, "400")).toBeUndefined();
  });

  test("the boxes of a number are one house", async () => {
    expect(await locate("Flatlaan", 9340, "7")).toEqual({ latitude: 50.8001, longitude: 4.5, exact: true });
  });

  test("a spreadsheet's thousands mark is no part of a number", async () => {
    expect(await locate("Verweg", 9340, "1203")).toMatchObject({ exact: true });
  });

  test("a street from another source has the numbers of the namesake that it lies on", async () => {
    const twin = { id: "built-in", kind: "street", names: { local: "Kerk straat" }, aliases: [] };
    const locateFrom = (latitude) => locateHouse(context.db, { ...twin, latitude, longitude: 4.5 }, "3");
    expect(await locateFrom(51.001)).toEqual({ ...pointOf(51, 3), exact: true });
    expect(await locateFrom(50.98)).toBeUndefined();
  });
});

describe("generated addresses", () => {
  const context = suiteContext();
  const streets = generateStreets({ count: 40, rows: 20, towns: 3 });
  const everything = async () => [
    await context.db.select().from(places).orderBy(places.id),
    await context.db.select().from(streetHouses).orderBy(streetHouses.streetId),
  ];

  test("are each found within a metre, and the order of the rows changes nothing", async () => {
    const report = await importText(context, bestText(streets, { grouped: false }));
    expect(report.skipped.filter(({ fault }) => fault)).toEqual([]);
    const [stored, houses] = await everything();
    for (const { street, houseNumber, ...point } of streets.flatMap(addressesOf).filter(isUsable)) {
      const name = street.names.fr ?? street.names.nl;
      const place = stored.find(
        (other) => other.names.local === name && other.postcode === street.town.postcode,
      );
      expect(distanceM(await locateHouse(context.db, place, houseNumber), point)).toBeLessThan(1);
    }
    await context.db.delete(places);
    await importText(context, bestText(streets));
    expect(await everything()).toEqual([stored, houses]);
  });
});
