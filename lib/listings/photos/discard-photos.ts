import { z } from "zod";
import type { Database } from "@/lib/platform/database";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { deletePhoto } from "./delete-photo";
import type { PhotoStore } from "./photo-store";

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
