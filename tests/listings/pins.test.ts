import { eq } from "drizzle-orm";
import { beforeAll, describe, expect, test } from "vitest";
import { currentAccess } from "@/lib/bookings/booked-place";
import { distanceM } from "@/lib/core/geo";
import { findListings } from "@/lib/listings/stored-listings";
import { spots } from "@/lib/listings/tables";
import { startingPin } from "@/lib/owners/listing/choose-pin";
import { findOwnListing } from "@/lib/owners/listing/own-listing";
import { previewListing } from "@/lib/owners/listing/preview-listing";
import { publishListing } from "@/lib/owners/listing/publish-listing";
import { maxUploadPins } from "@/lib/owners/spreadsheet/upload-listings";
import { createGazetteer } from "@/lib/places/gazetteer";
import { asGuess, guessedPinsAmong, isGuessedPin } from "@/lib/places/is-guessed-pin";
import { seededRandom } from "@/lib/platform/seeded-random";
import { bestFile, importText } from "../places/support";
import { workbook } from "../spreadsheet/support";
import { userActor } from "../support/actors";
import { paidBooking } from "../support/bookings";
import { suiteContext } from "../support/context";
import { addDraft, saveStep } from "../support/owner-listings";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { listerstraat, newOwner, sheet, unpinned, upload } from "./support";

const context = sandboxContext();
const [first, third] = [51.1312, 51.1352].map((latitude) => ({ latitude, longitude: 5.4512 }));
const byHand = { latitude: 51.13131, longitude: 5.45131 };
const details = (report) => report.problems.map(({ detail }) => detail);

/** A street of two houses around `latitude`. */
const street = (nl, latitude) =>
  [-0.001, 0.001].map((offset) => ({ ...listerstraat[0], id: nl, nl, at: `${latitude + offset},5.4612` }));

beforeAll(() => importText(context, bestFile(listerstraat)));

test("a guess lies within 15 m of its point and is known as one, which the house there is not", async () => {
  const random = seededRandom("guesses");
  const degrees = (from, to) => Number(random.uniform(from, to).toFixed(5));
  const houses = Array.from({ length: 1000 }, () => ({
    latitude: degrees(49.5, 51.5),
    longitude: degrees(2.5, 6.4),
  }));
  const guesses = houses.map(asGuess);
  expect(Math.max(...houses.map((house, at) => distanceM(house, guesses[at])))).toBeLessThan(15);
  expect([...(await guessedPinsAmong(context.db, [...houses, ...guesses]))]).toEqual(guesses);
});

describe("an import without coordinates", () => {
  test("places each row at its house or on its street, and leaves given coordinates alone", async () => {
    const owner = newOwner(context);
    const report = await owner.import(
      sheet(
        unpinned,
        { ...unpinned, reference: "G-2", house_number: "" },
        { ...unpinned, ...byHand, reference: "G-3" },
      ),
    );
    expect(report).toMatchObject({
      saved: true,
      pins: [
        { row: 2, reference: "G-1", precision: "house", address: "Listerstraat 1, 3990 Peer", ...first },
        { row: 3, reference: "G-2", precision: "street" },
      ],
    });
    expect(await owner.spot()).toMatchObject({ ...first, id: report.pins[0].spotId });
    expect(await isGuessedPin(context.db, await owner.spot("G-2"))).toBe(true);
    expect(await owner.spot("G-3")).toMatchObject(byHand);
  });

  test.each(["3B", "5", "box 3", "naast 3"])(
    "guesses for number %s, and leaves number 3 its pin",
    async (house_number) => {
      const [owner, neighbour] = [newOwner(context), newOwner(context)];
      expect((await owner.import(sheet({ ...unpinned, house_number }))).pins).toMatchObject([
        { precision: "street" },
      ]);
      const { pins } = await neighbour.import(sheet({ ...unpinned, house_number: "nr. 3 bus 1" }));
      expect(pins).toMatchObject([{ ...third, precision: "house" }]);
    },
  );

  test.each(["belgian", "xlsx"])("a guess is still one after an export as %s", async (format) => {
    const [owner, heir] = [newOwner(context), newOwner(context)];
    await owner.import(sheet({ ...unpinned, house_number: "3B" }));
    expect((await heir.import(await owner.export(format))).warnings).toHaveProperty("pin_guessed");
  });

  test("needs no columns for them, in CSV or in a workbook", async () => {
    const rows = [
      ["reference", "name", "street", "house_number", "postcode", "city", "day_price"],
      ["G-1", "Box", "listerstr.", 3, 3990, "PEER", 12],
    ];
    for (const file of [rows.join("\n"), await workbook({ Spots: rows })]) {
      const owner = newOwner(context);
      await owner.import(file);
      expect(await owner.spot()).toMatchObject(third);
    }
  });

  test("refuses by name a row that is not on a known street of its town, beside its other faults", async () => {
    const owner = newOwner(context);
    const report = await owner.import(
      sheet(
        unpinned,
        { ...unpinned, reference: "G-2", street: "Xqzwvstraat", day_price: "" },
        { ...unpinned, reference: "G-3", postcode: "9000", city: "Gent" },
      ),
    );
    expect(details(report)).toEqual([
      expect.stringMatching(/^Row 3, column day_price/),
      expect.stringMatching(
        /^Row 3, column street: “G-2” cannot be placed.*Xqzwvstraat 1, 3990 Peer.*latitude/,
      ),
      expect.stringMatching(/^Row 4, column street: “G-3” cannot be placed/),
    ]);
    expect(await owner.spot()).toBeUndefined();
  });

  test("keeps a stored pin until the address says something else", async () => {
    const owner = newOwner(context);
    await owner.import(sheet({ ...unpinned, ...byHand }, { reference: "G-2", street: "Xqzwvstraat" }));
    const unknown = { reference: "G-2", street: "Xqzwvstraat", latitude: "", longitude: "" };
    const same = await owner.import(sheet({ ...unpinned, street: "LISTERSTRAAT" }, unknown));
    expect(same).toMatchObject({ saved: true, pins: [] });
    expect(await owner.spot()).toMatchObject(byHand);
    const moved = await owner.import(sheet({ ...unpinned, house_number: "3" }));
    expect(moved.pins).toMatchObject([{ isReplacement: true }]);
    expect(await owner.spot()).toMatchObject(third);
  });

  test("lets a house number that is filled in replace a guess, but not her own pin", async () => {
    const owner = newOwner(context);
    const bare = { ...unpinned, house_number: "" };
    await owner.import(sheet(bare, { ...bare, ...byHand, reference: "G-2" }));
    await owner.import(sheet(unpinned, { ...unpinned, reference: "G-2" }));
    expect([await owner.spot(), await owner.spot("G-2")]).toMatchObject([first, byHand]);
  });

  test("moves a spot with its stored house number, and leaves its booking at the old address", async () => {
    const actor = await userActor(context);
    const spot = await addSpot(context, { ownerId: actor.userId, houseNumber: "3" });
    const booking = await paidBooking(context, { spot });
    const { house_number, ...address } = unpinned;
    const { confirm } = await upload(context, actor, sheet({ ...address, reference: spot.reference }));
    expect((await confirm({ pins_checked: "on" })).pins).toMatchObject([third]);
    expect(await currentAccess(context.db, booking, context.clock.now())).toMatchObject({
      hasMoved: true,
      place: booking.place,
    });
  });

  test("looks each address up once", async () => {
    const steps = [];
    const rows = Array.from({ length: 150 }, (_, at) => ({
      ...unpinned,
      reference: `R-${at}`,
      house_number: 1 + (at % 2),
    }));
    const report = await newOwner(context).import(sheet(...rows), {
      dryRun: true,
      onLocated: (...step) => steps.push(step),
    });
    expect([report.pins.length, steps.at(-1)]).toEqual([150, [2, 2]]);
  });
});

describe("on the website", () => {
  test("she confirms the pins, and gets those that she saw although the street has shifted", async () => {
    const actor = await userActor(context);
    await importText(context, bestFile(street("Vinkenlaan", 51.1412)));
    const content = sheet({ ...unpinned, street: "Vinkenlaan", house_number: "" });
    const { confirm } = await upload(context, actor, content);
    await expect(confirm()).rejects.toThrow("listing_pins_unchecked");

    await importText(context, bestFile(street("Vinkenlaan", 51.1452)));
    await confirm({ pins_checked: "on" });
    const [saved] = await findListings(context.db, actor.userId, ["G-1"]);
    expect(saved).toMatchObject(asGuess({ latitude: 51.1412, longitude: 5.4612 }));
    expect(await isGuessedPin(context.db, saved)).toBe(true);
    expect((await newOwner(context).import(content, { dryRun: true })).pins).toMatchObject([
      asGuess({ latitude: 51.1452, longitude: 5.4612 }),
    ]);
  });

  test("a row whose spot has moved since the preview gets no pin that she has not seen", async () => {
    const actor = await userActor(context);
    await (await upload(context, actor, sheet({ ...unpinned, ...byHand }))).confirm();
    const { confirm } = await upload(context, actor, sheet({ ...unpinned, day_price: "9" }));
    await context.db.update(spots).set({ street: "Kerkstraat" }).where(eq(spots.ownerId, actor.userId));
    expect(details(await confirm())).toEqual([expect.stringMatching(/^Row 2: “G-1” was changed or deleted/)]);
  });

  /** Its geocoder knows no address, and takes this long to say so. */
  function withGeocoder(seconds) {
    async function geocoder() {
      context.clock.set(new Date(context.clock.now().getTime() + seconds * 1000));
      return [];
    }
    const settings = { ...context.settings, GEOCODER_URL: "http://127.0.0.1" };
    return { ...context, settings, gazetteer: createGazetteer({ ...context, geocoder }) };
  }

  test("slow look-ups end before a proxy gives up, while the command waits for them all", async () => {
    const rows = Array.from({ length: 30 }, (_, at) => ({
      ...unpinned,
      reference: `R-${at}`,
      house_number: 101 + at,
    }));
    const [slow, actor, start] = [withGeocoder(3), await userActor(context), context.clock.now()];
    await expect(upload(slow, actor, sheet(...rows))).rejects.toThrow("listing_pins_slow");
    expect(context.clock.now() - start).toBeLessThan(45_000);
    expect((await newOwner(slow).import(sheet(...rows))).pins).toHaveLength(30);
  });

  test("with a geocoder, a refused row does not blame the address alone", async () => {
    const content = sheet({ ...unpinned, street: "Xqzwvstraat" });
    const refusal = async (site) =>
      details((await upload(site, await userActor(context), content)).report)[0];
    expect(await refusal(withGeocoder(0))).toMatch(/“G-1” cannot be placed.*try again/);
    expect(await refusal(context)).not.toMatch(/try again/);
  });

  test("more pins than she can check are refused", async () => {
    const rows = Array.from({ length: maxUploadPins + 1 }, (_, at) => ({
      ...unpinned,
      reference: `R-${at}`,
    }));
    const { report } = await upload(context, await userActor(context), sheet(...rows));
    expect(details(report)).toEqual([expect.stringMatching(/^2,001 rows need a pin/)]);
  });
});

describe("the form", () => {
  const { latitude, longitude, ...address } = unpinned;
  const shown = { point: "51.1312, 5.4512", suggested_point: "51.1312, 5.4512" };
  const publish = (actor, id) => publishListing(context, { actor, id, declaration: "on" });

  test.each([
    [{}, "house"],
    [{ house_number: "" }, "street"],
    [{ street: "Xqzwvstraat" }, "town"],
  ])("with %j starts at the %s, and publishes only a house", async (changes, precision) => {
    const actor = await userActor(context);
    const typed = { ...address, ...changes };
    const start = await startingPin(context, { ...typed, actor, language: "en" });
    expect(start.precision).toBe(precision);
    const id = await addDraft(context, actor);
    await saveStep(context, actor, id, "address", { ...typed, point: start.pin });
    const { warnings, listing } = await previewListing(context, { actor, id, language: "en" });
    expect(await startingPin(context, { ...listing.answers, actor, language: "en" })).toEqual(start);
    const outcome = await publish(actor, id).then(
      () => "published",
      ({ reason }) => reason,
    );
    expect([outcome, ...warnings.filter((warning) => warning.startsWith("pin"))]).toEqual(
      precision === "house" ? ["published", "pin_at_house"] : ["listing_pin_guessed", "pin_unmoved"],
    );
  });

  test("does not take a suggestion for an earlier address as her pin", async () => {
    const actor = await userActor(context);
    const id = await addDraft(context, actor);
    await saveStep(context, actor, id, "address", { ...address, ...shown, house_number: "3" });
    expect((await findOwnListing(context, actor, id)).answers).toMatchObject(third);
  });

  test("moves a published spot only to the house that she was shown", async () => {
    const actor = await userActor(context);
    const id = await publish(actor, await addDraft(context, actor));
    const move = (more) => saveStep(context, actor, id, "address", { ...address, ...more });
    await expect(move({ point: "" })).rejects.toThrow("listing_pin_guessed");
    await expect(move({ ...shown, house_number: "3" })).rejects.toThrow("listing_pin_guessed");
    await move(shown);
    expect((await findOwnListing(context, actor, id)).answers).toMatchObject(first);
  });
});

// Its one connection makes a look-up inside the transaction wait for ever.
describe("on the embedded database", () => {
  const embedded = suiteContext({ engine: "embedded" });

  test("an upload is placed and saved", async () => {
    await importText(embedded, bestFile(listerstraat));
    const { confirm } = await upload(embedded, await userActor(embedded), sheet(unpinned));
    expect(await confirm({ pins_checked: "on" })).toMatchObject({ saved: true, pins: [first] });
  });
});
