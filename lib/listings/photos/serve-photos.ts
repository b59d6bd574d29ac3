import type { Settings } from "@/lib/platform/settings";
import { drawScene } from "./drawing/draw-scene";
import type { PhotoStore } from "./photo-store";
import type { PhotoWidth } from "./photo-url";
import { photoName, photoWidths } from "./photo-url";
import type { Drawing } from "./shown-photos";
import { drawingPrefix, drawings } from "./shown-photos";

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

/** A CDN that reads the bucket never asks us to draw, so this stores the drawings that it lacks. */
export async function publishDrawings(
  { photos, settings }: { photos: PhotoStore; settings: Settings },
  { maxFiles = 600 } = {},
): Promise<void> {
  if (!settings.S3_BUCKET || !settings.PHOTO_CDN_URL) return;
  const stored = new Set(await photos.list(drawingPrefix));
  const missing = photoWidths
    .flatMap((width) =>
      [...drawings].map(([key, drawing]) => ({ name: photoName(key, width), drawing, width })),
    )
    .filter(({ name }) => !stored.has(name));
  for (const { name, drawing, width } of missing.slice(0, maxFiles)) {
    await photos.put(name, await renderDrawing(drawing, width));
  }
}

async function renderDrawing(drawing: Drawing, width: PhotoWidth): Promise<Buffer> {
  // Native code cannot be bundled, and Turbopack's own way to reach it is a link that `npm pack` drops.
  const { default: sharp } = await import(/* turbopackIgnore: true */ "sharp");
  return sharp(Buffer.from(drawScene(drawing, width)))
    .removeAlpha()
    .webp({ quality: 84, effort: 2 })
    .toBuffer();
}
