import { distanceM } from "@/lib/core/geo";
import type { Language } from "@/lib/core/language";
import { translator } from "@/lib/platform/translator";
import type { Edition } from "./gazetteer";
import type { Atlas } from "./match/atlas";
import type { Understanding } from "./match/understand";
import { type KnownPlace, nameIn, type Place } from "./place";
import { writeCoordinates } from "./text/coordinates";

/** Each name that is tried costs a search. */
const maxTownsTried = 3;

/** Links carry a place's name, so it gets the shortest one that leads back to it. */
export function namePlace(edition: Edition, place: KnownPlace, language: Language): Promise<Place> {
  if (place.source) return nameOutsider(edition, place, language);
  return edition.remember(`${language}#${place.id}`, async () => {
    for (const name of possibleNames(place, language, edition.atlas))
      if (leadsTo(await edition.understand(name), place)) return called(name, place);
    return withCoordinates(ownName(place, language), place);
  });
}

/** A geocoder's place is named with its coordinates, which lead back to it also when the geocoder is down. */
async function nameOutsider(edition: Edition, place: KnownPlace, language: Language): Promise<Place> {
  const { kind, postcode, municipality, source } = place;
  const [own, town] = [ownName(place, language), municipality && nameIn(municipality, language)];
  const where = [kind === "street" && postcode, town !== own && town].filter(Boolean).join(" ");
  const name = kind === "postcode" ? `${postcode} ${own}` : [own, where].filter(Boolean).join(", ");
  const leadsBack = source === "listings" && leadsTo(await edition.lookUp(name), place);
  return leadsBack ? called(name, place) : withCoordinates(name, place);
}

const called = (name: string, { kind, latitude, longitude }: KnownPlace) => ({
  name,
  kind,
  latitude,
  longitude,
});

const withCoordinates = (name: string, place: KnownPlace) =>
  called(`${name} (${writeCoordinates(place)})`, place);

const ownName = ({ names, house }: KnownPlace, language: Language) =>
  nameIn(names, language) + (house ? ` ${house.number}` : "");

const leadsTo = ({ best, inPart }: Understanding, place: KnownPlace) =>
  best !== undefined && !inPart && isSame(best.place, place);

/** A town's postcode stands at the town's own point. */
const isSame = (found: KnownPlace, place: KnownPlace) =>
  found.id === place.id || ([found.kind, place.kind].includes("postcode") && distanceM(found, place) === 0);

function* possibleNames(place: KnownPlace, language: Language, atlas: Atlas): Generator<string> {
  const { kind, postcode } = place;
  const name = ownName(place, language);
  if (kind === "postcode") return yield `${postcode} ${name}`;
  if (kind !== "street") yield name;
  if (kind === "station" || kind === "metro") yield stopName(kind, name, language);
  const around = atlas.townsAround(place).slice(0, maxTownsTried);
  const towns = [place.municipality, ...around.map(({ names }) => names)].filter((names) => names != null);
  for (const town of towns.map((names) => nameIn(names, language)))
    yield kind === "street" && postcode ? `${name}, ${postcode} ${town}` : `${name}, ${town}`;
  if (kind === "town") for (const code of atlas.postcodesOf(place)) yield `${code.postcode} ${name}`;
  yield kind === "street" ? name : place.names.local;
}

/** "Gare d’Ath", for a stop whose bare name would mean something else. */
export function stopName(kind: "station" | "metro", name: string, language: Language): string {
  const vowel = String(/^[aeiou]/i.test(name.normalize("NFD")));
  return translator(language)(`places.${kind}`, { name, vowel });
}
