import {
  compoundEndings,
  fillerWords,
  longTypeWords,
  setPhrases,
  shortForms,
  standardWords,
  streetVarieties,
  streetWords,
  typeWords,
} from "./vocabulary";

/** A name or a query, in the form in which the two are compared. */
export interface Phrase {
  /** Without filler, with compounds split and each meaning under one word. */
  words: string[];
  /** The letters run together, for names that people split or join in their own way. */
  joined: string;
  /** Which of the `streetVarieties` it is, if any. */
  variety?: RegExp;
}

/** Lower-case words without accents or punctuation. */
export function plainWords(text: string): string[] {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .replaceAll("ß", "ss")
    .replaceAll("œ", "oe")
    .replaceAll("æ", "ae")
    // U.Z. and O.L.V. are one word each.
    .replace(/\b(?:[a-z]\.){2,}/g, (initials) => `${initials.replaceAll(".", "")} `);
  return plain.match(/[\p{Ll}\p{Lo}\p{N}]+/gu) ?? [];
}

export function phraseOf(plain: string[]): Phrase {
  const spaced = setPhrases.reduce((text, [phrase, word]) => text.replace(phrase, word), plain.join(" "));
  return {
    words: spaced
      .split(" ")
      .filter(Boolean)
      .filter((word) => !fillerWords.has(word))
      .flatMap(standardise),
    joined: plain.join(""),
    variety: streetVarieties.find((variety) => variety.test(spaced)),
  };
}

export const toPhrase = (text: string) => phraseOf(plainWords(text));

export const keyOf = ({ words }: Phrase) => words.join(" ");

/** A house number or a postcode, which a name need not contain. */
export const isNumber = (word: string) => /^\d{1,4}(?:[a-z]\d{0,3}|bis|ter)?$/.test(word);

export const withoutHouseNumber = (joined: string) => joined.replace(/^\d+|\d+(?:[a-z]\d*|bis|ter)?$/g, "");

export const isDistinctive = (word: string) => !typeWords.has(word) && !isNumber(word);

export const hasStreetWord = ({ words }: Phrase) => words.some((word) => streetWords.has(word));

/** The words to look a name up by. */
export function tellingWords({ words }: Phrase): string[] {
  const distinctive = words.filter(isDistinctive);
  // A short word beside a long one may be an initial, which no engine would match.
  if (distinctive.some((word) => word.length > 5)) return distinctive.filter((word) => word.length > 3);
  return distinctive.length > 0 ? distinctive : words.filter((word) => !isNumber(word));
}

function standardise(word: string): string[] {
  const known = shortForms.get(word) ?? standardWords.get(word);
  if (known) return [known].flat();
  const ending = compoundEndings.find((end) => word.endsWith(end) && word.length >= end.length + 3);
  if (!ending) {
    const meant = longTypeWords.find((type) => word[0] === type[0] && countTypos(word, type) === 1);
    return [standardWords.get(meant ?? "") ?? word];
  }
  const start = word.slice(0, -ending.length);
  // Stationsstraat has a linking s.
  const linked = start.endsWith("s") && standardWords.get(start.slice(0, -1));
  const parts = [linked || (standardWords.get(start) ?? start), standardWords.get(ending) ?? ending];
  return parts.filter((part) => !fillerWords.has(part));
}

function allowedTypos(length: number): number {
  if (length < 4) return 0;
  return length < 8 ? 1 : 2;
}

/** Letters added, dropped, changed or swapped; undefined if there are too many for a word this long. */
export function countTypos(typed: string, meant: string): number | undefined {
  if (typed === meant) return 0;
  const allowed = allowedTypos(Math.max(typed.length, meant.length));
  if (Math.abs(typed.length - meant.length) > allowed || /\d/.test(typed)) return undefined;
  for (let typos = 1; typos <= allowed; typos++) if (isWithin(typos, typed, meant)) return typos;
  return undefined;
}

function isWithin(typos: number, a: string, b: string, i = 0, j = 0): boolean {
  while (i < a.length && a[i] === b[j]) {
    i++;
    j++;
  }
  if (i >= a.length || j >= b.length) return Math.abs(a.length - i - (b.length - j)) <= typos;
  if (typos === 0) return false;
  const swapped = a[i] === b[j + 1] && a[i + 1] === b[j];
  return (
    isWithin(typos - 1, a, b, i + 1, j + 1) ||
    isWithin(typos - 1, a, b, i + 1, j) ||
    isWithin(typos - 1, a, b, i, j + 1) ||
    (swapped && isWithin(typos - 1, a, b, i + 2, j + 2))
  );
}
