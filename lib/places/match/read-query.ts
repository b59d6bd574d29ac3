import { findRegion } from "../built-in/regions";
import type { KnownPlace } from "../place";
import { queryWords } from "../text/query-words";
import { fillerWords, streetWords } from "../text/vocabulary";
import { isDistinctive, isNumber, type Phrase, phraseOf } from "../text/words";
import { type Area, type Atlas, areaOf, isInTown } from "./atlas";
import { compareName } from "./compare-name";

/** One way to understand a query: a name, and perhaps where to look for it. */
export interface Reading {
  name: Phrase;
  area?: Area;
  /** The town or postcode that gave the area. */
  town?: KnownPlace;
  /** Whether the town came after the name, as in an address. */
  townLast?: boolean;
  townMisspelt?: boolean;
  /** The postcode may be a house number, or is not that of the town: only a street that we know settles it. */
  townInDoubt?: boolean;
  /** A postcode that we know is among the words, and was not taken for one. */
  postcodeIgnored?: boolean;
  /** Four digits that are meant as a postcode, and are none that we know. */
  unknownPostcode?: string;
  /** The town that she named beside a postcode of another name. */
  townBeside?: KnownPlace;
  cost: number;
}

const longestTownName = 5;
const costs = { townApart: 2, regionApart: 4, ignoredPostcode: 6, ignoredCertainPostcode: 40 };
/** No Belgian street is numbered further. */
const highestHouseNumber = 2500;

/** Over 170,000 inhabitants: its districts have postcodes of their own, and still go by its name. */
export const isCity = ({ importance }: KnownPlace) => importance > 0.78;

/** The whole query as a name, then each way to take a postcode, town or province off it. */
export function readQuery(text: string, atlas: Atlas): Reading[] {
  const words = queryWords(text);
  const plain = [{ name: phraseOf(words), cost: 0 }, ...splitOffTown(words, atlas)];
  const numbers = words.flatMap((word, at) => (isPostcode(word) ? [at] : []));
  const at = numbers.findLast((other) => !followsStreet(words, other)) ?? numbers.at(-1) ?? -1;
  const code = words[at] ?? "";
  const coded = atlas.withPostcode(code);
  const [main] = coded;
  if (!main)
    return plain.map((reading) => ({ ...reading, unknownPostcode: unknownPostcodeIn(words, atlas) }));

  const rest = words.toSpliced(at, 1);
  const inPostcode = (name: Phrase, town = main): Reading => ({
    name,
    town,
    area: areaOf(town),
    townLast: true,
    cost: 0,
  });
  const mayBeHouse = followsStreet(words, at);
  const followsHouse = isNumber(words[at - 1] ?? "");
  // "1050 Bruxelles": the code is more precise than the city. "Rue Haute 1050, Bruxelles" is a house.
  const isPartOf = (town: KnownPlace) =>
    isInTown(main, town) && (!mayBeHouse || (isCity(town) && !new RegExp(`${code}\\s*,`).test(text)));
  const withTown = [rest, ...withoutProvince(rest)]
    .flatMap((address) => splits(address, 0))
    .flatMap(({ name, where }) => {
      const own = coded.find((place) => compareName(where, place)?.whole);
      if (own) return [inPostcode(name, own)];
      const beside = townsNamed(where, atlas).find(({ town }) => isPartOf(town));
      return beside ? [{ ...inPostcode(name), townBeside: beside.town }] : [];
    });

  const isAlone = withTown.length === 0;
  const isContradicted = isAlone && plain.some(namesOwnTown);
  if (isContradicted && !followsHouse) return plain.map((reading) => ({ ...reading, postcodeIgnored: true }));
  const isCertain = followsHouse || (mayBeHouse && Number(code) > highestHouseNumber);
  const readings = [
    ...withTown,
    inPostcode(phraseOf(rest)),
    ...plain.map((reading) => ({
      ...reading,
      postcodeIgnored: true,
      cost:
        reading.cost + (isCertain && !reading.area ? costs.ignoredCertainPostcode : costs.ignoredPostcode),
    })),
  ];
  const townInDoubt = isContradicted || (isAlone && mayBeHouse && !isCertain);
  return readings.map((reading) => ({ ...reading, townInDoubt }));
}

/** Four digits that can only be meant as a postcode, and are none that we know. */
export function unknownPostcodeIn(words: string[], atlas: Atlas): string | undefined {
  // "50,8357" is half a point.
  if (words.length > 1 && words.every(isNumber)) return undefined;
  return words.findLast(
    (word, at) =>
      isPostcode(word) &&
      (!followsStreet(words, at) || Number(word) > highestHouseNumber) &&
      atlas.withPostcode(word).length === 0,
  );
}

export const isPostcode = (word: string) => /^[1-9]\d{3}$/.test(word);

export const isHouseNumber = (word: string) =>
  isNumber(word) && Number.parseInt(word, 10) <= highestHouseNumber;

/** Whether the word is the first number after a street's name, as a house number is. */
function followsStreet(words: string[], at: number): boolean {
  const before = words.slice(0, at);
  const sinceNumber = before.slice(before.findLastIndex(isNumber) + 1);
  return phraseOf(sinceNumber).words.some((word) => streetWords.has(word));
}

/** In "1000, Rue de Namur" and "Sint-Niklaas straat 1000", the town is only the street's name. */
function namesOwnTown({ name, town, townLast, townMisspelt }: Reading): boolean {
  if (!town) return false;
  if (!townLast) return !townMisspelt && name.words.some(isDistinctive);
  return name.words.some(isDistinctive) || isNumber(name.words.at(-1) ?? "");
}

/** "6800 Libramont, Luxembourg": after a postcode and its town, the province adds nothing. */
const withoutProvince = (words: string[]) =>
  [1, 2, 3]
    .filter((length) => findRegion(phraseOf(words.slice(-length)).words))
    .map((length) => words.slice(0, -length));

function splitOffTown(words: string[], atlas: Atlas): Reading[] {
  return splits(words, 1).flatMap(({ name, where, townLast }): Reading[] => {
    const region = townLast ? findRegion(where.words) : undefined;
    const inTowns = townsNamed(where, atlas).map(({ town, cost, typos }) => ({
      name,
      town,
      townLast,
      townMisspelt: typos > 0,
      area: areaOf(town),
      cost: cost + costs.townApart,
    }));
    return region ? [...inTowns, { name, area: region, cost: costs.regionApart }] : inTowns;
  });
}

/** Each way to cut the words in two, with the part that may be a town at either end. */
function splits(words: string[], leastNameWords: number) {
  const lengths = words
    .slice(0, Math.min(longestTownName, words.length - leastNameWords))
    .map((_, i) => i + 1);
  const start = Math.max(
    0,
    words.findIndex((word) => !fillerWords.has(word)),
  );
  return lengths
    .flatMap((length) => [
      { name: words.slice(0, -length), where: words.slice(-length), townLast: true },
      { name: words.slice(start + length), where: words.slice(start, start + length), townLast: false },
    ])
    .filter(({ where }) => !where.some(isNumber) && !endsInFiller(where))
    .map(({ name, where, townLast }) => ({ name: phraseOf(name), where: phraseOf(where), townLast }))
    .filter(({ name, where }) => where.words.length > 0 && name.words.length >= leastNameWords);
}

/** Villers-la-Ville and Herk-de-Stad do not. */
const endsInFiller = (words: string[]) =>
  fillerWords.has(words.at(-1) ?? "") && !/ (la ville|de stad)$/.test(words.join(" "));

function townsNamed(where: Phrase, atlas: Atlas) {
  const fits = atlas
    .resembling(where)
    .filter(({ kind }) => kind === "town")
    .flatMap((town) => {
      const fit = compareName(where, town);
      const isClose = fit?.whole && (fit.typos === 0 || (where.joined.length > 5 && town.importance > 0.4));
      // A typo weighs less here than in a name, since the rest of the query confirms the town.
      return isClose ? [{ town, cost: fit.cost / 2, typos: fit.typos }] : [];
    });
  const exact = fits.filter(({ typos }) => typos === 0);
  // The Ardennes are not a misspelt Andenne.
  const isSpeltRightly = exact.length > 0 || findRegion(where.words) !== undefined;
  return (isSpeltRightly ? exact : fits).sort((a, b) => b.town.importance - a.town.importance).slice(0, 3);
}
