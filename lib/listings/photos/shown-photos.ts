import type { SpotType } from "@/lib/core/spot";
import { drawingKeyOf, drawings } from "./drawing-keys";

export interface ShownPhoto {
  key: string;
  /** A drawing that stands in for a photo. */
  illustration: boolean;
}

/** The spot's own photos, or a drawing of its type, so that no card is ever blank. */
export function shownPhotos(spot: {
  id: string;
  type: SpotType;
  photoKeys: string[];
}): [ShownPhoto, ...ShownPhoto[]] {
  const [first, ...others] = spot.photoKeys.map((key) => ({ key, illustration: drawings.has(key) }));
  return first ? [first, ...others] : [{ key: drawingKeyOf(spot), illustration: true }];
}
