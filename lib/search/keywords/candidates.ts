import type { Coordinates } from "@/lib/core/geo";
import type { Area } from "../nearby-spots";

export interface KeywordLookup {
  keywords: string[];
  area: Area;
}

/** All that a text engine does for us. It may propose too much, and never knows what is free. */
export interface Candidates {
  spots: ({ id: string } & Coordinates)[];
  /** No match nearer than this was left out. */
  completeToM: number;
}
