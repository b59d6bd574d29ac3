import type { Settings } from "@/lib/platform/settings";
import { drawingPrefix, drawings } from "./drawing-keys";
import type { PhotoStore } from "./photo-store";
import { photoName, photoWidths } from "./photo-url";
import { renderDrawing } from "./render-drawing";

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
