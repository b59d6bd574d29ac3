import type { KnownPlace } from "../place";
import { searchWordsOf } from "../text/place-phrases";
import { countTypos } from "../text/typos";

/** Finds, among a few thousand places in memory, those with a word like the one typed. */
export function createWordIndex(places: KnownPlace[]) {
  const byWord = new Map<string, KnownPlace[]>();
  for (const place of places) {
    for (const word of searchWordsOf(place)) {
      const filed = byWord.get(word);
      if (filed) filed.push(place);
      else byWord.set(word, [place]);
    }
  }
  const entries = [...byWord];
  return (typed: string[]): KnownPlace[] => [
    ...new Set(
      entries
        .filter(([word]) => typed.some((one) => word.startsWith(one) || countTypos(one, word) !== undefined))
        .flatMap(([, filed]) => filed),
    ),
  ];
}
