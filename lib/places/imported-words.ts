import type { Database } from "@/lib/platform/database";
import { placesSummary } from "./tables";
import { countTypos } from "./text/words";

/** Every word under which an imported place is filed. It tells which words a typo or a beginning may stand for. */
export type ImportedWords = Awaited<ReturnType<typeof readImportedWords>>;

const mostTypos = 2;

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

  return {
    countStartingWith: (start: string) => rankOf(`${start}\uffff`) - rankOf(start),

    /** The words of which this may be a misspelling, by the ranking's own rule. */
    misspeltAs(typed: string): string[] {
      const own = lettersIn(typed);
      const found: string[] = [];
      for (let length = typed.length - mostTypos; length <= typed.length + mostTypos; length++)
        for (const index of byLength[length] ?? []) {
          // A typo brings at most one new letter and loses at most one, which rules out nearly every word at once.
          const other = letters[index] ?? 0;
          if (hasThreeBits(own & ~other) || hasThreeBits(other & ~own)) continue;
          const word = words[index] ?? "";
          if (countTypos(typed, word)) found.push(word);
        }
      return found;
    },
  };
}

/** One bit for each letter that occurs. */
function lettersIn(word: string): number {
  let bits = 0;
  for (let at = 0; at < word.length; at++) bits |= 1 << (word.charCodeAt(at) % 31);
  return bits;
}

const withoutLowestBit = (bits: number) => bits & (bits - 1);
const hasThreeBits = (bits: number) => withoutLowestBit(withoutLowestBit(bits)) !== 0;
