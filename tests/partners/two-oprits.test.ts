import { text } from "node:stream/consumers";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { POST as catalog } from "@/app/mcp/catalog/route";
import { POST as search } from "@/app/mcp/route";
import { GET as photo } from "@/app/photos/[key]/[file]/route";
import { readPhoto } from "@/lib/listings/photos/serve-photos";
import { storePhoto } from "@/lib/listings/photos/store-photo";
import { importFromPartner } from "@/lib/owners/listing/import-from-partner";
import { findOwnListing } from "@/lib/owners/listing/own-listing";
import { addPartner } from "@/lib/partners/manage-partners";
import { searchPartners } from "@/lib/partners/search-partners";
import { publicContext } from "@/lib/public-context";
import { searchSpots } from "@/lib/search/search-spots";
import { routeContext, thursday } from "../mcp/route";
import { userActor } from "../support/actors";
import { suiteContext } from "../support/context";
import { plainPhoto } from "../support/owner-listings";
import { listenOnLoopback } from "../support/partner-site";
import { addSpot } from "../support/spots";

const site = await listenOnLoopback(async (incoming, response) => {
  const { method, headers, url } = incoming;
  const request = new Request(site.origin + url, { method, headers, body: (await text(incoming)) || null });
  const [, , key, file] = url.split("/");
  const route = { "/mcp": search, "/mcp/catalog": catalog }[url] ?? photo;
  const answer = await route(request, { params: { key, file } });
  response.writeHead(answer.status, Object.fromEntries(answer.headers));
  response.end(Buffer.from(await answer.arrayBuffer()));
});
afterAll(site.close);

const theirs = routeContext({ PUBLIC_URL: site.origin });
const ours = suiteContext();

test("one Oprit shows another's spot, and imports it by its link with its photos", async () => {
  const photoKeys = [];
  for (const colour of ["red", "blue"])
    photoKeys.push(await storePhoto(publicContext(), await plainPhoto(colour)));
  const { id } = await addSpot(theirs, { name: "Garage Zuid", dayPrice: 950, photoKeys });
  await addPartner(ours, { name: "Buren", url: site.origin });

  const own = await searchSpots(ours, { ...thursday, language: "fr" });
  expect(own.spots).toEqual([]);
  const [buren] = await searchPartners(ours, own, "driver");
  const shown = await buren.spots;
  expect(shown).toMatchObject([{ id, name: "Garage Zuid", total: 950, photos: { length: 1 } }]);

  const owner = await userActor(ours);
  const choices = { q: shown[0].url, is_mine: "on", photos: ["2", "1"], visitor: "owner" };
  const draft = await findOwnListing(
    ours,
    owner,
    await importFromPartner(ours, { ...choices, actor: owner }),
  );
  expect(draft).toMatchObject({
    answers: { name: "Garage Zuid", day_price: 950 },
    sourceUrl: expect.stringContaining(`${site.origin}/fr/spots/garage-zuid-${id}`),
  });
  const colours = draft.photoKeys.map(async (key) => {
    const { dominant } = await sharp(await readPhoto(ours, { key, file: "320.webp" })).stats();
    return dominant.r > dominant.b ? "red" : "blue";
  });
  expect(await Promise.all(colours)).toEqual(["blue", "red"]);
});
