import { createHash } from "node:crypto";

/** Chance that repeats: the same seed throws the same numbers on every machine. */
export function seededDice(seed: string) {
  let throws = 0;
  const next = () => createHash("sha256").update(`${seed}:${throws++}`).digest().readUInt32BE() / 2 ** 32;
  /** Both ends included. */
  const between = (min: number, max: number) => min + Math.floor(next() * (max - min + 1));
  return {
    between,
    chance: (odds: number) => next() < odds,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)] as Item,
  };
}
