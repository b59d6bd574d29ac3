import { type KnownPlace, phrasesOf } from "../place";
import { kindOfWord, streetWords } from "../text/vocabulary";
import {
  countTypos,
  hasStreetWord,
  isDistinctive,
  isNumber,
  type Phrase,
  withoutHouseNumber,
} from "../text/words";

/** How far the typed words are from a place's name. */
export interface Fit {
  /** 0 for the very name. About 20 is the most that a small place can afford. */
  cost: number;
  typos: number;
  /** No distinctive word of the name was left out. */
  whole: boolean;
  /** The last word was only the start of one. */
  unfinished: boolean;
  /** Typed words that the name does not have, such as another sort of street or building. */
  unexplained?: string[];
}

const costs = {
  anyTypo: 8,
  /** Times the share of the letters that are wrong. */
  wrongLetters: 90,
  firstLetter: 6,
  /** One other letter turns a short word into another real word. */
  shortSubstitution: 10,
  unfinished: 16,
  abbreviation: 5,
  firstOmission: 10,
  furtherOmission: 4,
  /** People drop a street's first name, never its surname. */
  omittedSurname: 12,
  omittedType: 3,
  otherStreetType: 12,
  otherVariety: 6,
  addedType: 14,
  otherOrder: 1,
  otherFiller: 0.5,
  severalNames: 1,
  /** Enough that the place is only ever suggested. */
  lookAlike: 40,
};

/** The closest of the place's names, or undefined if each leaves a typed word unexplained. */
export function compareName(typed: Phrase, place: KnownPlace): Fit | undefined {
  return phrasesOf(place)
    .flatMap((name) => [compareWords(typed, name, place), compareJoined(typed, name, place)])
    .concat(compareTogether(typed, place))
    .filter((fit) => fit !== undefined)
    .sort((a, b) => a.cost - b.cost)[0];
}

/** "Sportpaleis/AFAS Dome" and "Rue Haute - Hoogstraat" give two of one place's names. */
function compareTogether(typed: Phrase, place: KnownPlace): Fit | undefined {
  const given = phrasesOf(place).filter(
    ({ words }) => words.some(isDistinctive) && words.every((word) => typed.words.includes(word)),
  );
  const isExplained = (word: string) =>
    isNumber(word) || answersTo(place, word, typed) || given.some(({ words }) => words.includes(word));
  if (given.length < 2 || !typed.words.every(isExplained)) return undefined;
  return { cost: costs.severalNames, typos: 0, whole: true, unfinished: false };
}

function compareJoined(typed: Phrase, name: Phrase, { kind }: KnownPlace): Fit | undefined {
  const letters = /\d/.test(name.joined) ? typed.joined : withoutHouseNumber(typed.joined);
  const typos = typosIn(letters, name.joined);
  if (typos === 0) return { cost: 0, typos, whole: true, unfinished: false };
  // Word by word is stricter, but cannot see a name that was split differently, nor a typo in a word
  // that it translates.
  const isSplitDifferently = typed.words.filter((word) => !isNumber(word)).length !== name.words.length;
  const isSlip = kind === "street" && mayBeSlip(typed, letters, name);
  if (typos === 1 && (isSplitDifferently || isSlip) && name.joined.length >= (isSlip ? 7 : 8))
    return { cost: typoCost(typos, name.joined.length), typos, whole: true, unfinished: false };
  if (typed.joined.length >= 2 && name.joined.startsWith(typed.joined))
    return { cost: costs.unfinished + costs.firstOmission, typos: 0, whole: false, unfinished: true };
  // In "sportpalijs" the typos hide where the name splits, so no word of it is recognised.
  if (typos && name.joined.length >= 10)
    return {
      cost: costs.lookAlike + typoCost(typos, name.joined.length),
      typos,
      whole: true,
      unfinished: false,
    };
  return undefined;
}

/** Another letter turns a short Berkstraat into a Kerkstraat. A long name, or one that lost its "straat", is safe. */
const mayBeSlip = (typed: Phrase, letters: string, name: Phrase) =>
  !isSubstitution(letters, name.joined) ||
  letters.length >= 13 ||
  (hasStreetWord(name) && !hasStreetWord(typed));

function compareWords(typed: Phrase, name: Phrase, place: KnownPlace): Fit | undefined {
  const omitted = [...name.words];
  const take = (word: string | undefined) =>
    word !== undefined && omitted.includes(word) && omitted.splice(omitted.indexOf(word), 1).length > 0;
  const unmatched = typed.words.filter((word) => !take(word) && !isNumber(word));
  let [cost, typos, abbreviations, unfinished] = [0, 0, 0, false];

  for (const word of unmatched) {
    if (answersTo(place, word, typed)) continue;
    if (!isDistinctive(word)) {
      const added = addedTypeCost(word, name, place);
      if (added === undefined) return undefined;
      cost += added;
      continue;
    }
    const meant = omitted.find((other) => typosIn(word, other) !== undefined);
    if (meant && take(meant)) {
      typos += typosIn(word, meant) ?? 0;
      if (word[0] !== meant[0]) cost += costs.firstLetter;
      if (word.length <= 5 && isSubstitution(word, meant)) cost += costs.shortSubstitution;
    } else if (word === typed.words.at(-1) && take(omitted.find((other) => other.startsWith(word)))) {
      unfinished = true;
      cost += costs.unfinished;
    } else if (word.length <= 3 && take(omitted.find((other) => other.startsWith(word)))) {
      abbreviations++;
    } else return undefined;
  }

  // In Liège-Palais, the palace tells which station it is.
  const tells = (word: string) =>
    isDistinctive(word) || isNumber(word) || (place.kind === "station" && word !== "station");
  const missing = omitted.filter(tells);
  const matched = name.words.filter((word) => isDistinctive(word) && !omitted.includes(word));
  // "Stationsstraat" is a name, but only in full.
  if (matched.length === 0 && (omitted.length > 0 || unmatched.length > 0 || name.words.length < 2))
    return undefined;
  if (matched.length === 1 && matched[0] === "st") return undefined;

  // "E. Jacqmain" needs its surname in full.
  if (abbreviations > 0 && (unfinished || matched.length <= abbreviations)) return undefined;

  cost += costs.abbreviation * abbreviations;
  if (typos > 0) cost += typoCost(typos, typed.words.join("").length);
  if (missing.length > 0) cost += costs.firstOmission + costs.furtherOmission * (missing.length - 1);
  if (place.kind === "street" && missing.includes(name.words.findLast(isDistinctive) ?? ""))
    cost += costs.omittedSurname;
  cost += costs.omittedType * (omitted.length - missing.length);
  if (matched[0] !== typed.words.find(isDistinctive)) cost += costs.otherOrder;
  const whole = missing.length === 0 && !unfinished;
  const unexplained = unmatched.filter((word) => !isDistinctive(word) && !answersTo(place, word, typed));
  // With one word added and another left out, the Théâtre National would be Forest National.
  if (unexplained.length > 0 && omitted.length > 0 && place.kind !== "street") cost += costs.lookAlike;
  if (unexplained.length === 0 && isOtherVariety(typed, name)) {
    cost += costs.otherVariety;
    unexplained.push(...typed.words.filter((word) => streetWords.has(word)));
  }
  return { cost: cost + costs.otherFiller, typos, whole, unfinished, unexplained };
}

export const isOtherVariety = (a: Phrase, b: Phrase) =>
  a.variety !== undefined && b.variety !== undefined && a.variety !== b.variety;

function answersTo({ kind }: KnownPlace, word: string, typed: Phrase): boolean {
  // In "rue de la Gare" the station is part of a name.
  if (hasStreetWord(typed)) return kind === "metro" && word === "metro";
  if (word === "centre" && kind === "hospital") return true;
  if (kind === "venue" && (word === "stadium" || word === "festival")) return true;
  return kindOfWord.get(word) === kind || (word === "station" && kind === "metro");
}

/** The cost of a type word that the name lacks, if the place can be of that type at all. */
function addedTypeCost(word: string, name: Phrase, { kind }: KnownPlace): number | undefined {
  if (kind === "town") return word === "beach" ? costs.addedType : undefined;
  if (kind === "airport") return undefined;
  if (streetWords.has(word)) {
    if (kind === "street") return hasStreetWord(name) ? costs.otherStreetType : 0;
    // A stop is often named after the square that it is on.
    return word === "place" && kind !== "hospital" ? costs.addedType : undefined;
  }
  if (word === "metro" && kind === "station") return costs.addedType;
  if (kind === "street" || kind === "station") return undefined;
  return kindOfWord.has(word) && word !== "centre" ? undefined : costs.addedType;
}

/** UHasselt is no misspelt Hasselt, nor Namur a misspelt UNamur. */
function typosIn(typed: string, meant: string): number | undefined {
  const hasPrefix =
    typed[0] !== meant[0] && (typed.endsWith(meant) || (meant[0] === "u" && meant.endsWith(typed)));
  return hasPrefix ? undefined : countTypos(typed, meant);
}

const isSubstitution = (typed: string, meant: string) =>
  [...typed].filter((letter, index) => letter !== meant[index]).length === 1 && typed.length === meant.length;

const typoCost = (typos: number, letters: number) => costs.anyTypo + (costs.wrongLetters * typos) / letters;
