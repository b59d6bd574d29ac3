import { distanceM } from "@/lib/core/geo";
import type { Language } from "@/lib/core/language";
import { translator } from "@/lib/platform/translator";
import type { Edition } from "./gazetteer";
import type { Atlas } from "./match/atlas";
import { type KnownPlace, nameIn, type Place } from "./place";
import { writeCoordinates } from "./text/coordinates";

/** Each name that is tried costs a search. */
const maxTownsTried = 3;

/** Links carry a place's name, so it gets the shortest one that leads back to it. */
export function namePlace(edition: Edition, place: KnownPlace, language: Language): Promise<Place> {
  return edition.remember(`${language}#${place.id}`, async () => {
    const { kind, latitude, longitude } = place;
    for (const name of possibleNames(place, language, edition.atlas)) {
      const { best, onlyTown } = await edition.understand(name);
      if (best && !onlyTown && isSame(best, place)) return { name, kind, latitude, longitude };
    }
    const name = `${nameIn(place.names, language)} (${writeCoordinates(place)})`;
    return { name, kind, latitude, longitude };
  });
}

/** A town's postcode stands at the town's own point. */
const isSame = (found: KnownPlace, place: KnownPlace) =>
  found.id === place.id || (found.kind === "postcode" && distanceM(found, place) === 0);

function* possibleNames(place: KnownPlace, language: Language, atlas: Atlas): Generator<string> {
  const { kind, postcode } = place;
  const name = nameIn(place.names, language);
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
