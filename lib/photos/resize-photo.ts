import sharp from "sharp";
import { Refusal } from "@/lib/core/refusal";
import { checkPhotoFormat } from "./check-photo-format";
import { maxPhotoBytes, maxPhotoMegabytes, maxPhotoMegapixels, maxPhotoSide } from "./photo-limits";
import type { PhotoWidth } from "./photo-url";

const field = "photo";

export const photoTooLarge = () =>
  new Refusal("too_large", "photo", { field, params: { maxMb: maxPhotoMegabytes } });

/** Checks anyone's file, and gives it as WebP in each width: upright, and without metadata. */
export async function resizePhoto(bytes: Uint8Array, widths: readonly PhotoWidth[]) {
  if (bytes.byteLength > maxPhotoBytes) throw photoTooLarge();
  await checkPhotoFormat(bytes);
  await checkDimensions(bytes);
  return resize(bytes, widths).catch(refuseDamaged);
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
async function resize(bytes: Uint8Array, widths: readonly PhotoWidth[]) {
  const widest = Math.max(...widths);
  // Some phones write JPEGs with harmless warnings.
  const { data, info } = await sharp(bytes, { autoOrient: true, failOn: "error" })
    .resize(widest, widest * 2, { fit: "inside", withoutEnlargement: true })
    .flatten({ background: "white" })
    .raw()
    .toBuffer({ resolveWithObject: true });
  return Promise.all(
    widths.map(async (width) => ({
      width,
      webp: await sharp(data, { raw: info }).resize({ width, withoutEnlargement: true }).webp().toBuffer(),
    })),
  );
}

function refuseDamaged(cause: unknown): never {
  throw new Refusal("invalid_input", "photo_damaged", { field, cause });
}
