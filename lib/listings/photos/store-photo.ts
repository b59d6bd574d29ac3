import { randomId } from "@/lib/platform/random-id";
import { deletePhoto } from "./delete-photo";
import type { PhotoStore } from "./photo-store";
import { photoName, photoWidths } from "./photo-url";
import type { PhotoSource } from "./receive-photo";
import { resizePhoto } from "./resize-photo";

/** Stores a photo upright and without metadata, and returns its key. The caller checks whose spot it is for. */
export async function storePhoto(context: { photos: PhotoStore }, source: PhotoSource): Promise<string> {
  const sizes = await resizePhoto(source, photoWidths);
  const key = randomId(20);
  try {
    for (const { width, webp } of sizes) await context.photos.put(photoName(key, width), webp);
  } catch (error) {
    await deletePhoto(context, key);
    throw error;
  }
  return key;
}
