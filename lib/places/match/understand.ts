import { distanceM } from "@/lib/core/geo";
import { isAbroad } from "../built-in/abroad";
import { findRegion } from "../built-in/regions";
import { type FindCandidates, isForEngines, type Lookup } from "../find-candidates";
import { type KnownPlace, phrasesOf } from "../place";
import { queryWords } from "../text/query-words";
import { streetWords } from "../text/vocabulary";
import {
  hasStreetWord,
  isDistinctive,
  isNumber,
  keyOf,
  type Phrase,
  phraseOf,
  tellingWords,
  toPhrase,
  withoutHouseNumber,
} from "../text/words";
import { type Atlas, isInTown } from "./atlas";
import { houseNumberOf, wordsLeftOut } from "./left-out";
import { type Reading, readQuery } from "./read-query";
import { belongsTo, kindAskedFor, type Match, scoreReading, searchAreaOf } from "./score-reading";
import { onlyItsTown, understandInPart } from "./understand-in-part";

export interface Understanding {
  /** What the words mean, if we are sure enough. */
  best?: Match;
  /** The rest of the query was not found, and `best` is only its town, or a landmark that it mentions. */
  inPart?: boolean;
  /** What they may also mean. */
  rivals: Match[];
  /** Everything that comes close, best first. */
  near: Match[];
  doubt?: "abroad" | "vague" | "region";
}

const sureScore = 80;
const rivalMargin = 25;
/** Places this close together are one destination for a driver. */
const sameSpotM = 350;
const maxLookups = 6;
const maxAlternatives = 3;

export async function understand(text: string, atlas: Atlas, find: FindCandidates): Promise<Understanding> {
  const asOne = await understandName(text, atlas, find);
  const parts = text.split(/(?<=\p{L}{3})\s*\/\s*(?=\p{L}{3})/u);
  const isSettled = (asOne.best && !asOne.inPart) || asOne.doubt === "abroad";
  if (isSettled) return asOne;
  if (parts.length === 1 || parts.length > maxAlternatives)
    return (await addressWithin(text, atlas, find)) ?? asOne;

  // "Sportpaleis / Lotto Arena" is one destination. "Gent/Antwerpen" is a question.
  const answers = await Promise.all(parts.map((part) => understandName(part, atlas, find)));
  const found = answers.flatMap(({ best, inPart }) => (best && !inPart ? [best] : []));
  const near = distinct(found);
  if (found.length < parts.length) return asOne.best || found.length === 0 ? asOne : { rivals: [], near };
  return { best: near.length === 1 ? near[0] : undefined, rivals: [], near };
}

/** An address is often pasted with a firm's name before it, or has a hamlet after its postcode. */
const wrappedAddresses = [
  /^(?<extra>[^,\d]+),(?<address>.*\d.*)$/,
  /^(?<address>.*\D[1-9]\d{3})[\s,](?<extra>\D+)$/,
];

async function addressWithin(
  text: string,
  atlas: Atlas,
  find: FindCandidates,
): Promise<Understanding | undefined> {
  for (const pattern of wrappedAddresses) {
    const { extra, address } = pattern.exec(text)?.groups ?? {};
    if (!extra || !address) continue;
    const { best } = await understandName(address, atlas, find);
    const town = best?.reading.town;
    if (best?.place.kind !== "street" || !town || !belongsTo(best.place, town)) continue;
    const match = { ...best, unexplained: [...(best.unexplained ?? []), ...toPhrase(extra).words] };
    return { best: match, rivals: [], near: [match] };
  }
  return undefined;
}

async function understandName(text: string, atlas: Atlas, find: FindCandidates): Promise<Understanding> {
  const whole = phraseOf(queryWords(text));
  const readings = readQuery(text, atlas).filter(isWorthTrying);
  if (readings.length === 0)
    return { rivals: [], near: [], doubt: whole.words.some(isNumber) ? undefined : "vague" };

  const found = await find(lookupsFor(readings));
  const imported = [...new Map(found.filter(isForEngines).map((place) => [place.id, place])).values()];
  const matches = readings.flatMap((reading) => {
    const kind = kindAskedFor(reading);
    const inMemory = kind ? atlas.ofKind(kind) : atlas.resembling(reading.name);
    return scoreReading(reading, [...inMemory, ...imported]).map((match) =>
      imported.includes(match.place) ? { ...match, place: atlas.twinOf(match.place) ?? match.place } : match,
    );
  });
  const byScore = matches.sort((a, b) => b.score - a.score || a.place.id.localeCompare(b.place.id));
  const ranked = addressFirst(townFirst(byScore));

  // Paris is not the Rue de Paris, nor a misspelt village.
  const isAddress =
    hasStreetWord(whole) ||
    readings.some(({ town, name }) => town?.kind === "postcode" && name.words.some(isNumber));
  const foreign = !isAddress && isAbroad(whole.words.filter(isDistinctive));
  // Nor are the Ardennes a misspelt Andenne.
  const region = findRegion(whole.words) !== undefined;
  const sure = distinct(
    ranked.filter((match) => isSure(match, whole, foreign || region) && !isNamesake(match, whole, readings)),
  );
  const near = distinct([...sure, ...ranked]);
  const [best, ...rest] = sure;
  if (best) {
    const rivals = rest.filter(
      (other) => isRival(other, best) || lacksOnlyItsTown(whole, other.place, atlas),
    );
    return { best, rivals, near };
  }
  if (region) return { rivals: [], near: [], doubt: "region" };
  if (foreign || endsAbroad(whole.words, readings)) return { rivals: [], near: [], doubt: "abroad" };

  const part = understandInPart(text, readings, atlas);
  return {
    best: part,
    inPart: part !== undefined,
    rivals: part ? near.filter((match) => match.reading.area && isMisspelt(match)) : [],
    near: near.length > 0 ? near : distinct(readings.flatMap(onlyItsTown)),
  };
}

/** "La gare" and "12" could be anywhere. */
function isWorthTrying({ name, area }: Reading): boolean {
  return (
    area !== undefined ||
    name.words.some(isDistinctive) ||
    (name.words.length > 1 && !name.words.every(isNumber))
  );
}

function lookupsFor(readings: Reading[]): Lookup[] {
  const lookups = readings.flatMap((reading): Lookup[] => {
    const [kind, area] = [kindAskedFor(reading), searchAreaOf(reading)];
    if (kind) return [{ kind, area }];
    const joined = withoutHouseNumber(reading.name.joined);
    // Across the whole country, "church" and "street" are in too many names to look Kerkstraat up by.
    const words =
      area || reading.name.words.some(isDistinctive) ? tellingWords(reading.name).join(" ") : joined;
    return words ? [{ words, joined, apart: tellingWords(reading.name), area }] : [];
  });
  return [...new Map(lookups.map((lookup) => [JSON.stringify(lookup), lookup])).values()].slice(
    0,
    maxLookups,
  );
}

function isSure(
  { score, cost, unfinished, place, reading }: Match,
  typed: Phrase,
  exactOnly: boolean,
): boolean {
  // Lille Flandres is not the Lille in Flanders.
  if (exactOnly && reading.area && place.kind === "town") return false;
  if (exactOnly) return cost < 2 && place.kind !== "street" && score >= 99;
  // "Antw" is Antwerp, but "test" is not Testelt.
  const letters = typed.words.join("").replace(/\d/g, "").length;
  if (unfinished && letters < (place.importance > 0.6 ? 3 : 6)) return false;
  return score >= sureScore;
}

/**
 * "Marché de Liège" is in Liège, and is not Forest's Rue de Liège. Words that name a town, region or
 * country say where to look, so a place elsewhere that is called after it must fit as it was typed.
 */
function isNamesake(match: Match, typed: Phrase, readings: Reading[]): boolean {
  const { place, unexplained = [], typos, unfinished, reading } = match;
  const otherType = unexplained.length > 0;
  const towns = readings.flatMap(({ name, town, townMisspelt }) =>
    town && !townMisspelt && !name.words.some(isDistinctive) ? [town] : [],
  );
  if (towns.some((town) => isInTown(place, town))) return false;
  const where = typed.words.filter(isDistinctive);
  if (findRegion(where)) return otherType || typos > 0 || unfinished;
  return otherType && !reading.area && (towns.length > 0 || isAbroad(where));
}

/** A town's name alone means the town, however busy its station or airport. */
function townFirst(ranked: Match[]): Match[] {
  const [first] = ranked;
  if (!first || first.place.kind === "postcode") return ranked;
  const town = ranked.find(
    ({ place, whole }) => place.kind === "town" && whole && distanceM(place, first.place) < 8000,
  );
  if (!town) return ranked;
  const takesOver = town.typos <= first.typos && first.score - town.score < 20;
  return takesOver && town.cost <= first.cost && !town.reading.area === !first.reading.area
    ? [{ ...town, score: first.score }, ...ranked]
    : ranked;
}

/** With a house number or a postcode, the Grote Markt is the street and not the sight, nor the Zeedijk its town. */
function addressFirst(ranked: Match[]): Match[] {
  const [first] = ranked;
  if (!first || (first.place.postcode && wordsLeftOut(first).length === 0)) return ranked;
  const street = ranked.find(
    (match) =>
      match.place.kind === "street" &&
      match.cost <= first.cost + 1 &&
      match.reading.town &&
      belongsTo(match.place, match.reading.town) &&
      (match.reading.town.kind === "postcode" || houseNumberOf(match)),
  );
  return street ? [street, ...ranked] : ranked;
}

export function distinct(ranked: Match[]): Match[] {
  const kept: Match[] = [];
  for (const match of ranked) {
    if (!kept.some(({ place }) => isSameDestination(place, match.place))) kept.push(match);
    if (kept.length === 12) break;
  }
  return kept;
}

function isSameDestination(a: KnownPlace, b: KnownPlace): boolean {
  const isArea = ({ kind }: KnownPlace) => kind === "town" || kind === "postcode";
  return isArea(a) === isArea(b) && distanceM(a, b) < sameSpotM;
}

function isRival(other: Match, best: Match): boolean {
  if (other.typos > best.typos || (other.unfinished && !best.unfinished)) return false;
  if (best.place.kind === "postcode") return other.place.kind === "postcode";
  if (best.place.kind === "town")
    return (
      other.place.kind === "town" ||
      (other.place.kind === "airport" && distanceM(other.place, best.place) < 3000)
    );
  return best.score - other.score < rivalMargin && (other.whole || !best.whole) && other.cost < best.cost + 3;
}

/** "Grote Markt" is also the Grote Markt Antwerpen, for someone who is going to Antwerp. */
function lacksOnlyItsTown(typed: Phrase, place: KnownPlace, atlas: Atlas): boolean {
  if (place.kind !== "landmark" && place.kind !== "venue" && place.kind !== "hospital") return false;
  const names = phrasesOf(place).map(keyOf);
  const towns = atlas.townsAround(place).flatMap(phrasesOf);
  return towns.some((town) => names.includes(`${keyOf(typed)} ${keyOf(town)}`));
}

/** The whole of a name, with typos. */
export const isMisspelt = ({ whole, typos }: Match) => whole && typos > 0;

/** "Bergen, Norway" and "Gare du Nord, Paris", but not "Rue de France, Namur". */
function endsAbroad(words: string[], readings: Reading[]): boolean {
  // Four digits alone prove nothing: Dutch, Luxembourg and Swiss postcodes have them too.
  if (readings.some(({ townLast, name }) => townLast && name.words.at(-1) !== words.at(-1))) return false;
  return [1, 2, 3].some((length) => {
    const before = words.at(-length - 1);
    return before !== undefined && !streetWords.has(before) && isAbroad(words.slice(-length));
  });
}
