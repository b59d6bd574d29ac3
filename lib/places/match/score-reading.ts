import { distanceM } from "@/lib/core/geo";
import { type KnownPlace, type PlaceKind, phrasesOf, shareName } from "../place";
import { kindOfWord } from "../text/vocabulary";
import { isDistinctive, keyOf, type Phrase } from "../text/words";
import type { Area } from "./atlas";
import { compareName, type Fit } from "./compare-name";
import type { Reading } from "./read-query";

export interface Match extends Fit {
  place: KnownPlace;
  /** 100 for the very name of the smallest place. */
  score: number;
  reading: Reading;
}

const points = { exact: 100, importance: 20, town: 4, sameMunicipality: 5, postcode: 130 };
const costs = { edgeOfArea: 4, outsideArea: 10, otherPostcode: 6, notNamedAfterTown: 12 };
export const exactly: Fit = { cost: 0, typos: 0, whole: true, unfinished: false };

/** The kind of place in "station Gent" or "Brussels airport", where the town is all the name there is. */
export function kindAskedFor({ name, town }: Reading): PlaceKind | undefined {
  const words = name.words.filter((word) => word !== "central");
  if (!town || words.length > 1 || name.words.length === 0) return undefined;
  return kindOfWord.get(words[0] ?? "station");
}

/** Where to look for a reading's candidates. A wide municipality has streets far from its middle. */
export function searchAreaOf(reading: Reading): Area | undefined {
  const reach = reachOf(reading);
  const streetsWithinM = kindAskedFor(reading) ? 0 : (reading.town?.streetsWithinM ?? 0);
  return reach && { ...reach, radiusM: Math.max(reach.radiusM, streetsWithinM) };
}

/** How far from the middle of its area a reading looks. Airports lie outside their towns. */
function reachOf(reading: Reading): Area | undefined {
  const { area, town } = reading;
  if (!area || !town) return area;
  return { ...area, radiusM: area.radiusM * 1.5 + (kindAskedFor(reading) === "airport" ? 6000 : 0) };
}

export function scoreReading(reading: Reading, candidates: KnownPlace[]): Match[] {
  const { name, town } = reading;
  const kind = kindAskedFor(reading);
  if (town?.kind === "postcode" && (name.words.length === 0 || kind === "town"))
    return [{ ...exactly, place: town, reading, score: points.postcode + (name.joined ? 0 : 1) }];

  const reach = reachOf(reading);
  return candidates.flatMap((place) => {
    if (reach && distanceM(reach, place) > reach.radiusM && !(town && belongsTo(place, town))) return [];
    // "Ixelles, Bruxelles" is the smaller of the two.
    if (town?.kind === "town" && place.kind === "town" && place.importance > town.importance) return [];
    const fit = kind ? fitByKind(reading, place, kind) : compareName(name, place);
    if (!fit || (reach && !town && !isFoundByRegion(name, place))) return [];
    const standing = points.importance * place.importance + (place.kind === "town" ? points.town : 0);
    const cost = fit.cost + reading.cost + locationCost(reading, place);
    return [{ ...fit, place, reading, score: points.exact + standing - cost }];
  });
}

/** A region has too many streets of one name, and too many hotels, to tell them apart. */
function isFoundByRegion(name: Phrase, { kind }: KnownPlace): boolean {
  return kind === "town" || (kind !== "street" && name.words.some(isDistinctive));
}

/** Among the stations named after a town, only their size counts. */
function fitByKind({ town, name }: Reading, place: KnownPlace, kind: PlaceKind): Fit | undefined {
  // "Gare" is the start of Gare du Midi, but not before the name of a town.
  const byName = compareName(name, place);
  if (byName && !byName.unfinished) return byName;
  if (!town || place.kind !== kind || kind === "town") return undefined;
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
  if (town.kind === "postcode" && place.postcode === town.postcode) return -points.sameMunicipality;
  if (town.kind === "postcode" && place.postcode) return distanceCost + costs.otherPostcode;
  return belongsTo(place, town) ? Math.min(share, 1) - points.sameMunicipality : distanceCost;
}

/** By its address, wherever it lies. A town that is part of a municipality has only its postcode to go by. */
export function belongsTo({ postcode, municipality }: KnownPlace, town: KnownPlace): boolean {
  if (postcode && postcode === town.postcode) return true;
  const names = town.kind === "postcode" ? (town.municipality ?? town.names) : town.names;
  return municipality != null && shareName(municipality, names);
}
