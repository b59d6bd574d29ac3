import { existsSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { users } from "@/lib/auth/tables";
import { ensureUser } from "@/lib/auth/users";
import { periodOf } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import { saveListings } from "@/lib/owners/save-listings";
import { exportListings } from "@/lib/owners/spreadsheet/export-listings";
import { importListings } from "@/lib/owners/spreadsheet/import-listings";
import { resolvePlace } from "@/lib/places/resolve-place";
import { searchSpots } from "@/lib/search/search-spots";
import { editSheet, workbook } from "../spreadsheet/support";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";
import { takeSpace } from "../support/take-space";
import { newOwner, operator, sheet } from "./support";

const brusselsListings = `${process.env.OPEN_DATA_DIR}/osm/brussels-listings.csv`;
const many = (count) => Array.from({ length: count }, (_, index) => ({ reference: `R-${index}` }));
const details = (report) => report.problems.map(({ detail }) => detail);

describe.each(engines)("importing listings on %s", (engine) => {
  const context = suiteContext({ engine });
  const setStatus = ({ id }, status) => context.db.update(spots).set({ status }).where(eq(spots.id, id));
  const book = ({ id }, day, start_time, end_time) =>
    takeSpace(context.db, {
      spotId: id,
      during: periodOf({ from: day, to: day, start_time, end_time }),
    });

  test("a published row is found, with its exact point kept private", async () => {
    const owner = newOwner(context);
    await owner.import(sheet({ latitude: "51,21234", longitude: "4,42167", type: "Parking" }), {
      publish: true,
    });
    const found = await searchSpots(context, { destination: "51.212, 4.422", from: "tomorrow" });
    expect(found.spots).toMatchObject([
      { latitude: 51.212, longitude: 4.422, type: "lot", price: { total: "12.50" } },
    ]);
    expect(await owner.spot()).toMatchObject({ latitude: 51.21234, longitude: 4.42167, spaces: 1 });
  });

  test("keywords find each published row of a file, and no draft", async () => {
    const at = { latitude: "50,1", longitude: "5,3", name: "Zonnewijzerhof" };
    await newOwner(context).import(sheet({ ...at, reference: "A" }, { ...at, reference: "B" }), {
      publish: true,
    });
    await newOwner(context).import(sheet({ ...at, description: "Onuitgegeven" }));
    const search = { destination: "50.1, 5.3", from: "tomorrow", keywords: "zonewijzerhof" };
    expect((await searchSpots(context, search)).spots).toHaveLength(2);
    expect((await searchSpots(context, { ...search, keywords: "onuitgegeven" })).spots).toEqual([]);
  });

  test("drivers see each size limit that the owner gave", async () => {
    const row = { latitude: "50,6412", longitude: "5,5718", max_length_cm: "5,5 m", max_width_cm: "240" };
    await newOwner(context).import(sheet(row), { publish: true });
    const found = await searchSpots(context, { destination: "50.641, 5.572", from: "tomorrow" });
    expect(found.spots).toMatchObject([{ max_length_cm: 550, max_width_cm: 240, max_height_cm: null }]);
  });

  test("a column left out keeps its field, and an empty cell clears it", async () => {
    const owner = newOwner(context);
    await owner.import(sheet({ access_code: "0614", hour_price: "2", spaces: "3" }));
    const { id } = await owner.spot();
    const report = await owner.import(sheet({ hour_price: "", colour: "red" }));
    expect(report).toMatchObject({
      changed: [{ row: 2, values: [{ field: "hour_price", before: "€2.00", after: "" }] }],
      ignoredColumns: ["colour"],
    });
    expect(await owner.spot()).toMatchObject({ id, access_code: "0614", hour_price: null, spaces: 3 });
  });

  test("a dry run previews and saves nothing, not even the owner", async () => {
    const owner = newOwner(context);
    await owner.import(sheet({}), { dryRun: true });
    expect(await context.db.$count(users, eq(users.email, owner.email))).toBe(0);
    await owner.import(sheet({}, { reference: "G-2" }));
    const before = await owner.export();
    const report = await owner.import(sheet({}, { reference: "G-2", day_price: "9" }, { reference: "G-3" }), {
      dryRun: true,
    });
    expect(report).toMatchObject({
      saved: false,
      counts: { created: 1, changed: 1, unchanged: 1, problems: 0 },
      created: [{ row: 4, reference: "G-3" }],
      changed: [
        { row: 3, reference: "G-2", values: [{ field: "day_price", before: "€12.50", after: "€9.00" }] },
      ],
    });
    expect(await owner.export()).toBe(before);
  });

  test.each([
    [undefined, false, "draft"],
    [undefined, true, "published"],
    ["published", false, "published"],
    ["paused", false, "paused"],
    ["paused", true, "published"],
    ["suspended", true, "suspended"],
  ])("a spot that was %s, with publish %s, is %s", async (before, publish, after) => {
    const owner = newOwner(context);
    if (before) await owner.import(sheet({})).then(async () => setStatus(await owner.spot(), before));
    await owner.import(sheet({ day_price: "9" }), { publish });
    expect(await owner.spot()).toMatchObject({ status: after, day_price: 900 });
  });

  test("every problem is named at once, in the owner's language", async () => {
    const content = sheet(
      { day_price: "1.234" },
      { name: "" },
      { reference: "G-3", latitude: "4.3", longitude: "50.8" },
      { reference: "G-4", city: "Gent;9000" },
    );
    const owner = newOwner(context);
    expect(details(await owner.import(content))).toEqual([
      expect.stringMatching(/^Row 2, column day_price: “1.234” is ambiguous/),
      expect.stringMatching(/^Row 3, column reference: “G-1” is already in row 2/),
      expect.stringMatching(/^Row 3, column name: Fill in/),
      expect.stringMatching(/^Row 4, column latitude: Latitude and longitude are swapped/),
      expect.stringMatching(/^Row 5: There are more cells than headings/),
    ]);
    expect(details(await owner.import(content, { language: "nl" }))[0]).toMatch(
      /^Rij 2, kolom day_price: .*dubbelzinnig/,
    );
  });

  test.each([
    ["no header", "", /no header row/],
    ["missing columns", "reference,name,street,city\n", /spelling: postcode, day_price\./],
    ["one column of coordinates", sheet({}).replace("longitude", "lng"), /spelling: longitude\./],
    ["one coordinate", sheet({ longitude: "" }), /^Row 2, column longitude: One of the two/],
    ["a column twice", sheet({ Name: "Other" }), /more than once: name\./],
    ["another encoding", Buffer.from(sheet({}), "latin1"), /^Row 2, column name: .*CSV UTF-8/],
    [
      "an unquoted decimal comma",
      sheet({ hour_price: "" }).replaceAll(";", ","),
      /^Row 2: There are more cells/,
    ],
    ["a spot without its address", sheet({ street: "", city: "" }), /^Row 2: This row has no address/],
    ["a formula that failed", sheet({ access_code: "#N/B" }), /^Row 2, column access_code: .*#N\/B/],
    [
      "two readings of its hours",
      sheet({ opening_hours: '"Mo 8-12; Mo 14-18"' }),
      /“Mo 14:00-18:00” or “Mo 08:00-12:00,14:00-18:00”/,
    ],
    ["one reference in two spellings", sheet({}, { reference: "g-1" }), /^Row 3, .* already in row 2/],
    ["a code saved as a number", sheet({ access_code: "1,23E+11" }), /^Row 2, column access_code/],
  ])("a file with %s is refused", async (_, content, sentence) => {
    const report = await newOwner(context).import(content);
    expect([report.saved, ...details(report)]).toEqual([false, expect.stringMatching(sentence)]);
  });

  test("a code that lost its zero in a spreadsheet does not replace the real one", async () => {
    const owner = newOwner(context);
    await owner.import(sheet({ access_code: "'0614" }));
    expect((await owner.import(sheet({ access_code: "614" }))).problems).toMatchObject([
      { row: 2, column: "access_code" },
    ]);
    expect((await owner.spot()).access_code).toBe("0614");
  });

  test("a reference that lost its zeros does not list the same garage twice", async () => {
    const owner = newOwner(context);
    await owner.import(sheet({ reference: "007" }));
    expect(details(await owner.import(sheet({ reference: "7" }, { reference: "8" })))).toEqual([
      expect.stringMatching(/^Row 2, column reference: .*“007”/),
    ]);
    expect((await owner.import(sheet({ reference: "'007" }))).counts.unchanged).toBe(1);
  });

  test("a reference in other capitals is a question, unless a spot has exactly that one", async () => {
    const owner = newOwner(context);
    await owner.import(sheet({ reference: "BOX-01" }));
    expect(details(await owner.import(sheet({ reference: "box-01" })))).toEqual([
      expect.stringMatching(/^Row 2, column reference: Is “box-01” your existing spot “BOX-01”\?/),
    ]);
    const { id, status, ...listing } = await owner.spot("BOX-01");
    const ownerId = await ensureUser(context, owner.email);
    await saveListings(context, { ownerId, listings: [{ ...listing, reference: "box-01" }] });
    expect((await owner.import(await owner.export())).counts).toMatchObject({ unchanged: 2, problems: 0 });
  });

  test("a number or code that a spreadsheet would take for a date is guarded, and refused once it did", async () => {
    const owner = newOwner(context);
    await owner.import(sheet({ house_number: "12/1", access_code: "12-3" }));
    expect(await owner.export("belgian")).toMatch(/;'12\/1;.*;'12-3\r\n/);
    for (const [house_number, access_code] of [
      ["12/jan", "12/mrt"],
      ["12-janv", "12. Mrz"],
      ["Dec-01", "3-Dec"],
      ["12/01/2027", "2027-03-12 00:00:00"],
      ["46399", "12/03/27"],
    ]) {
      expect((await owner.import(sheet({ house_number, access_code }))).problems).toMatchObject([
        { column: "house_number", detail: expect.stringContaining("into a date") },
        { column: "access_code", detail: expect.stringContaining("into a date") },
      ]);
    }
    await owner.import(sheet({ house_number: "12/2", access_code: "'12/mrt" }, { reference: "MAR-12" }));
    expect(await owner.spot()).toMatchObject({ house_number: "12/2", access_code: "12/mrt" });
  });

  test("a house number that a workbook took for a time of day is refused", async () => {
    const [columns, cells] = sheet({})
      .split("\n")
      .map((row) => row.split(";"));
    const fiveAm = new Date("1899-12-30T05:00:00Z");
    const book = await workbook({
      Spots: [
        [...columns, "house_number"],
        [...cells, fiveAm],
      ],
    });
    expect((await newOwner(context).import(book)).problems).toMatchObject([
      { column: "house_number", detail: expect.stringContaining("into a date") },
    ]);
  });

  test.each([
    "Totaal;;;;;;;12,50",
    ";;TOTAL;;;;;12,50",
    ";Summe (1 Platz);;1060;;50,83;4,33;12,50",
    ";;;;;;;12,50",
    "Prices include VAT",
  ])("%j under the data is skipped and named", async (last) => {
    expect(await newOwner(context).import(`${sheet({ name: "Total" })}\n\n${last}`)).toMatchObject({
      saved: true,
      counts: { created: 1 },
      skipped: { count: 1, rows: [4] },
    });
  });

  test("a price that drivers will not pay is pointed out when it is new", async () => {
    const owner = newOwner(context);
    const content = sheet(
      { day_price: "0,30", week_price: "" },
      { reference: "G-2", day_price: "10", week_price: "80" },
    );
    expect(await owner.import(content, { language: "nl" })).toMatchObject({
      saved: true,
      prices: {
        count: 2,
        details: [expect.stringMatching(/^Rij 2: .*€\s3/), expect.stringMatching(/^Rij 3: .*€\s70/)],
      },
    });
    expect((await owner.import(content)).prices.count).toBe(0);
  });

  test("a workbook and Unicode text give the same spot as a CSV file", async () => {
    const owner = newOwner(context);
    const csv = sheet({ spaces: "1.500", access_code: "0614", house_number: "12" });
    await owner.import(csv);
    const header = csv.split("\n")[0].split(";");
    const row = [
      "G-1",
      "Garage près du Midi",
      "Rue de Mérode",
      1060,
      "Saint-Gilles",
      50.83412,
      4.33871,
      12.5,
      1500,
      "0614",
      12,
    ];
    const unchanged = { problems: [], counts: { unchanged: 1 } };
    const book = await workbook({ Notes: [["Keys are at the desk"]], Spots: [header, row] });
    expect(await owner.import(book)).toMatchObject({ ...unchanged, ignoredSheets: ["Notes"] });
    const unicodeText = Buffer.from(`\uFEFF${csv.replaceAll(";", "\t")}`, "utf16le");
    expect(await owner.import(unicodeText)).toMatchObject(unchanged);
    const dated = await workbook({ Spots: [header, row.with(-1, new Date("2027-01-12"))] });
    expect(details(await owner.import(dated))).toEqual([
      expect.stringMatching(/house_number: .*into a date/),
    ]);
  });

  test("private details in public text are pointed out, and do not stop the import", async () => {
    const owner = newOwner(context);
    const quiet = { access_code: "4821", description: "Quiet" };
    const content = sheet(
      quiet,
      ...many(12).map((row) => ({ ...row, ...quiet, description: "Type 4821 at the gate" })),
      { ...quiet, reference: "G-2", description: "Call 0470 12 34 56" },
    );
    const { saved, warnings } = await owner.import(content);
    expect([saved, warnings]).toEqual([
      true,
      {
        access_code: {
          detail: expect.stringContaining("access code"),
          count: 12,
          rows: [3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
        },
        phone: { detail: expect.stringContaining("phone number"), count: 1, rows: [15] },
      },
    ]);
    expect((await owner.import(content)).warnings).toEqual({});
  });

  test("a pin on the middle of a town is pointed out, as is one that stays behind a new street", async () => {
    const owner = newOwner(context);
    await owner.import(sheet({}));
    const { latitude, longitude } = (await resolvePlace(context, { destination: "Gent", language: "en" }))
      .place;
    const { saved, warnings } = await owner.import(
      sheet({ street: "Rue Fonsny" }, { reference: "G-2", latitude, longitude }),
    );
    expect(saved).toBe(true);
    expect(warnings).toEqual({
      pin_left: { detail: expect.stringContaining("coordinates have not"), count: 1, rows: [2] },
      pin_guessed: { detail: expect.stringContaining("middle of"), count: 1, rows: [3] },
    });
  });

  test("a spot does not move to another town without its pin", async () => {
    const owner = newOwner(context);
    await owner.import(sheet({}));
    const seraing = { postcode: "4100", city: "Seraing" };
    expect(details(await owner.import(sheet(seraing)))).toEqual([
      expect.stringMatching(/^Row 2, column latitude: The postcode and town have changed/),
    ]);
    expect(await owner.spot()).toMatchObject({ city: "Saint-Gilles" });
    const moved = await owner.import(sheet({ ...seraing, latitude: "50.6012", longitude: "5.5123" }));
    expect([moved.saved, moved.warnings]).toEqual([true, {}]);
  });

  test("a fault in the last row undoes the batches before it", async () => {
    const owner = newOwner(context);
    const before = await context.db.$count(spots);
    const report = await owner.import(sheet(...many(3300), { postcode: "90" }));
    expect(report.problems).toMatchObject([{ row: 3302, column: "postcode" }]);
    expect(await context.db.$count(spots)).toBe(before);
  });

  test("progress is reported, a long report is cut short, and the export has every row", async () => {
    const owner = newOwner(context);
    const progress = [];
    const report = await owner.import(sheet(...many(1001)), { onProgress: (...step) => progress.push(step) });
    expect([progress[0], progress.at(-1)]).toEqual([
      [1, 1001],
      [1001, 1001],
    ]);
    expect([report.counts.created, report.created.length]).toEqual([1001, 100]);
    expect((await owner.import(await owner.export())).counts).toMatchObject({ unchanged: 1001, problems: 0 });
  });

  test("new hours or fewer spaces never break a booking", async () => {
    const owner = newOwner(context);
    await owner.import(sheet({ spaces: "3" }), { publish: true });
    const spot = await owner.spot();
    await book(spot, "2027-04-18", "09:00", "12:00");
    await book(spot, "2027-04-22", "09:00", "12:00");
    await book(spot, "2027-04-22", "11:00", "18:00");
    await book(spot, "2027-04-23", "09:00", "12:00");

    expect(details(await owner.import(sheet({ opening_hours: "Mo-Fr 08:00-17:30" })))).toEqual([
      expect.stringMatching(/^Row 2, column opening_hours: .*22 April · 11:00–18:00/),
    ]);
    expect(details(await owner.import(sheet({ spaces: "1" }), { dryRun: true }))).toEqual([
      expect.stringMatching(/^Row 2, column spaces: .*22 April · 09:00–12:00/),
      expect.stringMatching(/^Row 2, column spaces: .*22 April · 11:00–18:00/),
    ]);
    expect(await owner.spot()).toEqual(spot);
    expect((await owner.import(sheet({ spaces: "2", opening_hours: "Mo-Fr 08:00-18:00" }))).saved).toBe(true);
  });

  test("two imports at once make one spot", async () => {
    const owner = newOwner(context);
    const actor = { kind: "user", userId: await ensureUser(context, owner.email), roles: [] };
    const run = () => importListings(context, { actor, file: [Buffer.from(sheet({}))] });
    const reports = await Promise.all([run(), run()]);
    expect(reports.map(({ counts }) => counts.created).sort()).toEqual([0, 1]);
  });

  test("a user reaches only her own spots, and a visitor none", async () => {
    const other = newOwner(context);
    await other.import(sheet({ access_code: "SECRET" }));
    const actor = { kind: "user", userId: await ensureUser(context, newOwner(context).email), roles: [] };
    const file = [Buffer.from(sheet({ day_price: "1" }))];
    expect((await importListings(context, { actor, file })).counts.created).toBe(1);
    expect(await text(await exportListings(context, { actor }))).not.toContain("SECRET");
    expect((await other.spot()).day_price).toBe(1250);
    for (const input of [{ actor, owner: other.email }, { actor: { kind: "visitor" } }]) {
      await expect(importListings(context, { ...input, file })).rejects.toMatchObject({ code: "forbidden" });
      await expect(exportListings(context, input)).rejects.toMatchObject({ code: "forbidden" });
    }
  });

  test.skipIf(!existsSync(brusselsListings))("real car parks in Brussels", async () => {
    const owner = newOwner(context);
    expect((await owner.import(readFileSync(brusselsListings))).counts).toMatchObject({
      created: 50,
      problems: 0,
    });
    expect(await owner.spot("BXL-002")).toMatchObject({ access_code: "0614", day_price: 1700, spaces: 2 });
  });
});

describe("limits, which hold before there is a database", () => {
  const run = (input) => importListings({}, { actor: operator, owner: "owner@example.com", ...input });

  test("a file said to be over 100 MB is not read", async () => {
    await expect(run({ size: 100 * 2 ** 20 + 1 })).rejects.toMatchObject({
      code: "too_large",
      reason: "listing_bytes",
    });
  });

  test("an endless upload is cut off", async () => {
    const megabyte = Buffer.alloc(2 ** 20, "a");
    function* endless() {
      while (true) yield megabyte;
    }
    await expect(run({ file: endless() })).rejects.toMatchObject({ reason: "listing_bytes" });
  });

  test("200,000 rows pass, and one more does not", async () => {
    const file = (rows) => [Buffer.from(`reference,name\n${"a,b\n".repeat(rows)}`)];
    expect(details(await run({ file: file(200_000) }))).toEqual([
      expect.stringMatching(/^Add these columns/),
    ]);
    await expect(run({ file: file(200_001) })).rejects.toMatchObject({ reason: "listing_rows" });
  });

  test("a small workbook may hold too many rows", async () => {
    const rows = Array.from({ length: 200_001 }, (_, at) => `<row><c r="A${at + 2}"><v>1</v></c></row>`);
    const book = await workbook({ Spots: [["reference", "name"]] });
    const file = [editSheet(book, (xml) => xml.replace("</sheetData>", `${rows.join("")}</sheetData>`))];
    await expect(run({ file })).rejects.toMatchObject({ reason: "listing_rows" });
  });
});
