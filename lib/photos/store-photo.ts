import sharp from "sharp";
import { Refusal } from "@/lib/core/refusal";
import { randomId } from "@/lib/platform/random-id";
import { checkPhotoFormat } from "./check-photo-format";
import { deletePhoto } from "./delete-photo";
import { maxPhotoBytes, maxPhotoMegabytes, maxPhotoMegapixels, maxPhotoSide } from "./photo-limits";
import type { PhotoStore } from "./photo-store";
import { photoName, photoWidths } from "./photo-url";

const field = "photo";

/** Stores a photo upright and without metadata, and returns its key. The caller checks whose spot it is for. */
export async function storePhoto(context: { photos: PhotoStore }, bytes: Uint8Array): Promise<string> {
  if (bytes.byteLength > maxPhotoBytes) {
    throw new Refusal("too_large", "photo", { field, params: { maxMb: maxPhotoMegabytes } });
  }
  await checkPhotoFormat(bytes);
  await checkDimensions(bytes);
  const sizes = await resize(bytes).catch(refuseDamaged);
  const key = randomId(20);
  try {
    for (const { width, webp } of sizes) await context.photos.put(photoName(key, width), webp);
  } catch (error) {
    await deletePhoto(context, key);
    throw error;
  }
  return key;
}

/** Reads the header only, so a huge image is refused before it takes any memory. */
async function checkDimensions(bytes: Uint8Array): Promise<void> {
  const { width, height } = await sharp(bytes, { limitInputPixels: false }).metadata().catch(refuseDamaged);
  if (Math.max(width, height) > maxPhotoSide || width * height > maxPhotoMegapixels * 1e6) {
    const params = { width, height, maxMegapixels: maxPhotoMegapixels, maxSide: maxPhotoSide };
    throw new Refusal("too_large", "photo_pixels", { field, params });
  }
}

/** Decodes once. Only bare pixels reach the encoder, so no metadata can. */
async function resize(bytes: Uint8Array) {
  const widest = Math.max(...photoWidths);
  // Some phones write JPEGs with harmless warnings.
  const { data, info } = await sharp(bytes, { autoOrient: true, failOn: "error" })
    .resize(widest, widest * 2, { fit: "inside", withoutEnlargement: true })
    .flatten({ background: "white" })
    .raw()
    .toBuffer({ resolveWithObject: true });
  return Promise.all(
    photoWidths.map(async (width) => ({
      width,
      webp: await sharp(data, { raw: info }).resize({ width, withoutEnlargement: true }).webp().toBuffer(),
    })),
  );
}

function refuseDamaged(cause: unknown): never {
  throw new Refusal("invalid_input", "photo_damaged", { field, cause });
}
