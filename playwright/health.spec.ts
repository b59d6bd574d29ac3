import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { addSpot } from "@/tests/support/spots";
import { executable } from "./support/demo";
import { expect, test } from "./support/test";

test("the built demo is healthy under both of its names", async ({ demo, request }) => {
  for (const origin of [demo.url, `http://127.0.0.1:${demo.port}`])
    for (const probe of ["/api/health", "/api/health/live"])
      expect((await request.get(origin + probe)).status()).toBe(200);
});

test("another process writes to the running demo's database", async ({ demo, request }) => {
  const spot = await addSpot(demo.context(), { latitude: 49.7, longitude: 5.6 });
  const response = await request.get(`/api/v1/spots/${spot.id}`);
  expect(await response.json()).toMatchObject({ id: spot.id });
});

test("the build holds what it reads at run time: pages, places, photos and the widget", async ({
  page,
  request,
}) => {
  await page.goto("/nl/search?destination=Gent&from=tomorrow");
  const photo = page.locator("main img").first();
  await expect.poll(() => photo.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  expect((await request.get("/mcp/cards")).status()).toBe(200);
});

test("Next keeps no cache in the package's folder, which may be read-only", async ({ request }) => {
  expect((await request.get("/_next/image?url=/icon.svg&w=64&q=75")).status()).toBe(404);
  const built = path.join(realpathSync(executable), "../app/.next");
  expect([existsSync(built), existsSync(path.join(built, "cache"))]).toEqual([true, false]);
});
