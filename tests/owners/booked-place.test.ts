import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { getCalendarFile } from "@/lib/bookings/pass/calendar-file";
import { revealAccessCode } from "@/lib/bookings/pass/reveal-access-code";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { keyWithholderAt } from "@/lib/listings/key-withholder";
import { listOwnerBookings } from "@/lib/owners/calendar/owner-bookings";
import { suggestPin } from "@/lib/owners/listing/suggest-pin";
import { saveListings } from "@/lib/owners/save-listings";
import { importListings } from "@/lib/owners/spreadsheet/import-listings";
import { places } from "@/lib/places/tables";
import { mailsTo } from "../bookings/support";
import { userActor } from "../support/actors";
import { paidBooking } from "../support/bookings";
import { saveStep } from "../support/owner-listings";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";

const context = sandboxContext({ skipSmtp: true });
const liege = {
  street: "Rue Saint-Gilles",
  postcode: "4000",
  city: "Liège",
  latitude: 50.6371,
  longitude: 5.5623,
};
const seraing = { street: "Rue Ferrer", postcode: "4100", city: "Seraing" };
const farPin = { latitude: 50.6102, longitude: 5.5111 };

async function bookedSpot(overrides = {}) {
  const actor = await userActor(context);
  const spot = await addSpot(context, { ownerId: actor.userId, ...liege, ...overrides });
  const booking = await paidBooking(context, { spot });
  await mailsTo(context, booking.email);
  return {
    actor,
    spot,
    booking,
    save: (listing) =>
      saveListings(context, { ownerId: actor.userId, listings: [{ reference: spot.reference, ...listing }] }),
    place: async () => (await viewPass(context, booking)).place,
    /** Since the confirmation. */
    mails: async () => (await mailsTo(context, booking.email)).slice(1),
  };
}

test.each([
  seraing,
  { postcode: "4100", city: "Seraing" },
  { city: "Seraing" },
  { city: "Seraing", ...farPin },
  { street: "Rue Ferrer", house_number: "3" },
  { house_number: "690", ...farPin },
  { ...seraing, ...farPin, directions: "Elsewhere", access_code: "9999" },
  { name: "Another title", type: "carport" },
])("a booking in Liège keeps its place and its code after %j", async (change) => {
  const { booking, save, place, mails } = await bookedSpot();
  const booked = await place();
  await save(change);
  expect(await place()).toEqual(booked);
  expect(await mails()).toEqual([]);
  context.clock.set("2027-04-21T12:00:00Z");
  expect((await revealAccessCode(context, booking)).code).toBe("0614");
});

test.each([
  [{ house_number: "149" }, { houseNumber: "149" }, /corrected the address.*Rue Saint-Gilles 149/s],
  [{ street: "Rue Reynier" }, { street: "Rue Reynier" }, /corrected the address.*Rue Reynier 147/s],
  [{ street: "rue St-Gilles", ...farPin }, farPin, /corrected the address.*moved the point/s],
  [
    { directions: "Behind 7777", access_code: "7777" },
    { directions: "Behind 7777" },
    /directions.*changed the access code/s,
  ],
])("the correction %j reaches the pass, and is mailed once", async (change, onPass, words) => {
  const { save, place, mails } = await bookedSpot();
  await save(change);
  await save(change);
  expect(await place()).toMatchObject(onPass);
  const sent = await mails();
  expect(sent).toMatchObject([{ text: expect.stringMatching(words) }]);
  expect(sent[0].text).not.toContain("7777");
});

test("a house number that is corrected while a guessed pin gets placed reaches the pass", async () => {
  const { latitude, longitude } = await suggestPin(context, {
    actor: await userActor(context),
    city: "Liège",
    language: "en",
  });
  const { actor, spot, place, mails } = await bookedSpot({ latitude, longitude });
  await saveStep(context, actor, spot.id, "address", {
    ...liege,
    house_number: "149",
    point: "50.6102, 5.5111",
  });
  expect(await place()).toMatchObject({ houseNumber: "149", ...farPin });
  expect(await mails()).toMatchObject([{ text: expect.stringMatching(/corrected the address/) }]);
});

test("a corrected address replaces the event in the driver's calendar", async () => {
  const { booking, save } = await bookedSpot();
  const sequence = async () =>
    Number(/SEQUENCE:(\d+)/.exec((await getCalendarFile(context, booking)).content)[1]);
  const before = await sequence();
  await save({ house_number: "149" });
  expect(await sequence()).toBeGreaterThan(before);
});

test("a move keeps earlier corrections, withholds the kept code, and can be taken back", async () => {
  const { actor, spot, save, place, mails } = await bookedSpot();
  const formerAddress = async () => (await listOwnerBookings(context, { actor })).bookings[0].formerAddress;
  await save({ house_number: "149", access_code: "5521" });
  await save({ ...seraing, access_code: "9999" });
  await save({ directions: "In Seraing" });
  expect(await place()).toMatchObject({
    ...liege,
    houseNumber: "149",
    directions: "Second gate on the left",
  });
  expect((await keyWithholderAt(context.db, spot.id))("5521 and 9999")).not.toMatch(/\d/);
  expect(await mails()).toHaveLength(1);
  expect(await formerAddress()).toBe("Rue Saint-Gilles 149, Liège");
  await save({ ...liege, directions: "Third gate" });
  expect(await formerAddress()).toBeNull();
  expect(await place()).toMatchObject({ directions: "Third gate" });
  expect(await mails()).toHaveLength(2);
});

test("the form and an import go by the same rule", async () => {
  const { actor, spot, place, mails } = await bookedSpot();
  await saveStep(context, actor, spot.id, "access", { directions: "Ring twice" });
  const csv = `reference,name,street,postcode,city,latitude,longitude,day_price\n${spot.reference},Box,Rue Ferrer,4100,Seraing,50.6012,5.5123,12`;
  expect(await importListings(context, { actor, file: [Buffer.from(csv)] })).toMatchObject({ saved: true });
  expect(await place()).toMatchObject({ ...liege, directions: "Ring twice" });
  expect(await mails()).toHaveLength(1);
});

test("whatever she changes, the pass stays in its town, and changes only with a mail", async () => {
  const { save, place, mails } = await bookedSpot();
  const change = fc.constantFrom(
    liege,
    seraing,
    farPin,
    { city: "Seraing" },
    { house_number: "147" },
    { house_number: "2" },
    { directions: "Left" },
    { directions: null },
  );
  for (const listing of fc.sample(change, { seed: 1, numRuns: 15 })) {
    const [before, sent] = [await place(), (await mails()).length];
    await save(listing);
    const after = await place();
    expect(after.city).toBe("Liège");
    expect((await mails()).length - sent).toBe(isDeepStrictEqual(after, before) ? 0 : 1);
  }
});

test("navigation uses the address where the pin is the middle of a town or of an imported street", async () => {
  const town = await suggestPin(context, {
    actor: await userActor(context),
    city: "Liège",
    language: "fr",
  });
  const street = { latitude: 50.6301234567, longitude: 5.5501234567 };
  await context.db.insert(places).values({
    ...street,
    id: "street/1",
    kind: "street",
    names: { local: "Rue Saint-Gilles" },
    aliases: [],
    importance: 0,
    searchText: "saint gilles",
  });
  for (const { latitude, longitude } of [town, { latitude: 50.630123, longitude: 5.550123 }]) {
    const { booking, place } = await bookedSpot({ latitude, longitude });
    const destination = new URL((await place()).navigationUrl).searchParams.get("destination");
    expect(destination).toBe("Rue Saint-Gilles 147, 4000 Liège, Belgium");
    expect((await getCalendarFile(context, booking)).content).not.toContain("GEO:");
  }
});
