import { describe, expect, test } from "vitest";
import { createGazetteer } from "@/lib/places/gazetteer";
import { importPlaces } from "@/lib/places/import/import-places";
import { knownPlace, places } from "@/lib/places/tables";
import { workbook } from "../spreadsheet/support";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";
import { bestText, generateStreets } from "./generated-best";
import { bestFile, importText, nameOf, resolve } from "./support";

const stations = `URI,name,alternative-fr,alternative-nl,alternative-de,alternative-en,country-code,longitude,latitude,avg_stop_times
http://irail.be/stations/NMBS/1,Durbuy-Noord/Durbuy-Nord,Durbuy-Nord,Durbuy-Noord,,,be,5.456,50.362,90
http://irail.be/stations/NMBS/2,Durbuy-Ourthe,,,,,be,5.457,50.345,10
http://irail.be/stations/NMBS/3,Elders,,,,,nl,5.69,50.85,10`;

// As in the publisher's file, the busy station's count stands under its neighbour's id.
const counts = `URI,name,nmbs_short_name,average_weekday_embarkments
http://irail.be/stations/NMBS/1,Durbuy-Nord,DURBUY-NORD,950
http://irail.be/stations/NMBS/1,Durbuy-Nord,DURBUY-OURTHE,5.240`;

describe.each(engines)("importing places on %s", (engine) => {
  const context = suiteContext({ engine });
  const stored = () => context.db.select(knownPlace).from(places).orderBy(places.id);

  test("passenger counts rank stations, whichever file comes first", async () => {
    await importText(context, counts);
    expect(await importText(context, stations)).toMatchObject({
      places: 2,
      skipped: [{ count: 1, fault: false }],
    });
    expect(await nameOf(context, "gare de Durbuy")).toBe("Durbuy-Ourthe");
    expect(await nameOf(context, "Durbuy Noord", "fr")).toBe("Durbuy-Nord");
  });

  test("GeoNames' text file gives postcodes, and the main town of each", async () => {
    const row = (place, at) => `BE\t5300\t${place}\tWallonie\tWAL\tNamur\tWNA\tNamur\t92\t${at}\t4\n`;
    await importText(
      context,
      row("Petitbourg", "50.47\t5.03") + row("Andenne", "50.49\t5.09") + row("Ry-Sur-Samson", "50.46\t5"),
    );
    expect(await nameOf(context, "ry sur samson")).toBe("Ry-sur-Samson");
    expect(await nameOf(context, "5300")).toBe("5300 Andenne");
    expect(await nameOf(context, "5300 Petitbourg")).toBe("5300 Petitbourg");
    expect((await resolve(context, "Petitbourg")).place).toMatchObject({ kind: "town", latitude: 50.47 });
  });

  test("a village with no town beside it is told from its namesake by its postcode", async () => {
    const row = (code, at) => `BE\t${code}\tLoinbourg\t\t\t\t\t\t\t${at}\t4\n`;
    await importText(context, row(6929, "49.975\t5.085") + row(6870, "50.08\t5.45"));
    const { others } = await resolve(context, "Loinbourg");
    expect(others).toMatchObject([{ name: expect.stringMatching(/^\d{4} Loinbourg$/) }]);
  });

  test("BeST's current addresses become one place per street and postcode", async () => {
    const street = { id: 7, nl: "Vinkenlaan_01", town: "Lede", postcode: 9340 };
    const file = bestFile([
      { ...street, at: "50.96,3.98" },
      { ...street, postcode: 9300, town: "Aalst", at: "50.94,4.03" },
      { ...street, at: "50.97,3.99" },
      { ...street, at: "51.2,4.4", status: "retired" },
    ]);
    expect(await importText(context, file)).toMatchObject({ rowsUsed: 3, places: 2 });
    expect((await resolve(context, "vinkenlaan, 9340")).place).toEqual({
      name: "Vinkenlaan, 9340 Lede",
      kind: "street",
      latitude: 50.965,
      longitude: 3.985,
    });
    expect(await nameOf(context, "Vinkenlaan 2 bus 3 Aalst")).toBe("Vinkenlaan 2, 9300 Aalst");

    const before = await stored();
    await importText(context, file);
    expect(await stored()).toEqual(before);
  });

  test("BeST's postal names become villages, without moving those of GeoNames", async () => {
    await importText(context, "BE\t8620\tDuinkapelle\t\t\t\t\t\t\t51.1\t2.76\t4");
    const address = { nl: "Dijk", town: "Nieuwpoort", postcode: 8620, at: "51.12,2.7" };
    const villages = ["Duinkapelle", "SINT-JAN-AAN-ZEE", "Nieuwpoort/Oostgors"];
    await importText(context, bestFile(villages.map((village, id) => ({ ...address, id, village }))));
    const areas = (await stored()).filter(({ postcode, kind }) => postcode === "8620" && kind !== "street");
    expect(areas.map(({ kind, names, latitude }) => `${kind} ${names.local} ${latitude}`).sort()).toEqual([
      "postcode Duinkapelle 51.1",
      "postcode Oostgors 51.12",
      "postcode Sint-Jan-aan-Zee 51.12",
      "town Duinkapelle 51.1",
      "town Sint-Jan-aan-Zee 51.12",
    ]);
  });

  test("an import that fails while it reads or saves leaves the places as they were", async () => {
    const before = await stored();
    const text = bestText(generateStreets({ count: 150, rows: 2, towns: 2 }));
    await expect(importText(context, `${text}"unclosed`)).rejects.toThrow("table_quote");
    const onSaved = () => {
      throw new Error("Interrupted");
    };
    await expect(importPlaces(context, { file: [Buffer.from(text)], onSaved })).rejects.toThrow(
      "Interrupted",
    );
    expect(await stored()).toEqual(before);
  });

  test("a file saved by a Belgian spreadsheet gives the same places", async () => {
    await importText(
      context,
      'name,lat,lng,alt_name\n"Café, Théâtre Zénith",50.85,4.35,Le Zénith\n',
      "venue",
    );
    const before = await stored();
    const saved =
      "\ufeffMijn plaatsen;;;\r\n\r\nName;Lat;Lng;Alt name\r\nCafé, Théâtre Zénith ;50,85;4,35;Le Zénith\r\n;;;\r\n";
    expect(await importText(context, saved, "venue")).toMatchObject({ places: 1, skipped: [] });
    expect(await stored()).toEqual(before);
    expect((await resolve(context, "le zenith")).place).toMatchObject({
      name: "Café, Théâtre Zénith",
      kind: "venue",
    });
  });

  test("accents saved as separate characters give the same places", async () => {
    const file = "name,fr,nl,lat,lng\nMoulin Brûlé - Verbrande Molen,Moulin Brûlé,Verbrande Molen,50.81,4.44";
    await importText(context, file);
    const before = await stored();
    await importText(context, file.normalize("NFD"));
    expect(await stored()).toEqual(before);
  });

  test("a bad row is named with its cause, and the rest is kept", async () => {
    const report = await importText(
      context,
      "name,lat,lng\nGoed,50.9,4.4\nOm,4.4,50.9\nVer,48.8,2.3\n,50.9,4.4\nLeeg,,\nKomma,50,9,4,4",
    );
    expect(report.places).toBe(1);
    expect(report.skipped.map(({ firstRows, skipped }) => `${firstRows} ${skipped}`)).toEqual([
      expect.stringMatching(/^3 .*swapped/),
      expect.stringMatching(/^4 .*outside Belgium/),
      expect.stringMatching(/^5 .*name is missing/),
      expect.stringMatching(/^6 .*must be numbers/),
      expect.stringMatching(/^7 .*more cells/),
    ]);
  });

  test.each([
    [`${counts}\nTotal,,,6.190`, /row of totals/, [4]],
    [stations.replace(",be,", ",b3,"), /country code/, [2]],
    [bestFile([{ id: 1, nl: "Dreef", postcode: 2440, at: "51.1,5", status: "curent" }]), /status/, [2]],
    [bestFile([{ id: 1, nl: "Dreef", postcode: 2440, at: "51.1,5", number: "12-jan" }]), /a date/, [2]],
  ])(
    "a total or a damaged keyword is a fault, not a row left out by design (%#)",
    async (text, why, rows) => {
      const faults = (await importText(context, text)).skipped.filter(({ fault }) => fault);
      expect(faults).toMatchObject([{ skipped: expect.stringMatching(why), firstRows: rows }]);
    },
  );

  test.each(["", "a,b\n1,2", "name,lat\nGent,51"])("%j is refused as not a file of places", async (text) => {
    await expect(importText(context, text)).rejects.toThrow(/columns name, lat and lng/);
  });

  test("another process answers from memory, and sees an import within seconds", async () => {
    const server = { gazetteer: createGazetteer(context) };
    await expect(resolve(server, "Zonnewijzerhal")).rejects.toThrow("place_not_found");
    await importText(context, "name,lat,lng\nZonnewijzerhal,51.1,4.5");
    await expect(resolve(server, "Zonnewijzerhal")).rejects.toThrow("place_not_found");
    context.clock.set(new Date(context.clock.now().getTime() + 2000));
    expect(await nameOf(server, "Zonnewijzerhal")).toBe("Zonnewijzerhal");
  });
});

describe("a file as people save it", () => {
  const context = suiteContext();
  const geonames = [
    ["BE", "4760", "Büllingen, Dorf", "Wallonie", "WAL", "Liège", "WLG", "", "63", "50.4073", "6.2575", "4"],
    ["BE", "6900", "Aye", "Wallonie", "WAL", "Luxembourg", "WLX", "", "83", "50.2247", "5.3006", ""],
  ];
  const saved = (delimiter, write = (cell) => cell) =>
    geonames.map((cells) => cells.map(write).join(delimiter)).join("\r\n");
  const decimalComma = (cell) => cell.replace(".", ",");
  const quotedIfComma = (cell) => (cell.includes(",") ? `"${cell}"` : cell);
  const faultsOf = async (text) => (await importText(context, text)).skipped.filter(({ fault }) => fault);

  async function placesOf(text) {
    await context.db.delete(places);
    await importText(context, text);
    return context.db.select(knownPlace).from(places).orderBy(places.postcode, places.kind);
  }

  test.each([
    ["tabs, as published", saved("\t")],
    ["semicolons and decimal commas", `\ufeff${saved(";", decimalComma)}`],
    ["commas", saved(",", quotedIfComma)],
    ["tabs and some quotes", saved("\t", (cell) => quotedIfComma(decimalComma(cell)))],
    ["quotes around every cell", `\ufeff${saved(";", (cell) => `"${cell}"`)}`],
    ["a title", `Postcodes, 2027, GeoNames\n\n${saved(";")}`],
  ])("BE.txt with %s gives its places", async (_, text) => {
    const both = (place) => ["postcode", "town"].map((kind) => ({ kind, ...place }));
    expect(await placesOf(text)).toMatchObject([
      ...both({
        postcode: "4760",
        names: { local: "Büllingen, Dorf" },
        latitude: 50.4073,
        longitude: 6.2575,
      }),
      ...both({ postcode: "6900", names: { local: "Aye" }, latitude: 50.2247, longitude: 5.3006 }),
    ]);
  });

  test("BE.txt as Unicode text or as a workbook gives the same places, and in Windows-1252 is refused", async () => {
    const published = await placesOf(saved("\t"));
    expect(await placesOf(Buffer.from(`\ufeff${saved("\t")}`, "utf16le"))).toEqual(published);
    const rows = saved("\t")
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split("\t"));
    expect(await placesOf(await workbook({ BE: rows }))).toEqual(published);
    await expect(importText(context, Buffer.from(saved(";"), "latin1"))).rejects.toThrow("table_encoding");
  });

  test("BE.txt whose decimal points became thousands marks says so", async () => {
    expect(await faultsOf(saved(";", (cell) => cell.replace(/\.(\d)/, "$1.")))).toMatchObject([
      { skipped: expect.stringMatching(/moved the decimal mark/), firstRows: [1, 2] },
    ]);
  });

  test("a damaged status is not lost among the retired addresses", async () => {
    const address = { id: 1, nl: "Dreef", postcode: 2440, at: "51.1,5" };
    const text = bestFile(["retired", "curent"].map((status) => ({ ...address, status })));
    expect(await faultsOf(text)).toMatchObject([{ count: 1, firstRows: [3] }]);
  });

  test.each(["Theatre.", "Arts centre"])("the kind %j is a venue", async (kind) => {
    expect(await placesOf(`name,lat,lng,kind\nZénith,50.85,4.35,${kind}`)).toMatchObject([{ kind: "venue" }]);
  });

  test.each(["name;lat;lon\nZénith;50,85;4,35", "Name,Latitude,Longitude\nZénith,50.85° N,4.35° E"])(
    "%j is a point",
    async (text) => {
      expect(await placesOf(text)).toMatchObject([{ latitude: 50.85, longitude: 4.35 }]);
    },
  );

  test("a row of totals is skipped as one, and a place called Total is not", async () => {
    expect(await faultsOf("name,lat,lng\nTotal,50.8,4.3\nZénith,50.8,4.3\nTotaal,101.6,8.6")).toMatchObject([
      { skipped: expect.stringContaining("totals"), firstRows: [4] },
    ]);
  });

  test.each([
    ["950.0", 950],
    ["9.5E+02", 950],
    ["5,827E+00", 5827],
  ])("the count %s is %i", async (typed, count) => {
    await importText(context, `URI;name;average_weekday_embarkments\nNMBS/9;Aye;${typed}`);
    const { rows } = await context.pool.query(
      "select weekday_boardings from station_boardings where name = 'aye'",
    );
    expect(rows).toEqual([{ weekday_boardings: count }]);
  });

  test("a missing column is named", async () => {
    await expect(importText(context, "nl,lat,lng\nGent,51,3.7")).rejects.toThrow("and lacks name.");
  });
});
