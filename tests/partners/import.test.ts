import { gzipSync } from "node:zlib";
import { eq } from "drizzle-orm";
import sharp from "sharp";
import { describe, expect, onTestFinished, test } from "vitest";
import { maxPhotoBytes } from "@/lib/listings/photos/photo-limits";
import { maxDrafts, startDraft } from "@/lib/owners/listing/drafts";
import { importFromPartner } from "@/lib/owners/listing/import-from-partner";
import { findOwnListing } from "@/lib/owners/listing/own-listing";
import { publishListing } from "@/lib/owners/listing/publish-listing";
import { listingDrafts } from "@/lib/owners/tables";
import { findPartnerListings } from "@/lib/partners/find-listing";
import { pastedLinks } from "@/lib/partners/links";
import { partnerPhotoPath, servePartnerPhoto } from "@/lib/partners/photos";
import { userActor, visitor } from "../support/actors";
import { suiteContext } from "../support/context";
import { drivewaySteps, plainPhoto, saveStep } from "../support/owner-listings";
import { listenOnLoopback } from "../support/partner-site";
import { exportOwnerData } from "../support/streamed";
import { addSite, unavailable } from "./support";

const context = suiteContext();

async function ownerAtSite() {
  const [added, owner] = await Promise.all([addSite(context), userActor(context)]);
  const link = `${added.site.origin}/fr/te-huur/42-box-aan-de-kouter?utm_medium=mail`;
  const asker = { language: "en", visitor: owner.userId };
  return {
    ...added,
    owner,
    find: (q) => findPartnerListings(context, { q, ...asker, actor: owner }),
    importIt: (changes = {}, actor = owner) =>
      importFromPartner(context, { q: link, is_mine: "on", photos: ["1", "3"], ...asker, ...changes, actor }),
  };
}

const everythingStored = async () => [await context.db.$count(listingDrafts), await context.photos.list("")];
const redirectTo = (location) => (response) => response.writeHead(302, { location }).end();

test("without a look-up, a link's name is searched and the hit with its id becomes a draft", async () => {
  const { site, owner, importIt } = await ownerAtSite();
  site.paths["/beelden/3.jpg"] = redirectTo("/beelden/moved.jpg");
  const id = await importIt();

  expect(site.seen.calls).toMatchObject([
    { name: "zoek_tekst", arguments: { tekst: "box aan de kouter", taal: "fr" } },
  ]);
  expect(site.seen.paths.filter((path) => path !== "/rpc")).toEqual([
    "/beelden/1.jpg",
    "/beelden/3.jpg",
    "/beelden/moved.jpg",
  ]);
  const { answers, photoKeys, sourceUrl } = await findOwnListing(context, owner, id);
  expect(answers).toMatchObject({
    name: "Box 42 aan de Kouter",
    street: "Kouter",
    house_number: "12",
    postcode: "9000",
    city: "Gent",
    day_price: 1150,
  });
  expect(sourceUrl).toBe(`${site.origin}/nl/te-huur/42-box-42-aan-de-kouter?dag=1`);
  expect(await Promise.all(photoKeys.map((key) => context.photos.list(key)))).toMatchObject([
    { length: 3 },
    { length: 3 },
  ]);

  await expect(publishListing(context, { actor: owner, id, declaration: "on" })).rejects.toThrow(
    "listing_unfinished",
  );
  for (const step of Object.keys(drivewaySteps)) await saveStep(context, owner, id, step);
  await publishListing(context, { actor: owner, id, declaration: "on" });
  const { listings } = await exportOwnerData(context, owner.userId);
  expect(listings).toMatchObject([{ imported_from: sourceUrl, photos: { length: 2 } }]);
});

test("a listing is imported once, at any of its links, also when asked twice at once", async () => {
  const { site, owner, importIt } = await ownerAtSite();
  const outcomes = await Promise.allSettled([importIt(), importIt()]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  const draftId = outcomes.find(({ value }) => value).value;
  const pointsTo = (id) => ({
    reason: "partner_imported",
    details: { links: [{ path: `/en/owner/listings/${id}` }] },
  });
  await expect(importIt()).rejects.toMatchObject(pointsTo(draftId));

  const sourceUrl = `${site.origin}/fr/te-huur/42-un-autre-nom`;
  await context.db.update(listingDrafts).set({ sourceUrl }).where(eq(listingDrafts.id, draftId));
  for (const step of Object.keys(drivewaySteps)) await saveStep(context, owner, draftId, step);
  const spotId = await publishListing(context, { actor: owner, id: draftId, declaration: "on" });
  await expect(importIt()).rejects.toMatchObject(pointsTo(spotId));
  await expect(importIt({ photos: [] }, await userActor(context))).resolves.toMatch(/^web-/);
});

describe("nothing is left behind", () => {
  const oversized = async () => Buffer.concat([await plainPhoto(), Buffer.alloc(maxPhotoBytes)]);

  test.each([
    ["is too large", async (response) => response.end(await oversized()), "too_large.photo"],
    [
      "unpacks to too much",
      async (response) =>
        response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(await oversized())),
      "too_large.photo",
    ],
    [
      "is not what it claims",
      (response) => response.writeHead(200, { "content-type": "image/jpeg" }).end("<svg></svg>"),
      "invalid_input.photo_format",
    ],
    ["is gone", (response) => response.writeHead(404).end(), "service_unavailable.partner"],
    ["redirects for ever", redirectTo("/beelden/3.jpg"), "service_unavailable.partner"],
  ])("when the second photo %s", async (_, answer, message) => {
    const { site, importIt } = await ownerAtSite();
    site.paths["/beelden/3.jpg"] = answer;
    const before = await everythingStored();
    await expect(importIt()).rejects.toMatchObject({
      reason: "partner_photo",
      details: { params: { number: 3 } },
      cause: { message },
    });
    expect(await everythingStored()).toEqual(before);
  });

  test("when a photo redirects off the list, where nothing is asked", async () => {
    const { site, importIt } = await ownerAtSite();
    let requests = 0;
    const elsewhere = await listenOnLoopback(async (_, response) => {
      requests++;
      response.end(await plainPhoto());
    });
    onTestFinished(elsewhere.close);
    site.paths["/beelden/3.jpg"] = redirectTo(`${elsewhere.origin}/3.jpg`);
    const before = await everythingStored();
    await expect(importIt()).rejects.toThrow("partner_photo");
    expect([requests, await everythingStored()]).toEqual([0, before]);
  });

  test("when she has no room for another draft", async () => {
    const { owner, importIt } = await ownerAtSite();
    for (let count = 0; count < maxDrafts; count++)
      await startDraft(context, owner.userId, { answers: { name: `Box ${count}` } });
    const before = await everythingStored();
    await expect(importIt()).rejects.toThrow("listing_drafts");
    expect(await everythingStored()).toEqual(before);
  });
});

test("an import needs an owner, her word, a known link, and at most four of its photos", async () => {
  const { site, importIt } = await ownerAtSite();
  await expect(importIt({}, visitor)).rejects.toThrow("forbidden.signed_out");
  await expect(importIt({ is_mine: undefined })).rejects.toThrow("partner_not_mine");
  await expect(importIt({ photos: ["1", "2", "3", "4", "5"] })).rejects.toThrow("partner_photo_count");
  await expect(importIt({ q: `${site.origin}/nl/contact` })).rejects.toThrow("invalid_input.partner_link");
  expect(site.seen.paths).toEqual([]);
  await expect(importIt({ photos: "6" })).rejects.toThrow(/partner_photo$/);
  await expect(importIt({ q: `${site.origin}/nl/te-huur/43-box` })).rejects.toThrow(
    "not_found.partner_listing",
  );
  site.close();
  await expect(importIt()).rejects.toMatchObject(unavailable);
});

test("a link is found as she pastes it, and a name that only resembles one is searched", async () => {
  const { site, find } = await ownerAtSite();
  const link = `${site.origin}/nl/te-huur/42-box`;
  for (const pasted of [`Kijk eens: ${link}.`, `Mijn box\n<${link}>`, link.replace("http://", "")])
    expect(await find(pasted)).toMatchObject({ isExact: true, spots: [{ id: "42" }] });
  expect(site.seen.calls.map((call) => call.arguments.tekst)).toEqual(["box", "box", "box"]);
  for (const name of ["St.Pieters/Kouter box", "Box 8:00/18:00"])
    expect(await find(name)).toMatchObject({ isExact: false });
});

test.each(["boxen.example/42", "http://www.boxen.example/42", "(WWW.boxen.example/42)"])(
  "%s may stand for a partner's link with or without www",
  (pasted) => {
    expect(pastedLinks(pasted).slice(0, 2)).toEqual([
      "https://boxen.example/42",
      "https://www.boxen.example/42",
    ]);
  },
);

test("the listing whose whole name she typed comes first, and the rest keep the partner's order", async () => {
  const { site, find } = await ownerAtSite();
  site.rows = Array.from({ length: 12 }, (_, ref) => site.row(ref + 1));
  site.rows.push(site.row(13, { titel: "Box aan de Kouter!" }));
  const { spots, mayHaveMore } = await find("box aan de kouter");
  expect(spots.map(({ id }) => id).join(" ")).toBe("13 1 2 3 4 5 6 7");
  expect(mayHaveMore).toBe(true);
  site.rows.length = 7;
  expect(await find("box aan de kouter")).not.toHaveProperty("mayHaveMore");
});

test("a search by words passes on a suggestion, 30 times a minute", async () => {
  const { find } = await ownerAtSite();
  expect(await find("koutr")).toEqual({
    partner: "Boxen",
    isExact: false,
    spots: [],
    didYouMean: ["kouter"],
  });
  for (let count = 1; count < 30; count++) expect((await find("kouter")).spots).toHaveLength(2);
  await expect(find("kouter")).rejects.toThrow("rate_limited");
});

test("a partner's photo is served resized, fetched once, and only where its answer named it", async () => {
  const { site, partner } = await ownerAtSite();
  site.paths["/beelden/wide.png"] = async (response) =>
    response.end(
      await sharp(await plainPhoto())
        .resize(2000)
        .png()
        .toBuffer(),
    );
  const path = partnerPhotoPath(context, partner, `${site.origin}/beelden/wide.png`);
  const query = Object.fromEntries(new URLSearchParams(path.split("?")[1]));
  const [photo] = await Promise.all([1, 2].map(() => servePartnerPhoto(context, query, "visitor")));
  expect(await sharp(photo).metadata()).toMatchObject({ format: "webp", width: 640 });
  await expect(
    servePartnerPhoto(context, { ...query, url: `${site.origin}/beelden/1.jpg` }, "visitor"),
  ).rejects.toThrow("not_found");
  expect(site.seen.paths).toEqual(["/beelden/wide.png"]);
});

test("a photo that failed is fetched again, for a visitor 120 times a minute, and a kept one is free", async () => {
  const { site, partner, owner } = await ownerAtSite();
  site.paths["/beelden/gone.png"] = (response) => response.writeHead(404).end();
  function serve(file) {
    const path = partnerPhotoPath(context, partner, `${site.origin}/beelden/${file}`);
    return servePartnerPhoto(
      context,
      Object.fromEntries(new URLSearchParams(path.split("?")[1])),
      owner.userId,
    );
  }
  const kept = await serve("1.jpg");
  for (let fetches = 1; fetches < 120; fetches++)
    await expect(serve("gone.png")).rejects.toMatchObject(unavailable);
  await expect(serve("gone.png")).rejects.toThrow("rate_limited");
  expect(await serve("1.jpg")).toBe(kept);
  expect(site.seen.paths).toHaveLength(120);
});
