import type { KnownPlace } from "../place";
import { searchWordsOf } from "../text/place-phrases";
import { countTypos } from "../text/typos";
import { type Phrase, tellingWords, withoutHouseNumber } from "../text/words";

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
  const vocabulary = [...byWord.keys()];
  return (name: Phrase): KnownPlace[] => {
    // A match has to explain every word, so the longest is enough to find it by.
    const [longest] = tellingWords(name).sort((a, b) => b.length - a.length);
    const typed = longest ? [...new Set([longest, withoutHouseNumber(name.joined)])] : [];
    const similar = typed.flatMap((one) =>
      vocabulary.filter((word) => word.startsWith(one) || countTypos(one, word)),
    );
    return [...new Set(similar.flatMap((word) => byWord.get(word) ?? []))];
  };
}
