import { z } from "zod";
import type { Cents } from "@/lib/core/money";

export const sortOrders = ["distance", "price"] as const;
export type SortOrder = (typeof sortOrders)[number];

/** A spot's place in the order of results. A cursor is the last one shown, so pages never overlap. */
export interface Rank {
  distanceM: number;
  total: Cents;
  id: string;
}

const byId = (a: Rank, b: Rank) => Number(a.id > b.id) - Number(a.id < b.id);

export const compareRanks: Record<SortOrder, (a: Rank, b: Rank) => number> = {
  distance: (a, b) => a.distanceM - b.distanceM || a.total - b.total || byId(a, b),
  price: (a, b) => a.total - b.total || a.distanceM - b.distanceM || byId(a, b),
};

/** The cursor of the page after this one, given more than `limit` results if there is one. */
export function nextCursor(results: Rank[], limit: number, order: SortOrder): string | null {
  const last = results[limit - 1];
  if (!last || results.length <= limit) return null;
  return `${order === "price" ? "p" : ""}${last.distanceM}-${last.total}-${last.id}`;
}

export const cursorInput = z
  .string()
  .regex(/^p?\d{1,7}-\d{1,12}-[a-z0-9]{1,32}$/)
  .transform((cursor): Rank & { order: SortOrder } => {
    const [distanceM, total, id = ""] = cursor.replace(/^p/, "").split("-");
    const order = cursor.startsWith("p") ? "price" : "distance";
    return { order, distanceM: Number(distanceM), total: Number(total), id };
  });
