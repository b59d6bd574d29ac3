import { LRUCache } from "lru-cache";
import type { Database } from "@/lib/platform/database";
import { placesSummary } from "./tables";
import { countTypos } from "./text/words";

/** Every word under which an imported place is filed. It tells which words a typo or a beginning may stand for. */
export type ImportedWords = Awaited<ReturnType<typeof readImportedWords>>;

export async function readImportedWords(db: Database) {
  const [summary] = await db.select({ words: placesSummary.words }).from(placesSummary);
  const words = summary?.words.split(" ") ?? [];
  const letters = new Int32Array(words.length);
  const byLength: number[][] = [];
  words.forEach((word, index) => {
    letters[index] = lettersIn(word);
    byLength[word.length] ??= [];
    byLength[word.length]?.push(index);
  });

  /** Where the word would stand among the others. */
  function rankOf(word: string): number {
    let [low, high] = [0, words.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((words[middle] ?? "") < word) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  function near(typed: string): string[] {
    // Two typos away from a word that is itself a name lie dozens of others, of which none is meant.
    const most = words[rankOf(typed)] === typed ? 1 : 2;
    const own = lettersIn(typed);
    const found: string[] = [];
    for (let length = typed.length - most; length <= typed.length + most; length++)
      for (const index of byLength[length] ?? []) {
        // A typo brings at most one new letter and loses at most one, which rules out nearly every word at once.
        const other = letters[index] ?? 0;
        if (hasMoreBits(own & ~other, most) || hasMoreBits(other & ~own, most)) continue;
        const word = words[index] ?? "";
        const typos = countTypos(typed, word);
        if (typos && typos <= most) found.push(word);
      }
    return found;
  }
  // The readings of a query, and the names of its answers, share their words.
  const nearWords = new LRUCache<string, string[]>({ max: 1000, memoMethod: near });

  return {
    countStartingWith: (start: string) => rankOf(`${start}\uffff`) - rankOf(start),
    /** The words of which this may be a misspelling. A number is never misspelt. */
    misspeltAs: (typed: string) => (/\d/.test(typed) ? [] : nearWords.memo(typed)),
  };
}

/** One bit for each letter that occurs. */
function lettersIn(word: string): number {
  let bits = 0;
  for (let at = 0; at < word.length; at++) bits |= 1 << (word.charCodeAt(at) % 31);
  return bits;
}

function hasMoreBits(bits: number, than: 1 | 2): boolean {
  const butOne = bits & (bits - 1);
  return (than === 1 ? butOne : butOne & (butOne - 1)) !== 0;
}
