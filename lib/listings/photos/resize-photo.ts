import { AppError } from "@/lib/core/app-error";
import { checkPhotoFormat } from "./check-photo-format";
import { maxPhotoMegapixels, maxPhotoSide } from "./photo-limits";
import type { PhotoWidth } from "./photo-url";
import { type PhotoSource, receivePhoto } from "./receive-photo";
import { type PhotoSize, runDecoder } from "./run-decoder";

const field = "photo";

/** Checks anyone's file, and gives it as WebP in each width: upright, and without metadata. */
export async function resizePhoto(source: PhotoSource, widths: readonly PhotoWidth[]): Promise<PhotoSize[]> {
  const answer = await receivePhoto(source, async (file) => {
    await checkPhotoFormat(file);
    return runDecoder(file, widths);
  });
  if ("sizes" in answer) return answer.sizes;
  if ("damage" in answer)
    throw new AppError("invalid_input", "photo_damaged", { field, cause: answer.damage });
  if ("tooHeavy" in answer) throw new AppError("too_large", "photo_heavy", { field });
  const params = { ...answer.tooLarge, maxMegapixels: maxPhotoMegapixels, maxSide: maxPhotoSide };
  throw new AppError("too_large", "photo_pixels", { field, params });
}
