import { drawings } from "./drawing-keys";
import type { PhotoStore } from "./photo-store";
import { photoName, photoWidths } from "./photo-url";
import { renderDrawing } from "./render-drawing";

/** A stored photo, or a drawing, which is made when it is first asked for. */
export async function readPhoto(
  { photos }: { photos: PhotoStore },
  { key, file }: { key: string; file: string },
): Promise<Uint8Array | undefined> {
  const width = photoWidths.find((known) => file === `${known}.webp`);
  if (!width || !/^[a-z0-9-]{1,40}$/.test(key)) return undefined;
  const stored = await photos.get(photoName(key, width));
  const drawing = drawings.get(key);
  if (stored || !drawing) return stored;
  const drawn = await renderDrawing(drawing, width);
  await photos.put(photoName(key, width), drawn);
  return drawn;
}
