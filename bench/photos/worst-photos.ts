import sharp from "sharp";
import { maxPhotoBytes } from "@/lib/listings/photos/photo-limits";

const plain = (width, height, channels = 3) =>
  sharp({ create: { width, height, channels, background: "#5a782880" }, limitInputPixels: false });

const progressive = { progressive: true, chromaSubsampling: "4:4:4" };

/** Each format in its heaviest form, at sizes on both sides of the decoder's limit. */
export const worstPhotos = [
  ["JPEG from a phone", 16_320, 12_240, (size) => plain(...size).jpeg({ optimiseCoding: false })],
  ["JPEG, progressive 4:4:4", 6800, 5000, (size) => plain(...size).jpeg(progressive)],
  [
    "PNG, interlaced, 16 bits",
    5000,
    4000,
    (size) =>
      plain(...size, 4)
        .toColourspace("rgb16")
        .png({ progressive: true, compressionLevel: 2 }),
  ],
  ["WebP, lossless", 8000, 6000, (size) => plain(...size, 4).webp({ lossless: true, effort: 0 })],
  ["AVIF, 4:4:4", 4000, 2700, (size) => plain(...size).avif({ effort: 0 })],
  ["GIF", 7500, 6000, (size) => plain(...size).gif({ effort: 1, dither: 0 })],
  ["JPEG, progressive 4:4:4", 12_000, 9900, (size) => plain(...size).jpeg(progressive)],
].map(([name, width, height, draw]) => ({
  name,
  width,
  height,
  /** Padded to the largest upload. */
  make: async () => Buffer.concat([await draw([width, height]).toBuffer()], maxPhotoBytes),
}));
