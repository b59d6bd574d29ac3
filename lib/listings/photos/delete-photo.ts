import { drawings } from "./drawing-keys";
import type { PhotoStore } from "./photo-store";
import { photoName, photoWidths } from "./photo-url";

/** Removes every size. Safe to repeat. Drawings stay, because spots share them. */
export async function deletePhoto({ photos }: { photos: PhotoStore }, key: string): Promise<void> {
  if (drawings.has(key)) return;
  await Promise.all(photoWidths.map((width) => photos.delete(photoName(key, width))));
}
