import { createHash } from "node:crypto";
import sharp from "sharp";
import { expect, test } from "vitest";
import { GET } from "@/app/photos/[key]/[file]/route";
import { spotTypes } from "@/lib/core/spot";
import { drawScene } from "@/lib/listings/photos/drawing/draw-scene";
import { readPhoto } from "@/lib/listings/photos/serve-photos";
import { drawings, shownPhotos } from "@/lib/listings/photos/shown-photos";
import { singleton } from "@/lib/platform/singleton";
import { diskContext } from "./disk-context";

test.each(spotTypes)("each %s gets its own drawing, the same every time", (type) => {
  const draw = (id) => drawScene(drawings.get(shownPhotos({ id, type, photoKeys: [] })[0].key), 320);
  const scenes = [..."23456789"].map((last) => draw(`k7m2p${last}`));
  expect(new Set(scenes).size).toBe(scenes.length);
  expect(draw("k7m2p2")).toBe(scenes[0]);
  expect(scenes.some((scene) => /NaN|undefined|<text/.test(scene))).toBe(false);
});

// Browsers, CDNs and buckets keep a drawing for ever under its key.
test.each([
  ["driveway", "78296e2ea12496bf"],
  ["garage", "e47f90c2323cfcf2"],
  ["carport", "c962f4eb890a543e"],
  ["lot", "1dfabef25e5a97cc"],
])("the key of a %s's drawing stands for the same picture in every release", (type, digest) => {
  const scenes = createHash("sha256");
  for (let variant = 0; variant < 8; variant++)
    scenes.update(drawScene(drawings.get(`drawn-${type}-${variant}`), 320).replace(/(\.\d{3})\d+/g, "$1"));
  expect(scenes.digest("hex").slice(0, 16)).toBe(digest);
});

test("the route draws on first request, for any origin to keep", async () => {
  const { photos } = await diskContext();
  singleton("public-context", () => ({ photos }));
  const get = (file) =>
    GET(new Request("https://oprit.test"), { params: Promise.resolve({ key: "drawn-garage-7", file }) });
  const response = await get("640.webp");
  expect(response.headers.get("cache-control")).toContain("immutable");
  expect(response.headers.get("cross-origin-resource-policy")).toBe("cross-origin");
  expect(await sharp(await response.arrayBuffer()).metadata()).toMatchObject({
    format: "webp",
    width: 640,
    height: 427,
  });
  expect((await get("641.webp")).status).toBe(404);
  expect(await photos.list("")).toEqual(["drawn-garage-7/640.webp"]);
});

test.each(["drawn-garage-499", "drawn-garage-07", "drawn-castle-1", "../secret", "unknown"])(
  "the made-up key %s finds and stores nothing",
  async (key) => {
    const context = await diskContext();
    expect(await readPhoto(context, { key, file: "320.webp" })).toBeUndefined();
    expect(await context.photos.list("")).toEqual([]);
  },
);
