import { z } from "zod";
import type { Database } from "@/lib/platform/database";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { defineJob, enqueue } from "@/lib/platform/queue";
import type { PhotoStore } from "./photo-store";
import { photoName, photoWidths } from "./photo-url";
import type { PhotoSource } from "./resize-photo";
import { resizePhoto } from "./resize-photo";
import { drawings } from "./shown-photos";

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

export const deletePhotosJob = defineJob("delete-photos", z.object({ keys: z.array(z.string()) }));

/** Call it in the transaction that lets go of the photos. Their files follow, also if the store is down now. */
export async function discardPhotos(db: Database, keys: string[]): Promise<void> {
  if (keys.length > 0) await enqueue(db, deletePhotosJob, { keys });
}

export async function deletePhotos(
  context: { photos: PhotoStore },
  { keys }: { keys: string[] },
): Promise<void> {
  for (const key of keys) await deletePhoto(context, key);
}

/** Removes every size. Safe to repeat. Drawings stay, because spots share them. */
export async function deletePhoto({ photos }: { photos: PhotoStore }, key: string): Promise<void> {
  if (drawings.has(key)) return;
  await Promise.all(photoWidths.map((width) => photos.delete(photoName(key, width))));
}
