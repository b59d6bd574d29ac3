import { LRUCache } from "lru-cache";
import { type Coordinates, distanceM } from "@/lib/core/geo";
import { builtInPlaces, createTownFinder } from "../built-in/built-in-places";
import { type KnownPlace, phrasesOf, searchWordsOf } from "../place";
import { countTypos, keyOf, type Phrase, tellingWords, withoutHouseNumber } from "../text/words";

export interface Area extends Coordinates {
  radiusM: number;
}

/** The places held in memory: the built-in ones, and the imported towns and postcodes. */
export type Atlas = ReturnType<typeof createAtlas>;

export function createAtlas(imported: KnownPlace[]) {
  const builtIn = builtInPlaces();
  const townOf = createTownFinder(builtIn.filter(({ kind }) => kind === "town"));

  const places = builtIn.filter(({ kind }) => kind !== "postcode");
  const codes: KnownPlace[] = [];
  for (const place of imported) {
    const town = townOf(place);
    if (place.kind === "town" && !town) places.push(place);
    // The built-in town has the other languages' names, a size, and the more trustworthy point.
    if (place.kind === "postcode")
      codes.push({ ...(town ?? place), id: place.id, kind: "postcode", postcode: place.postcode });
  }
  const towns = places.filter(({ kind }) => kind === "town");
  // A postcode file does not say which of a code's towns is the main one. Their sizes do.
  const postcodes = [
    ...builtIn.filter(({ kind }) => kind === "postcode"),
    ...codes.sort((a, b) => b.importance - a.importance),
  ];

  return {
    resembling: createWordIndex(places),
    ofKind: (kind: KnownPlace["kind"]) => places.filter((place) => place.kind === kind),
    /** The code's main town comes first. */
    withPostcode: (code: string) => postcodes.filter(({ postcode }) => postcode === code),

    /** The built-in place that an imported one repeats. */
    twinOf(place: KnownPlace): KnownPlace | undefined {
      const keys = phrasesOf(place).map(keyOf);
      return builtIn.find(
        (other) =>
          other.kind !== "town" &&
          other.kind !== "postcode" &&
          Math.abs(other.latitude - place.latitude) < 0.004 &&
          distanceM(other, place) < 400 &&
          (other.kind === "station" ? place.kind === "station" : place.kind !== "station") &&
          phrasesOf(other).some((phrase) => keys.includes(keyOf(phrase))),
      );
    },

    /** Those of a town. */
    postcodesOf: ({ latitude, longitude }: KnownPlace) =>
      postcodes.filter((code) => code.latitude === latitude && code.longitude === longitude),

    /** The towns by which people would say where this is, best first: near, and the larger the better. */
    townsAround(place: KnownPlace): KnownPlace[] {
      const remoteness = (town: KnownPlace) => distanceM(town, place) / areaOf(town).radiusM ** 2;
      const isPeer = (town: KnownPlace) => Number(town.importance === place.importance);
      return towns
        .filter((town) => Math.abs(town.latitude - place.latitude) < 0.15 && isInTown(place, town))
        .filter((town) => place.kind !== "town" || (town !== place && town.importance >= place.importance))
        .sort((a, b) => isPeer(a) - isPeer(b) || remoteness(a) - remoteness(b));
    },
  };
}

/** Roughly the ground that goes by a town's name: 3 km around a village, 10 km around Brussels. */
export function areaOf({ latitude, longitude, importance, kind }: KnownPlace): Area {
  return { latitude, longitude, radiusM: kind === "postcode" ? 6000 : 3000 + 7000 * importance ** 2 };
}

export const isInTown = (point: Coordinates, town: KnownPlace) =>
  distanceM(town, point) < areaOf(town).radiusM * 1.5;

/** Finds, among a few thousand places in memory, those with a word like the one typed. */
function createWordIndex(places: KnownPlace[]) {
  const byWord = new Map<string, KnownPlace[]>();
  for (const place of places) {
    for (const word of searchWordsOf(place)) {
      const filed = byWord.get(word);
      if (filed) filed.push(place);
      else byWord.set(word, [place]);
    }
  }
  const vocabulary = [...byWord.keys()];
  // Going through the vocabulary is most of a query's work, and its readings share their words.
  const resembling = new LRUCache<string, KnownPlace[]>({
    max: 1000,
    memoMethod: (typed) =>
      vocabulary
        .filter((word) => word.startsWith(typed) || countTypos(typed, word))
        .flatMap((word) => byWord.get(word) ?? []),
  });
  return (name: Phrase): KnownPlace[] => {
    // A match has to explain every word, so the longest is enough to find it by.
    const [longest] = tellingWords(name).sort((a, b) => b.length - a.length);
    const typed = longest ? [...new Set([longest, withoutHouseNumber(name.joined)])] : [];
    return [...new Set(typed.flatMap((word) => resembling.memo(word)))];
  };
}
