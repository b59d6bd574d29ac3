import { readdir } from "node:fs/promises";
import { eq } from "drizzle-orm";
import { beforeEach, describe, expect, test } from "vitest";
import { deleteAccount } from "@/lib/accounts/delete-account";
import { spotSecrets, spots } from "@/lib/listings/tables";
import {
  addPhoto,
  eraseRemovedPhotos,
  movePhoto,
  removePhoto,
  restorePhoto,
} from "@/lib/owners/listing/change-photos";
import { deleteDraft, maxDrafts } from "@/lib/owners/listing/drafts";
import { listOwnListings } from "@/lib/owners/listing/list-own-listings";
import { findOwnListing } from "@/lib/owners/listing/own-listing";
import { previewListing } from "@/lib/owners/listing/preview-listing";
import { pauseListing, publishListing } from "@/lib/owners/listing/publish-listing";
import { leaveListingStep } from "@/lib/owners/listing/save-listing-step";
import { firstOpenStep } from "@/lib/owners/listing/steps";
import { typicalDayPrice } from "@/lib/owners/listing/typical-day-price";
import { explainError } from "@/lib/platform/explain-error";
import { getSpot } from "@/lib/search/get-spot";
import { userActor } from "../support/actors";
import { paidBooking } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { addDraft, addPlainPhoto, saveStep } from "../support/owner-listings";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";

const context = sandboxContext();
let owner: Awaited<ReturnType<typeof userActor>>;
beforeEach(async () => {
  owner = await userActor(context);
});

const own = (id) => findOwnListing(context, owner, id);
const publish = (id) => publishListing(context, { actor: owner, id, declaration: "on" });
const preview = (id) => previewListing(context, { actor: owner, id, language: "en" });
const leave = (id, step, typed) =>
  leaveListingStep(context, { id, step, language: "en", ...typed, actor: owner });
const merelbeke = { postcode: "9820", city: "Merelbeke" };
const errorOf = (work) =>
  work.then(
    () => expect.unreachable(),
    (error) => explainError(error, "en", context.log),
  );

describe("a draft", () => {
  test("keeps each step, and is no spot until every step is done and she has made her declaration", async () => {
    const id = await addDraft(context, owner, ["address", "space"]);
    expect((await own(id)).answers).toMatchObject({ house_number: "147", features: ["charger", "lit"] });
    await expect(publish(id)).rejects.toThrow("listing_unfinished");
    expect(await saveStep(context, owner, id, "photos")).toEqual({ id, next: "prices" });
    for (const step of ["prices", "hours", "access"]) await saveStep(context, owner, id, step);
    await expect(publishListing(context, { actor: owner, id })).rejects.toThrow("listing_declaration");
    expect(await context.db.$count(spots, eq(spots.ownerId, owner.userId))).toBe(0);
  });

  test("is published once, with its photos, and looks as its preview did", async () => {
    const draft = await addDraft(context, owner);
    await addPlainPhoto(context, owner, draft);
    const { shown } = await preview(draft);
    const [id, again] = await Promise.all([publish(draft), publish(draft)]);
    expect(again).toBe(id);
    expect(await getSpot(context, { spot_id: id, language: "en" })).toMatchObject({
      ...shown,
      id,
      url: expect.any(String),
    });
    const [secrets] = await context.db.select().from(spotSecrets).where(eq(spotSecrets.spotId, id));
    expect(secrets).toMatchObject({
      accessCode: "0614",
      latitude: 51.03512,
      declaredAt: context.clock.now(),
    });
    expect((await listOwnListings(context, { actor: owner })).listings).toMatchObject([
      { id, status: "published" },
    ]);
  });

  test.each([
    ["address", { point: "3.7056, 51.0351" }, "point", "swapped"],
    ["address", { point: "48.85, 2.35" }, "point", "outside Belgium"],
    ["address", { point: "by the church" }, "point", "Put the pin on the map"],
    ["address", { point: "", postcode: "9999", city: "Xqzwv" }, "point", "Put the pin on the map"],
    ["prices", { day_price: "" }, "day_price", "Fill in “Price per day (€)”"],
    ["hours", { opening_hours: "off" }, undefined, "at least one day"],
  ])("refuses the %s step with %j beside its field", async (step, changes, field, sentence) => {
    const problem = await errorOf(saveStep(context, owner, "new", step, changes));
    expect([problem.field, problem.detail]).toEqual([field, expect.stringContaining(sentence)]);
  });

  test("without a pin starts in the town, says so, and is not published until she has placed it", async () => {
    const id = await addDraft(context, owner);
    await saveStep(context, owner, id, "address", { point: "" });
    expect((await preview(id)).warnings).toContain("pin_unmoved");
    await expect(publish(id)).rejects.toThrow("listing_pin_guessed");
    const { latitude, longitude } = (await own(id)).answers;
    await saveStep(context, owner, id, "address", { point: `${latitude}, ${longitude}` });
    await expect(publish(id)).rejects.toThrow("listing_pin_guessed");
    await saveStep(context, owner, id, "address");
    expect((await own(await publish(id))).status).toBe("published");
  });

  test("that moves from Ghent to Merelbeke takes its pin along, as a guess", async () => {
    const id = await addDraft(context, owner);
    await saveStep(context, owner, id, "address", { street: "St.-Denijslaan", house_number: "149" });
    expect((await own(id)).answers.latitude).toBe(51.03512);
    await saveStep(context, owner, id, "address", merelbeke);
    expect((await own(id)).answers.latitude).toBeCloseTo(50.995, 1);
    await expect(publish(id)).rejects.toThrow("listing_pin_guessed");
  });

  test("keeps what she typed in a step that she leaves, and opens there again", async () => {
    const id = await addDraft(context, owner, ["address"]);
    await leave(id, "space", { type: "garage", spaces: "two", features: "lit" });
    await leave(id, "prices", { day_price: "", week_price: "50,-" });
    expect((await own(id)).unfinished).toEqual({
      space: { type: "garage", spaces: "two", features: ["lit"] },
      prices: { day_price: "", week_price: "50,-" },
    });
    expect(firstOpenStep(await own(id))).toBe("space");
    await saveStep(context, owner, id, "space");
    expect(Object.keys((await own(id)).unfinished)).toEqual(["prices"]);
  });

  test("saves a finished step that she leaves, or is unfinished again if it is wrong", async () => {
    const id = await addDraft(context, owner);
    await leave(id, "prices", { day_price: "14" });
    expect((await own(id)).answers.day_price).toBe(1400);
    await leave(id, "prices", { day_price: "fifteen" });
    await expect(publish(id)).rejects.toThrow("listing_unfinished");
  });

  test("begins with half an address, but not with none", async () => {
    await leave("new", "address", { street: "", city: "" });
    await leave("new", "address", { street: "Kerkstraat", postcode: "90" });
    expect((await listOwnListings(context, { actor: owner })).listings).toMatchObject([
      { address: "Kerkstraat" },
    ]);
  });

  test("with a price that drivers will not pay is previewed with what they do pay", async () => {
    const id = await addDraft(context, owner);
    await saveStep(context, owner, id, "prices", { day_price: "0,30", hour_price: "" });
    expect((await preview(id)).priceWarnings).toEqual([
      { kind: "day_too_low", amounts: { asked: "€0.30", paid: "€3.00" } },
    ]);
  });

  test("is one of a limited number", async () => {
    for (let count = 0; count < maxDrafts; count++)
      await saveStep(context, owner, "new", "address", { house_number: `${count + 1}` });
    await expect(addDraft(context, owner, ["address"])).rejects.toThrow("listing_drafts");
  });

  test("is started once when its first step is sent again, and anew once she has gone on", async () => {
    const id = await addDraft(context, owner, ["address"]);
    expect(await addDraft(context, owner, ["address"])).toBe(id);
    await leave("new", "address", { street: "Kerkstr" });
    await leave("new", "address", { street: "Kerkstr" });
    expect((await listOwnListings(context, { actor: owner })).listings).toHaveLength(2);
    await saveStep(context, owner, id, "space");
    expect(await addDraft(context, owner, ["address"])).not.toBe(id);
  });
});

describe("a spot", () => {
  test("that was imported is edited through the same steps, which leave the rest alone", async () => {
    const { id } = await addSpot(context, { ownerId: owner.userId, features: ["lit"], noticeMinutes: 60 });
    const before = await own(id);
    expect(await saveStep(context, owner, id, "space", { type: "garage", features: undefined })).toEqual({
      id,
    });
    expect(await own(id)).toMatchObject({
      status: "published",
      answers: { ...before.answers, features: [] },
      spot: { noticeMinutes: 60 },
    });
  });

  test("gets another address only with a pin that she placed for it, or vouches for", async () => {
    const id = await publish(await addDraft(context, owner));
    const move = (more) => saveStep(context, owner, id, "address", { ...merelbeke, ...more });
    await expect(move()).rejects.toThrow("listing_pin_left");
    await expect(move({ point: "" })).rejects.toThrow("listing_pin_guessed");
    expect((await own(id)).answers.city).toBe("Gent");
    await move({ pin_kept: "on" });
    await move({ street: "Hundelgemsesteenweg", point: "51.0012, 3.7488" });
    expect((await own(id)).answers).toMatchObject({ city: "Merelbeke", latitude: 51.0012 });
  });

  test("is paused and resumed, but not deleted", async () => {
    const id = await publish(await addDraft(context, owner));
    await pauseListing(context, { actor: owner, id });
    await expect(getSpot(context, { spot_id: id })).rejects.toThrow("not_found");
    await expect(deleteDraft(context, { actor: owner, id })).rejects.toThrow("listing_not_a_draft");
    await publishListing(context, { actor: owner, id });
    expect((await own(id)).status).toBe("published");
  });

  test.each([
    ["suspended", "listing_suspended"],
    ["draft", "listing_declaration"],
  ])("that is %s does not get online by pausing and resuming", async (status, reason) => {
    const { id } = await addSpot(context, { ownerId: owner.userId, status });
    await pauseListing(context, { actor: owner, id });
    await saveStep(context, owner, id, "prices");
    await expect(publishListing(context, { actor: owner, id })).rejects.toThrow(reason);
    expect((await own(id)).status).toBe(status);
  });

  test("keeps the hours and spaces that bookings need, and lists those bookings", async () => {
    const spot = await addSpot(context, { ownerId: owner.userId, spaces: 2 });
    const evening = { spot, start_time: "17:00", end_time: "19:00" };
    await paidBooking(context, { ...evening, plate: "1-AAA-111" });
    await paidBooking(context, { ...evening, plate: "1-BBB-222" });
    await paidBooking(context, { spot, start_time: "09:00", end_time: "12:00", plate: "1-CCC-333" });
    const before = await own(spot.id);
    for (const step of ["hours", "space"]) {
      const { detail, links } = await errorOf(saveStep(context, owner, spot.id, step));
      expect(detail).toContain("2 bookings");
      expect(links.map(({ label }) => label.split(" · ").at(-1)).sort()).toEqual(["1-AAA-111", "1-BBB-222"]);
      for (const { path } of links) expect(path).toMatch(/^\/en\/owner\/bookings\/[\w-]{36}$/);
    }
    expect(await own(spot.id)).toEqual(before);
  });

  test("is one of many, a page at a time", async () => {
    for (let count = 0; count < 26; count++) await addSpot(context, { ownerId: owner.userId });
    const pages = await Promise.all(
      ["x", "9"].map((page) => listOwnListings(context, { actor: owner, page })),
    );
    expect(pages.map(({ page }) => page)).toEqual([1, 2]);
    expect(new Set(pages.flatMap(({ listings }) => listings.map(({ id }) => id))).size).toBe(26);
  });

  test("is told the median price nearby, where there are neighbours", async () => {
    const ostend = { latitude: 51.228, longitude: 2.925 };
    expect(await typicalDayPrice(context, { ...ostend, id: "new" })).toBeUndefined();
    for (const dayPrice of [500, 800, 9000]) await addSpot(context, { ...ostend, dayPrice });
    expect(await typicalDayPrice(context, { ...ostend, id: "new" })).toBe(800);
  });
});

describe("photos", () => {
  async function files() {
    await runJobs(context);
    return (await readdir(context.settings.dataDir, { recursive: true }))
      .filter((name) => name.endsWith(".webp"))
      .sort();
  }

  test("stop at eight, also when sent at once, and leave no file behind", async () => {
    const before = await files();
    const id = await addDraft(context, owner, ["address"]);
    const outcomes = await Promise.allSettled(
      Array.from({ length: 10 }, () => addPlainPhoto(context, owner, id)),
    );
    expect(outcomes.filter(({ status }) => status === "fulfilled")).toHaveLength(8);
    expect(await files()).toHaveLength(before.length + 8 * 3);
    await expect(addPhoto(context, { actor: owner, id, read: () => expect.unreachable() })).rejects.toThrow(
      "photo_count",
    );
    await removePhoto(context, { actor: owner, id, key: (await own(id)).photoKeys[0] });
    await deleteDraft(context, { actor: owner, id });
    expect(await files()).toEqual(before);
  });

  test("are removed once however often she asks, and can be put back for a day", async () => {
    const before = await files();
    const draft = await addDraft(context, owner);
    const keys = [];
    for (let count = 0; count < 3; count++) keys.push(await addPlainPhoto(context, owner, draft));
    const twice = (change, id) =>
      Promise.all([1, 2].map(() => change(context, { actor: owner, id, key: keys[1] })));
    await twice(removePhoto, draft);
    const id = await publish(draft);
    expect((await own(id)).photoKeys).toEqual([keys[0], keys[2]]);
    context.clock.advance({ hours: 23 });
    await eraseRemovedPhotos(context);
    await twice(restorePhoto, id);
    expect((await own(id)).photoKeys).toEqual(keys);
    expect(await files()).toHaveLength(before.length + 3 * 3);

    await twice(removePhoto, id);
    context.clock.advance({ hours: 25 });
    await eraseRemovedPhotos(context);
    expect(await files()).toHaveLength(before.length + 2 * 3);
    await expect(twice(restorePhoto, id)).rejects.toThrow("removed_photo");
  });

  test("that were removed go with her account", async () => {
    const before = await files();
    const id = await addDraft(context, owner, ["address"]);
    await removePhoto(context, { actor: owner, id, key: await addPlainPhoto(context, owner, id) });
    await deleteAccount(context, { actor: owner, email: owner.email });
    expect(await files()).toEqual(before);
  });

  test("are reordered, and only within their own listing", async () => {
    const { id } = await addSpot(context, { ownerId: owner.userId, photoKeys: ["a", "b", "c"] });
    await movePhoto(context, { actor: owner, id, key: "c", position: "0" });
    expect((await own(id)).photoKeys).toEqual(["c", "a", "b"]);
    await expect(movePhoto(context, { actor: owner, id, key: "d", position: 0 })).rejects.toThrow(
      "not_found",
    );
    await expect(removePhoto(context, { actor: owner, id, key: "d" })).rejects.toThrow("not_found");
  });
});
