import { distanceM } from "@/lib/core/geo";
import { type KnownPlace, type PlaceKind, phrasesOf } from "../place";
import { kindOfWord } from "../text/vocabulary";
import { isDistinctive, keyOf, type Phrase, toPhrase } from "../text/words";
import type { Area } from "./atlas";
import { compareName, type Fit } from "./compare-name";
import type { Reading } from "./read-query";

export interface Match extends Fit {
  place: KnownPlace;
  /** 100 for the very name of the smallest place. */
  score: number;
  /** Part of the query was read as where to look. */
  inArea?: boolean;
}

const points = { exact: 100, importance: 20, town: 4, sameMunicipality: 5, postcode: 130 };
const costs = { edgeOfArea: 4, outsideArea: 10, otherPostcode: 6, notNamedAfterTown: 12 };
const exactly: Fit = { cost: 0, typos: 0, whole: true, unfinished: false };

/** The kind of place in "station Gent" or "Brussels airport", where the town is all the name there is. */
export function kindAskedFor({ name, town }: Reading): PlaceKind | undefined {
  const words = name.words.filter((word) => word !== "central");
  if (!town || words.length > 1 || name.words.length === 0) return undefined;
  return kindOfWord.get(words[0] ?? "station");
}

/** How far from the middle of its area a reading looks. Airports lie outside their towns. */
export function reachOf(reading: Reading): Area | undefined {
  const { area, town } = reading;
  if (!area || !town) return area;
  return { ...area, radiusM: area.radiusM * 1.5 + (kindAskedFor(reading) === "airport" ? 6000 : 0) };
}

export function scoreReading(reading: Reading, candidates: KnownPlace[]): Match[] {
  const { name, town } = reading;
  const kind = kindAskedFor(reading);
  if (town?.kind === "postcode" && (name.words.length === 0 || kind === "town"))
    return [{ ...exactly, place: town, score: points.postcode + (name.joined ? 0 : 1) }];

  const reach = reachOf(reading);
  return candidates.flatMap((place) => {
    if (reach && distanceM(reach, place) > reach.radiusM) return [];
    // "Ixelles, Bruxelles" is the smaller of the two.
    if (town?.kind === "town" && place.kind === "town" && place.importance > town.importance) return [];
    const fit = compareName(name, place) ?? (place.kind === kind ? fitByKind(reading, place) : undefined);
    if (!fit || (reach && !town && !isFoundByRegion(name, place))) return [];
    const standing = points.importance * place.importance + (place.kind === "town" ? points.town : 0);
    const cost = fit.cost + reading.cost + locationCost(reading, place);
    return [{ ...fit, place, inArea: reach !== undefined, score: points.exact + standing - cost }];
  });
}

/** A region has too many streets of one name, and too many hotels, to tell them apart. */
function isFoundByRegion(name: Phrase, { kind }: KnownPlace): boolean {
  return kind === "town" || (kind !== "street" && name.words.some(isDistinctive));
}

/** Among the stations named after a town, only their size counts. */
function fitByKind({ town, name }: Reading, place: KnownPlace): Fit | undefined {
  if (!town || place.kind === "town") return undefined;
  const cost = name.words.length * 2;
  if (isNamedAfter(place, town)) return { ...exactly, cost };
  const km = distanceM(town, place) / 1000;
  if (place.kind === "airport" || place.kind === "hospital")
    return { ...exactly, cost: cost + costs.notNamedAfterTown };
  return km < 2 ? { ...exactly, cost: cost + costs.notNamedAfterTown + km * 4 } : undefined;
}

function isNamedAfter(place: KnownPlace, town: KnownPlace): boolean {
  const townNames = phrasesOf(town).map((phrase) => ` ${keyOf(phrase)} `);
  return phrasesOf(place).some((phrase) => townNames.some((name) => ` ${keyOf(phrase)} `.includes(name)));
}

function locationCost(reading: Reading, place: KnownPlace): number {
  const { area, town } = reading;
  if (!area || !town || kindAskedFor(reading)) return 0;
  const share = distanceM(area, place) / area.radiusM;
  const distanceCost = share > 1 ? costs.outsideArea : share * costs.edgeOfArea;
  if (town.kind === "postcode" && place.postcode)
    return place.postcode === town.postcode ? -points.sameMunicipality : distanceCost + costs.otherPostcode;
  const townNames = phrasesOf(town).map(keyOf);
  const isSame = Object.values(place.municipality ?? {}).some((name) =>
    townNames.includes(keyOf(toPhrase(name))),
  );
  return isSame ? share - points.sameMunicipality : distanceCost;
}
