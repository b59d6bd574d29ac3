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

/** `addressed` are the municipalities and postcodes that imported streets mention. */
export function createAtlas(imported: KnownPlace[], addressed: KnownPlace[] = []) {
  const builtIn = builtInPlaces();
  const townOf = createTownFinder(builtIn.filter(isTown));
  const own = [
    ...builtIn.filter((place) => !isPostcode(place)),
    ...imported.filter((place) => isTown(place) && !townOf(place)),
  ];
  const places = withStreets(own, addressed.filter(isTown));
  const towns = places.filter(isTown);

  // The built-in town has the other languages' names, a size, and the more trustworthy point.
  const atItsTown = (code: KnownPlace): KnownPlace => {
    const { id, kind, postcode, source } = code;
    return { ...(townOf(code) ?? code), id, kind, postcode, source };
  };
  // A postcode file does not say which of a code's towns is the main one. Their sizes do.
  const codes = imported
    .filter(isPostcode)
    .map(atItsTown)
    .sort((a, b) => b.importance - a.importance);
  const postcodes = withStreets([...builtIn.filter(isPostcode), ...codes], addressed.filter(isPostcode));

  return {
    resembling: createWordIndex(places),
    atItsTown,
    ofKind: (kind: KnownPlace["kind"]) => places.filter((place) => place.kind === kind),
    /** The code's main town comes first. */
    withPostcode: (code: string) => postcodes.filter(({ postcode }) => postcode === code),

    /** The built-in place that an imported one repeats. */
    twinOf(place: KnownPlace): KnownPlace | undefined {
      // A street with an address has more to tell than its twin.
      if (place.kind === "street" && place.postcode) return undefined;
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

const isTown = ({ kind }: KnownPlace) => kind === "town";
const isPostcode = ({ kind }: KnownPlace) => kind === "postcode";

/** Tells each town or postcode how far its streets reach, and adds those that only the streets mention. */
function withStreets(known: KnownPlace[], addressed: KnownPlace[]): KnownPlace[] {
  const townOf = createTownFinder(known.filter(isTown));
  const extended = new Map<KnownPlace, KnownPlace>();
  const added = addressed.filter((area) => {
    const same = isTown(area)
      ? [townOf(area) ?? []].flat()
      : known.filter((code) => code.postcode === area.postcode);
    for (const place of same) {
      const streetsWithinM = distanceM(place, area) + (area.streetsWithinM ?? 0);
      extended.set(place, { ...place, municipality: area.municipality, streetsWithinM });
    }
    return same.length === 0;
  });
  return [...known.map((place) => extended.get(place) ?? place), ...added];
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
