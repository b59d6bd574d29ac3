import { z } from "zod";
import type { Cents } from "@/lib/core/money";

/** A spot's place in the order of results. A cursor is the last one shown, so pages never overlap. */
export interface Rank {
  distanceM: number;
  total: Cents;
  id: string;
}

export function compareRanks(a: Rank, b: Rank): number {
  return a.distanceM - b.distanceM || a.total - b.total || Number(a.id > b.id) - Number(a.id < b.id);
}

export function writeCursor({ distanceM, total, id }: Rank): string {
  return `${distanceM}-${total}-${id}`;
}

export const cursorInput = z
  .string()
  .regex(/^\d{1,7}-\d{1,12}-[a-z0-9]{1,32}$/)
  .transform((cursor): Rank => {
    const [distanceM, total, id = ""] = cursor.split("-");
    return { distanceM: Number(distanceM), total: Number(total), id };
  });
