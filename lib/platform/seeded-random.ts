import { hash } from "node:crypto";

export type Random = ReturnType<typeof seededRandom>;

/**
 * The same seed gives the same numbers on every machine and in every release, because drawings and
 * sample data are made from them. The `separator` is part of what is hashed.
 */
export function seededRandom(seed: string | number, separator = ":") {
  let draws = 0;
  const next = () => hash("sha256", `${seed}${separator}${draws++}`, "buffer").readUInt32BE() / 2 ** 32;
  return {
    uniform: (low: number, high: number) => low + next() * (high - low),
    /** A whole number, both ends included. */
    between: (min: number, max: number) => min + Math.floor(next() * (max - min + 1)),
    chance: (probability: number) => next() < probability,
    pick: <Item>(items: readonly Item[]) => items[Math.floor(next() * items.length)] as Item,
  };
}
