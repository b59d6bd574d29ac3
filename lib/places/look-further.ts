import { distanceM } from "@/lib/core/geo";
import type { Database } from "@/lib/platform/database";
import type { Geocoder } from "./geocoder";
import { listedPostcode, listedStreets } from "./listed-places";
import type { Atlas } from "./match/atlas";
import { chooseGeocoded } from "./match/choose-geocoded";
import { houseNumberOf, unknownPostcodeOf, wordsLeftOut } from "./match/left-out";
import { readQuery, unknownPostcodeIn } from "./match/read-query";
import type { Match } from "./match/score-reading";
import { distinct, type Understanding, understand } from "./match/understand";
import { queryWords } from "./text/query-words";
import { hasStreetWord, type Phrase } from "./text/words";

export interface FurtherSources {
  db: Database;
  geocoder?: Geocoder;
}

/** Whether the geocoder or a new listing could give a better answer than Oprit's own places did. */
export const mayImprove = ({ geocoder }: FurtherSources, own: Understanding) =>
  own.doubt === undefined &&
  (isOpenToListings(own) || lacksOnlyPostcode(own) || (geocoder !== undefined && !isExact(own)));

/** Asks the geocoder, and then the listings. Without a better answer, ours stands. */
export async function lookFurther(
  { db, geocoder }: FurtherSources,
  text: string,
  { own, atlas }: { own: Understanding; atlas: Atlas },
): Promise<Understanding> {
  if (lacksOnlyPostcode(own)) return withListedPostcode(own, await amongListings(db, text, atlas));
  const answers = (await geocoder?.(text)) ?? [];
  const geocoded = answers.length > 0 ? chooseGeocoded(answers, readQuery(text, atlas)) : [];
  const [best, ...rivals] = distinct(geocoded.filter((match) => improves(match, own)));
  if (best) return { best, rivals, near: [best, ...rivals] };
  if (!isOpenToListings(own)) return own;
  const listed = await amongListings(db, text, atlas);
  if (listed?.best?.place.source !== "listings") return own;
  // Only her postcode is better than a street in some other town, but not than her town.
  const isBetter = listed.inPart ? !own.best?.reading.town : improves(listed.best, own);
  return isBetter ? listed : own;
}

function isExact({ best, inPart }: Understanding): boolean {
  if (!best || inPart || best.typos > 0 || best.unfinished || wordsLeftOut(best).length > 0) return false;
  return best.place.kind !== "street" || !houseNumberOf(best) || best.place.house?.exact === true;
}

/** An owner writes her street's name herself, so it never competes with a place that fits the words. */
function isOpenToListings({ best, inPart }: Understanding): boolean {
  if (!best || inPart) return true;
  const isStreet = best.place.kind === "street" || hasStreetWord(best.reading.name);
  return isStreet && wordsLeftOut(best).length > 0;
}

const lacksOnlyPostcode = (own: Understanding) =>
  own.best?.place.kind === "town" && isExact(own) && unknownPostcodeOf(own.best) !== undefined;

/** A spot can confirm that a postcode is her town's, but cannot move the town. */
function withListedPostcode(own: Understanding, listed: Understanding | undefined): Understanding {
  const [town, code] = [own.best?.place, listed?.best?.place];
  return listed && town && code?.kind === "postcode" && distanceM(town, code) === 0 ? listed : own;
}

function improves(other: Match, { best, inPart }: Understanding): boolean {
  if (!best || inPart) return true;
  if (other.typos > best.typos) return false;
  if (wordsLeftOut(best).length > 0) return wordsLeftOut(other).length === 0;
  // Where only her house was missing, only her house will do: in that street, and not in a namesake.
  if (best.typos === 0 && !best.unfinished)
    return other.place.house !== undefined && distanceM(other.place, best.place) < sameStreetM;
  return other.typos === 0;
}

const sameStreetM = 5000;

async function amongListings(db: Database, text: string, atlas: Atlas): Promise<Understanding | undefined> {
  const words = queryWords(text);
  const code = unknownPostcodeIn(words, atlas);
  const [streets, postcodes] = await Promise.all([
    listedStreets(db, words),
    code ? listedPostcode(db, code) : [],
  ]);
  if (streets.length + postcodes.length === 0) return undefined;
  const withPostcode = (wanted: string) =>
    wanted === code ? postcodes.map(atlas.atItsTown) : atlas.withPostcode(wanted);
  const resembling = (name: Phrase) => atlas.resembling(name).filter(({ kind }) => kind === "town");
  return understand(text, { ...atlas, withPostcode, resembling }, async () => streets);
}
