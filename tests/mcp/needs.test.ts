import { beforeAll, expect, test } from "vitest";
import { GET as searchApi } from "@/app/api/v1/search/route";
import { seedSamples } from "@/demo/seed-samples";
import { searchWith } from "../support/mcp-clients";
import { addSpot } from "../support/spots";
import { connect, routeContext, thursday } from "./route";

const context = routeContext();
beforeAll(() => seedSamples(context));

const search = async (input) => searchWith(await connect(), { ...thursday, ...input });

async function askApi(input) {
  const request = new Request(
    `https://oprit.test/api/v1/search?${new URLSearchParams({ ...thursday, ...input })}`,
  );
  return (await searchApi(request, { params: Promise.resolve({}) })).json();
}

async function everyFreeSpot(cursor = "") {
  const { spots, next_cursor } = await askApi({ limit: 50, cursor });
  return next_cursor ? [...spots, ...(await everyFreeSpot(next_cursor))] : spots;
}

const idsOf = (spots) => spots.map(({ id }) => id);
const takesCamper = (spot) => (spot.max_height_cm ?? 290) >= 290 && (spot.max_length_cm ?? 650) >= 650;

test.each([
  [{ vehicle_height_cm: 290, vehicle_length_cm: 650 }, (free) => free.filter(takesCamper)],
  [{ features: ["charger"] }, (free) => free.filter(({ features }) => features.includes("charger"))],
  [{ sort: "price" }, (free) => free.toSorted((a, b) => a.price.total - b.price.total)],
  [
    { type: ["garage", "lot"], max_total: 14 },
    (free) => free.filter(({ type, price }) => ["garage", "lot"].includes(type) && price.total <= 14),
  ],
])("among the demo's spots, %j gives the right ones, as the HTTP API does", async (needs, rightOnes) => {
  const free = await everyFreeSpot();
  const { structuredContent: result } = await search(needs);
  expect(result.spots.length).toBeGreaterThan(2);
  expect(idsOf(result.spots)).not.toEqual(idsOf(free).slice(0, 10));
  expect(idsOf(result.spots)).toEqual(idsOf(rightOnes(free)).slice(0, 10));

  const { spots, filters, sort, more_url } = await askApi({ ...needs, limit: 10 });
  expect(result).toMatchObject({ filters, sort, more_url });
  expect(spots).toMatchObject(result.spots.map((spot) => ({ ...spot, ...result.spot_facts[spot.id] })));
  for (const url of [more_url, result.spots[0].url])
    expect([...new URL(url).searchParams.keys()]).toEqual(expect.arrayContaining(Object.keys(needs)));
});

const bouillon = { latitude: 49.794, longitude: 5.068 };
const inBouillon = { destination: "49.794, 5.068", radius_km: 1 };
const textOf = ({ content }) => content[0].text.replaceAll("\u00a0", " ");

beforeAll(async () => {
  await addSpot(context, { ...bouillon, id: "roofed", features: ["covered"], maxHeightCm: 210 });
  await addSpot(context, { ...bouillon, id: "yard", type: "driveway", latitude: 49.8 });
});

test("the text says which spot is covered, which fits, and until when she can cancel", async () => {
  const text = textOf(await search({ ...inBouillon, vehicle_height_cm: 200 }));
  const [first, second] = text.match(/^\d\. .*/gm);
  expect(first).toMatch(/Max\. height 2\.10 m · Covered .* Your vehicle fits/);
  expect(second).toMatch(/about 10 min on foot .* Driveway .* Not stated: height/);
  expect(second).not.toContain("Covered");
  expect(text).toContain("Filters: Vehicle 2.00 m high");
  expect(text).toContain("Free cancellation until Thu 22 April, 00:00");
});

test("a stay from now has begun, and is not promised free cancellation", async () => {
  const answer = await search({ ...inBouillon, from: "today", start_time: "now", end_time: "24:00" });
  expect(answer.structuredContent).toMatchObject({ from: "2027-04-20", free_cancellation_until: null });
  expect(textOf(answer)).toContain("if you cancel, nothing is refunded");
});

test("the widget alone gets the public positions and the photos", async () => {
  const { _meta } = await search(inBouillon);
  expect(_meta["oprit/map"]).toMatchObject({
    destination: bouillon,
    spots: { roofed: { ...bouillon, photos: [{ illustration: true }] }, yard: { latitude: 49.8 } },
  });
});

test("an empty search names the need to give up, and never gives up her vehicle", async () => {
  const anyCar = await search({ ...inBouillon, features: ["charger"] });
  expect(textOf(anyCar)).toMatch(/Free without the filters: .*roofed/);
  const van = await search({ ...inBouillon, features: ["charger"], vehicle_height_cm: 260 });
  expect(textOf(van)).toMatch(/Free without the filter `charger`: .*yard/);
  expect(textOf(van)).not.toContain("without the filters");
  expect(JSON.stringify(van)).not.toContain("roofed");
});

test("when no one need is to blame, it offers what takes her vehicle, and says what is not stated", async () => {
  const needs = { ...inBouillon, features: ["charger", "gated"], max_total: 4, vehicle_height_cm: 260 };
  const near = await search(needs);
  expect(textOf(near)).toMatch(
    /Free without the filters: .*Not stated: height · .*yard.*vehicle_height_cm=260$/m,
  );
  const far = await search({ ...needs, destination: "49.74, 5.068" });
  expect(textOf(far)).toMatch(/Free within 7 km without the filters: .* · 6\.7 km · .*yard/);
  expect(JSON.stringify([near, far])).not.toContain("roofed");
});
