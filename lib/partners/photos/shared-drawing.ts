import { drawings } from "@/lib/listings/photos/drawing-keys";

/** Every Oprit has the same drawings. Known by its key, one stays labelled as an illustration here. */
export function sharedDrawing(photoUrl: string): string | undefined {
  const key = new URL(photoUrl).pathname.split("/").at(-2) ?? "";
  return drawings.has(key) ? key : undefined;
}
