import { distanceM } from "@/lib/core/geo";
import { isAbroad } from "../built-in/abroad";
import { findRegion } from "../built-in/regions";
import { type FindCandidates, isForEngines, type Lookup } from "../find-candidates";
import { type KnownPlace, phrasesOf } from "../place";
import { streetWords } from "../text/vocabulary";
import {
  isDistinctive,
  isNumber,
  keyOf,
  type Phrase,
  phraseOf,
  tellingWords,
  withoutHouseNumber,
} from "../text/words";
import { type Atlas, isInTown } from "./atlas";
import { queryWords, type Reading, readQuery } from "./read-query";
import { kindAskedFor, type Match, reachOf, scoreReading } from "./score-reading";

export interface Understanding {
  /** What the words mean, if we are sure enough. */
  best?: KnownPlace;
  /** The rest of the query was not found, and `best` is only its town. */
  onlyTown?: boolean;
  /** What they may also mean. */
  rivals: KnownPlace[];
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
  const isSettled = (asOne.best && !asOne.onlyTown) || asOne.doubt === "abroad";
  if (isSettled || parts.length === 1 || parts.length > maxAlternatives) return asOne;

  // "Sportpaleis / Lotto Arena" is one destination. "Gent/Antwerpen" is a question.
  const answers = await Promise.all(parts.map((part) => understandName(part, atlas, find)));
  const found = answers.flatMap(({ best, onlyTown, near }) => (best && !onlyTown ? near.slice(0, 1) : []));
  const near = distinct(found);
  if (found.length < parts.length) return asOne.best || found.length === 0 ? asOne : { rivals: [], near };
  return { best: near.length === 1 ? near[0]?.place : undefined, rivals: [], near };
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
  const ranked = townFirst(matches.sort((a, b) => b.score - a.score || a.place.id.localeCompare(b.place.id)));

  // Paris is not the Rue de Paris, nor a misspelt village.
  const foreign =
    isAbroad(whole.words.filter(isDistinctive)) && !whole.words.some((word) => streetWords.has(word));
  // Nor are the Ardennes a misspelt Andenne.
  const region = findRegion(whole.words) !== undefined;
  const sure = distinct(
    ranked.filter((match) => isSure(match, whole, foreign || region) && !isNamesake(match, whole, readings)),
  );
  const near = distinct([...sure, ...ranked]);
  const [best, ...rest] = sure;
  if (best)
    return {
      best: best.place,
      near,
      rivals: rest
        .filter((other) => isRival(other, best) || lacksOnlyItsTown(whole, other.place, atlas))
        .map(({ place }) => place),
    };
  if (region) return { rivals: [], near: [], doubt: "region" };
  if (foreign || endsAbroad(whole.words, readings)) return { rivals: [], near: [], doubt: "abroad" };

  const town = townToFallBackOn(readings, text);
  return {
    best: town,
    onlyTown: town !== undefined,
    rivals: town ? near.filter((match) => match.inArea && isMisspelt(match)).map(({ place }) => place) : [],
    near: near.length > 0 ? near : townsIn(readings),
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
    const [kind, area] = [kindAskedFor(reading), reachOf(reading)];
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
  { score, cost, unfinished, place, inArea }: Match,
  typed: Phrase,
  exactOnly: boolean,
): boolean {
  // Lille Flandres is not the Lille in Flanders.
  if (exactOnly && inArea && place.kind === "town") return false;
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
  const { place, otherType, typos, unfinished, inArea } = match;
  const towns = readings.flatMap(({ name, town, townMisspelt }) =>
    town && !townMisspelt && !name.words.some(isDistinctive) ? [town] : [],
  );
  if (towns.some((town) => isInTown(place, town))) return false;
  const where = typed.words.filter(isDistinctive);
  if (findRegion(where)) return otherType || typos > 0 || unfinished;
  return otherType === true && !inArea && (towns.length > 0 || isAbroad(where));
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
  return takesOver && town.cost <= first.cost && town.inArea === first.inArea
    ? [{ ...town, score: first.score }, ...ranked]
    : ranked;
}

function distinct(ranked: Match[]): Match[] {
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

const townsIn = (readings: Reading[]): Match[] =>
  distinct(
    readings.flatMap(({ town }) =>
      town ? [{ place: town, score: 0, cost: 0, typos: 0, whole: false, unfinished: false }] : [],
    ),
  );

/** About 8,000 inhabitants. A smaller place's name may be there by chance. */
const wellKnownImportance = 0.4;

/** The town in an address whose street we do not know. */
function townToFallBackOn(readings: Reading[], text: string): KnownPlace | undefined {
  return readings
    .filter((reading) => !reading.townInDoubt && isAddress(reading, text))
    .sort((a, b) => a.cost - b.cost || a.name.words.length - b.name.words.length)[0]?.town;
}

function isAddress(reading: Reading, text: string): boolean {
  const { town, townLast, townMisspelt } = reading;
  const words = reading.name.words.filter((word) => !isNumber(word));
  const isStreet = words.some((word) => streetWords.has(word));
  if (!town || (!isStreet && isAbroad(words))) return false;
  // "Chaussée de Louvain" is not in Leuven, but "Markt, Tielt" is in Tielt.
  if (isStreet && words.length === 1 && !words.some(isDistinctive) && words[0] !== "markt") return false;
  if (town.kind === "postcode" || kindAskedFor(reading)) return true;

  const isPunctuated = /[,\d]/.test(text);
  if (!isPunctuated && (town.importance < wellKnownImportance || (townMisspelt && !isStreet))) return false;
  return townLast === true || isStreet;
}
