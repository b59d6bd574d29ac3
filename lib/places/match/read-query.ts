import { findRegion } from "../built-in/regions";
import type { KnownPlace } from "../place";
import { fillerWords, namesOfBelgium } from "../text/vocabulary";
import { isNumber, type Phrase, phraseOf, plainWords } from "../text/words";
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
  cost: number;
}

const longestTownName = 5;
const costs = { townApart: 2, regionApart: 4, ignoredPostcode: 6 };

export function queryWords(text: string): string[] {
  const withoutBox = text.replace(/(?<=\d\w?[\s,]*)\b(?:bus|bo[iî]te|bte|box|bt)\.?\s*\w{1,4}\b/gi, " ");
  const words = plainWords(withoutBox.replace(/\b(?:be?-?|nr?[°º.]?\s*)(?=\d)/gi, ""));
  while (words.length > 1 && namesOfBelgium.has(words.at(-1) ?? "")) words.pop();
  return words;
}

/** The whole query as a name, then each way to take a postcode, town or province off it. */
export function readQuery(words: string[], atlas: Atlas): Reading[] {
  const at = words.findLastIndex((word) => /^[1-9]\d{3}$/.test(word));
  const coded = atlas.withPostcode(words[at] ?? "");
  const plain = [{ name: phraseOf(words), cost: 0 }, ...splitOffTown(words, atlas)];
  const [main] = coded;
  if (!main) return plain;

  const rest = words.toSpliced(at, 1);
  const inPostcode = (name: Phrase, town = main): Reading => ({
    name,
    town,
    area: areaOf(town),
    townLast: true,
    cost: 0,
  });
  const withTown = [rest, ...withoutProvince(rest)]
    .flatMap((address) => splits(address, 0))
    .flatMap(({ name, where }) => {
      const own = coded.find((place) => compareName(where, place)?.whole);
      if (own) return [inPostcode(name, own)];
      // "1050 Bruxelles": the code is more precise than the city.
      const isAround = townsNamed(where, atlas).some(({ town }) => isInTown(main, town));
      return isAround ? [inPostcode(name)] : [];
    });
  return [
    ...withTown,
    inPostcode(phraseOf(rest)),
    ...plain.map((reading) => ({ ...reading, cost: reading.cost + costs.ignoredPostcode })),
  ];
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
    .filter(({ where }) => !fillerWords.has(where.at(-1) ?? "") && !where.some(isNumber))
    .map(({ name, where, townLast }) => ({ name: phraseOf(name), where: phraseOf(where), townLast }))
    .filter(({ name, where }) => where.words.length > 0 && name.words.length >= leastNameWords);
}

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
