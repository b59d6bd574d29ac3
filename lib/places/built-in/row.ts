import type { Names } from "../place";

/**
 * Reads the tables' notation: "nl|fr|de|en", then aliases after semicolons. A language that is empty
 * or left off uses the name marked with *, or else the first.
 */
export function readNames(notation: string): { names: Names; aliases: string[] } {
  const [shown = "", ...aliases] = notation.split(";").map((part) => part.trim());
  const given = shown.split("|");
  const local = (given.find((name) => name.startsWith("*")) ?? given[0] ?? "").replace("*", "");
  const [nl, fr, de, en] = [0, 1, 2, 3].map((index) => given[index]?.replace("*", "") || local);
  return { names: { local, nl, fr, de, en }, aliases };
}

/** Names, latitude, longitude, and a size in the table's own unit. */
export type Row = [names: string, latitude: number, longitude: number, size: number];
