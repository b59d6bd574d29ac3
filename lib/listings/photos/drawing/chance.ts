import { createHash } from "node:crypto";

/** Random choices that are the same every time for one seed. */
export function seededChance(seed: string) {
  let draws = 0;
  const next = () => createHash("sha256").update(`${seed}/${draws++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    between: (low: number, high: number) => low + next() * (high - low),
    odds: (probability: number) => next() < probability,
    pick: <Item>(items: readonly Item[]) => items[Math.floor(next() * items.length)] as Item,
  };
}

export type Chance = ReturnType<typeof seededChance>;
