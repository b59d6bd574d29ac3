import { beforeAll, describe, expect, test } from "vitest";
import { distanceM } from "@/lib/core/geo";
import { spots } from "@/lib/listings/tables";
import { locateAddress } from "@/lib/places/locate-address";
import { suggestPlaces } from "@/lib/places/suggest-places";
import { explainAppError } from "@/lib/platform/explain-error";
import { suiteContext } from "../support/context";
import { addSpot } from "../support/spots";
import { bestText, generateStreets } from "./generated-best";
import { importText, nameOf, resolve } from "./support";
import { missedAddresses, sampleAddresses } from "./typed-addresses";

const context = suiteContext();

/** Each street runs north from its point, with a house each 111 m. */
const streets = [
  ["Kerkstraat", "9340 Lede", [50.966, 3.985], ["1", "3", "3A", "7"]],
  ["Kasteellaan", "9340 Lede", [50.96, 3.98], ["1"]],
  ["Kasteeldreef", "9340 Lede", [50.97, 3.99], ["1"]],
  ["Beukenlaan", "9340 Lede", [50.962, 3.97], ["1"]],
  ["11 Novemberlaan", "9340 Lede", [50.964, 3.975], ["1", "11"]],
  ["Verre Hoeve", "9340 Lede", [50.966, 3.85], ["1"]],
  ["Molenstraat", "9420 Erpe-Mere", [50.935, 3.97], ["1"]],
  ["Veldstraat", "9420 Erpe-Mere", [50.93, 3.96], ["1", "3"]],
  ["Veldstraat", "9421 Erpe-Mere", [50.91, 3.94], ["1", "3", "51"]],
  ["Kerkstraat", "3540 Herk-de-Stad", [50.94, 5.166], ["1"]],
  ["Zeedijk", "8400 Oostende", [51.22, 2.89], ["12"]],
  ["Grote Markt", "3500 Hasselt", [50.9296, 5.3378], ["1", "5"]],
];
const rows = streets.flatMap(([name, locality, [latitude, longitude], numbers], id) => {
  const [postcode, town] = locality.split(" ");
  return numbers.map(
    (number, at) =>
      `0,0,${latitude + at / 1000},${longitude},${id}${at},,${number},1,,,${town},${postcode},,,x${id},,,${name},BE-VLG,current`,
  );
});
const generated = generateStreets({ count: 600, rows: 12, towns: 9, seed: "addresses" });
beforeAll(() => importText(context, bestText(generated) + rows.join("\n")));

const locate = (street, houseNumber, postcode, city) =>
  locateAddress(context, { street, houseNumber, postcode, city });

describe("with a register of addresses", () => {
  test("addresses that are typed as people do land at their house", async () => {
    const addresses = sampleAddresses(generated, 100, "addresses");
    expect((await missedAddresses(context, addresses, "addresses")).length).toBeLessThanOrEqual(1);
  });

  test.each([
    ["kerkstr. 3 bus 2 lede", "Kerkstraat 3, 9340 Lede", 50.967],
    ["3 a, Kerkstraat, B-9340", "Kerkstraat 3A, 9340 Lede", 50.968],
    ["Kerkstraat 7/b003, Lede", "Kerkstraat 7, 9340 Lede", 50.969],
    ["7/c/3 kerkstraat lede", "Kerkstraat 7, 9340 Lede", 50.969],
    ["kastteelln 1 bte B.3, Lede", "Kasteellaan 1, 9340 Lede", 50.96],
    ["Kerkstraat 3 A bus 21 9340 Lede", "Kerkstraat 3A, 9340 Lede", 50.968],
    ["3 A/11 Kerkstr, 9340", "Kerkstraat 3A, 9340 Lede", 50.968],
    ["Kerkstraat 1 Herk-de-Stad", "Kerkstraat 1, 3540 Herk-de-Stad", 50.94],
    ["Kerkstraat 1-3, Lede", "Kerkstraat 1, 9340 Lede", 50.966],
    ["1 kasteeldreef lede", "Kasteeldreef 1, 9340 Lede", 50.97],
    ["Kasteelln 1 Lede", "Kasteellaan 1, 9340 Lede", 50.96],
    ["11 Novemberlaan 11, Lede", "11 Novemberlaan 11, 9340 Lede", 50.965],
    ["Verre Hoeve 1, Lede", "Verre Hoeve 1, 9340 Lede", 50.966],
    ["Veldstraat 51, Erpe-Mere", "Veldstraat 51, 9421 Erpe-Mere", 50.912],
    ["Zeedijk 12, 8400 Oostende", "Zeedijk 12, 8400 Oostende", 51.22],
    ["zeedijk 12 oostende", "Zeedijk 12, 8400 Oostende", 51.22],
    ["Grote Markt 5, Hasselt", "Grote Markt 5, 3500 Hasselt", 50.9306],
  ])("%s is %s, which leads back to it", async (destination, name, latitude) => {
    const { place, note } = await resolve(context, destination, "nl");
    expect([place, note]).toMatchObject([{ name, latitude }, null]);
    expect((await resolve(context, place.name, "nl")).place).toEqual(place);
    expect((await suggestPlaces(context, { q: destination, language: "nl" })).places[0]).toEqual(place);
  });

  test.each([
    [
      "Kerkstraat 5, Lede",
      "Kerkstraat 5, 9340 Lede",
      /number 5, so we have placed it by the numbers next to it/,
    ],
    ["Kerkstraat 900, Lede", "Kerkstraat, 9340 Lede", /where number 900 is/],
    ["Molenstraat 1, 9340 Lede", "Molenstraat 1, 9420 Erpe-Mere", /“9340 Lede”/],
    ["Bakkerij Peeters, Kerkstraat 3, 9340 Lede", "Kerkstraat 3, 9340 Lede", /“Bakkerij Peeters”/],
    ["Kerkstraat 3, 9340 Papegem", "Kerkstraat 3, 9340 Lede", /“Papegem”/],
    ["Kerkstraat 3, 9999 Lede", "Kerkstraat 3, 9340 Lede", /^We do not know postcode 9999/],
    ["Molenstraat 1, 9420 Lede", "Molenstraat 1, 9420 Erpe-Mere", /not in Lede/],
    ["Beukendreef 1, Lede", "Beukenlaan 1, 9340 Lede", /“Beukendreef”/],
  ])("%s is %s, with a note", async (destination, name, note) => {
    expect(await resolve(context, destination)).toMatchObject({
      place: { name },
      note: expect.stringMatching(note),
    });
  });

  test("an address is at its house only if the register has it", async () => {
    expect(await locate("Kerkstraat", "3A", "9340", "Lede")).toEqual({
      latitude: 50.968,
      longitude: 3.985,
      precision: "house",
    });
    expect(await locate("Kerkstraat", "3", "9340", "Papegem")).toMatchObject({ precision: "house" });
    expect(await locate("Kerkstraat", "3", "9999", "Lede")).toMatchObject({ precision: "house" });
  });

  test.each([
    ["house", ["1 (achteraan)", "nr. 3 bus 1", "n° 3", "nummer 3", "Numéro 3"]],
    ["street", ["5", "900", "zonder nummer", "box 3", "naast 3", null]],
  ])("the precision is the %s for the numbers %j", async (precision, numbers) => {
    for (const number of numbers)
      expect(await locate("Kerkstraat", number, "9340", "Lede"), number).toMatchObject({ precision });
  });

  test.each([
    ["Onbekendestraat", "9340", "Lede"],
    ["Molenstraat", "9340", "Lede"],
    ["Kerkstraat", "9340", "Gent"],
    ["Kerkweg", "9340", "Lede"],
    ["Beukendreef", "9340", "Lede"],
    ["Berkenlaan", "9340", "Lede"],
    ["Nieuwstraat", "1780", "Wemmel"],
    ["Atomium", "1020", "Laken"],
    ["Lede", "9340", "Lede"],
  ])("%s in %s %s is not located", async (street, postcode, city) => {
    expect(await locate(street, "1", postcode, city)).toBeUndefined();
  });
});

describe("from the listings", () => {
  const diegem = {
    street: "Sint-Katarinastraat",
    postcode: "1831",
    city: "Diegem",
    latitude: 50.89432,
    longitude: 4.43568,
  };
  const soon = () => context.clock.set(new Date(context.clock.now().getTime() + 2000));
  async function list(spot) {
    await addSpot(context, spot);
    soon();
  }

  test("a postcode is a question about its town, until a spot is published in it", async () => {
    await list({ ...diegem, status: "draft" });
    const error = await resolve(context, "1831").catch((refusal) => refusal);
    expect(explainAppError(error, "en").detail).toBe("We do not know postcode 1831 yet. Which town is that?");

    expect((await resolve(context, "1831 Diegem")).note).toContain("postcode 1831");

    await list(diegem);
    expect(await resolve(context, "1831 Diegem")).toMatchObject({
      place: { name: "1831 Diegem" },
      note: null,
    });
    const point = { latitude: 50.894, longitude: 4.436 };
    const town = (await resolve(context, "Diegem")).place;
    expect((await resolve(context, "1831")).place).toEqual({
      ...town,
      name: "1831 Diegem",
      kind: "postcode",
    });
    for (const destination of ["st katarinastr 147 diegem", "Sint-Katarinastraat 147, 1831"])
      expect(await resolve(context, destination)).toMatchObject({
        place: { name: "Sint-Katarinastraat, 1831 Diegem", ...point },
        note: expect.stringContaining("where number 147 is"),
      });
    expect(await resolve(context, "Bakkerij Peeters, Sint-Katarinastraat 147, 1831 Diegem")).toMatchObject({
      place: point,
      note: expect.stringContaining("“Bakkerij Peeters”"),
    });
    expect(await locate(diegem.street, "147", "1831", "Diegem")).toEqual({ ...point, precision: "street" });
    expect(await locate(diegem.street, "147", "1930", "Zaventem")).toBeUndefined();

    await context.db.update(spots).set({ status: "paused" });
    soon();
    await expect(resolve(context, "1831")).rejects.toThrow("place_not_found.postcode");
  });

  test.each([
    ["Haachtsesteenweg", "1831 Diegem", [50.894, 4.436], "Brussel", /not in Brussels.* number 1442/],
    ["Genèvestraat", "1140 Evere", [50.86, 4.402], "Brussel", /^We do not know where number 1442/],
    ["Waversebaan", "3001 Heverlee", [50.86, 4.69], "Leuven", /^We do not know where number 1442/],
    ["Rijweg", "3020 Herent", [50.9, 4.68], "Leuven", /“Leuven”/],
  ])(
    "the note says whether %s in %s %j lies in %s",
    async (street, locality, [latitude, longitude], town, note) => {
      const [postcode, city] = locality.split(" ");
      await list({ street, postcode, city, latitude, longitude });
      expect(await resolve(context, `${street} 1442 ${town}`)).toMatchObject({
        place: { name: `${street}, ${locality}` },
        note: expect.stringMatching(note),
      });
    },
  );

  test.each(["Leuven", "Gare du Midi", "Antwerpn", "Kerkstraat, Lede", "9340"])(
    "a spot in a street called %s takes nothing over",
    async (street) => {
      const before = await resolve(context, street);
      await list({
        street: street.split(",")[0],
        postcode: "9340",
        city: "Gent",
        latitude: 50.95,
        longitude: 3.99,
      });
      expect(await resolve(context, street)).toEqual(before);
    },
  );

  test("a street's name that reads as a link or a point stays a name", async () => {
    await list({ ...diegem, street: "Zonnebloem www.evil.com/ laan", city: "Diegem (51.2, 3.2)" });
    const name = await nameOf(context, "Zonnebloem www evil com laan, 1831");
    expect(name).toMatch(/^Zonnebloem/);
    expect(distanceM((await resolve(context, name)).place, diegem)).toBeLessThan(100);
  });
});
