import type { SpotType } from "@/lib/core/spot";
import { spotTypes } from "@/lib/core/spot";

interface ShownPhoto {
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

/** Enough that neighbours rarely share a drawing, and few enough to keep them all in a bucket. */
const variantsPerType = 499;

export const drawingPrefix = "drawn-";

export interface Drawing {
  type: SpotType;
  variant: number;
}

const keyOf = ({ type, variant }: Drawing) => `${drawingPrefix}${type}-${variant}`;

/** Every drawing there is, by key. No other key is ever drawn. */
export const drawings = new Map(
  spotTypes
    .flatMap((type) => Array.from({ length: variantsPerType }, (_, variant) => ({ type, variant })))
    .map((drawing) => [keyOf(drawing), drawing]),
);

function drawingKeyOf({ id, type }: { id: string; type: SpotType }): string {
  const variant = [...id].reduce((hash, letter) => (hash * 131 + letter.charCodeAt(0)) % variantsPerType, 0);
  return keyOf({ type, variant });
}
