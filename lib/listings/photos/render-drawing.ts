import sharp from "sharp";
import { drawScene } from "./drawing/draw-scene";
import type { Drawing } from "./drawing-keys";
import type { PhotoWidth } from "./photo-url";

export function renderDrawing(drawing: Drawing, width: PhotoWidth): Promise<Buffer> {
  return sharp(Buffer.from(drawScene(drawing, width)))
    .removeAlpha()
    .webp({ quality: 84, effort: 2 })
    .toBuffer();
}
