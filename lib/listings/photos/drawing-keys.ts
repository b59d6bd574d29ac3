import { type SpotType, spotTypes } from "@/lib/core/spot";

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

export function drawingKeyOf({ id, type }: { id: string; type: SpotType }): string {
  const variant = [...id].reduce((hash, letter) => (hash * 131 + letter.charCodeAt(0)) % variantsPerType, 0);
  return keyOf({ type, variant });
}
