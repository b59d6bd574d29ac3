import sharp from "sharp";
import { expect, test } from "vitest";
import { maxPhotoBytes } from "@/lib/listings/photos/photo-limits";
import { photoName, photoWidths } from "@/lib/listings/photos/photo-url";
import { deletePhoto, storePhoto } from "@/lib/listings/photos/store-photo";
import { explainAppError } from "@/lib/platform/explain-error";
import { diskContext } from "./disk-context";

const plain = (width, height, background = "red") =>
  sharp({ create: { width, height, channels: 3, background }, limitInputPixels: false });
const startingWith = (header) => Buffer.concat([Buffer.from(header, "latin1"), Buffer.alloc(200)]);

test("a sideways photo with a location is stored upright and bare, in every width", async () => {
  const context = await diskContext();
  const sideways = await plain(3000, 1500)
    .composite([{ input: await plain(1000, 1500, "blue").png().toBuffer(), left: 0, top: 0 }])
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD3: { GPSLatitudeRef: "N", GPSLatitude: "51/1 3/1 0/1" } })
    .jpeg()
    .toBuffer();
  expect(await sharp(sideways).metadata()).toMatchObject({ orientation: 6, exif: expect.any(Buffer) });

  const key = await storePhoto(context, sideways);
  for (const width of photoWidths) {
    const stored = sharp(await context.photos.get(photoName(key, width)));
    const { exif, xmp, icc, orientation, ...metadata } = await stored.metadata();
    expect(metadata).toMatchObject({ format: "webp", width, height: width * 2 });
    expect(exif ?? xmp ?? icc ?? orientation).toBeUndefined();
    const [, , blueAtTopRight] = await stored
      .extract({ left: width - 1, top: 0, width: 1, height: 1 })
      .raw()
      .toBuffer();
    expect(blueAtTopRight).toBeGreaterThan(200);
  }
  await deletePhoto(context, key);
  expect(await context.photos.list("")).toEqual([]);
});

test.each([
  ["a 200-megapixel photo", () => plain(16_320, 12_240).jpeg({ optimiseCoding: false }), 1280],
  ["a progressive 50-megapixel photo", () => plain(8160, 6144).jpeg({ progressive: true }), 1280],
  ["a small transparent PNG", () => plain(400, 300).ensureAlpha(0.5).png(), 400],
  ["a grey JPEG", () => plain(400, 300).toColourspace("b-w").jpeg(), 400],
  ["an AVIF", () => plain(64, 48).avif(), 64],
])("%s is accepted and never enlarged", { timeout: 60_000 }, async (_name, image, width) => {
  const context = await diskContext();
  const key = await storePhoto(context, await image().toBuffer());
  expect(await sharp(await context.photos.get(photoName(key, 1280))).metadata()).toMatchObject({ width });
});

test.each([
  ["photo", "60", () => Buffer.alloc(maxPhotoBytes + 1)],
  [
    "photo_heavy",
    "JPEG",
    () => plain(8000, 6000).jpeg({ progressive: true, chromaSubsampling: "4:4:4" }).toBuffer(),
  ],
  ["photo_pixels", "30000", () => plain(30_000, 10).png().toBuffer()],
  ["photo_heic", "HEIC", () => startingWith("\0\0\0\x18ftypheic")],
  ["photo_video", "MOV", () => startingWith("\0\0\0\x14ftypqt  ")],
  ["photo_raw", "CR3", () => startingWith("\0\0\0\x18ftypcrx ")],
  ["photo_format", "PDF", () => startingWith("%PDF-1.7")],
  ["photo_format", "SVG", () => Buffer.from('<?xml version="1.0"?><svg width="9" height="9"/>')],
  ["photo_damaged", "JPEG", () => Buffer.alloc(0)],
  ["photo_damaged", "JPEG", async () => (await plain(900, 600).jpeg().toBuffer()).subarray(0, 1500)],
])("refuses with %s, naming %s in every language", async (reason, named, file) => {
  const context = await diskContext();
  const refused = await storePhoto(context, await file()).catch((error) => error);
  expect(refused.reason).toBe(reason);
  for (const language of ["nl", "fr", "de", "en"]) {
    expect(explainAppError(refused, language).detail).toContain(named);
  }
  expect(await context.photos.list("")).toEqual([]);
});

test("a spot that lets go of a drawing leaves it for the others", async () => {
  const context = await diskContext();
  await context.photos.put("drawn-lot-1/320.webp", Buffer.from("drawn"));
  await deletePhoto(context, "drawn-lot-1");
  expect(await context.photos.list("")).toEqual(["drawn-lot-1/320.webp"]);
});

test("a store that fails halfway keeps nothing", async () => {
  const { photos } = await diskContext();
  const put = (name, bytes) =>
    name.endsWith("/1280.webp") ? Promise.reject(new Error("full")) : photos.put(name, bytes);
  const photo = await plain(90, 60).jpeg().toBuffer();
  await expect(storePhoto({ photos: { ...photos, put } }, photo)).rejects.toThrow("full");
  expect(await photos.list("")).toEqual([]);
});
