import type { Language } from "@/lib/core/language";
import type { Edition } from "./gazetteer";
import type { Atlas } from "./match/atlas";
import { type KnownPlace, nameIn, type Place } from "./place";
import { stopName } from "./stop-name";
import { writeCoordinates } from "./text/coordinates";

/** Links carry a place's name, so it gets the shortest one that leads back to it. */
export function namePlace(edition: Edition, place: KnownPlace, language: Language): Promise<Place> {
  return edition.remember(`${language}#${place.id}`, async () => {
    const { kind, latitude, longitude } = place;
    for (const name of possibleNames(place, language, edition.atlas)) {
      const { best, onlyTown } = await edition.understand(name);
      if (best?.id === place.id && !onlyTown) return { name, kind, latitude, longitude };
    }
    const name = `${nameIn(place.names, language)} (${writeCoordinates(place)})`;
    return { name, kind, latitude, longitude };
  });
}

function* possibleNames(place: KnownPlace, language: Language, atlas: Atlas): Generator<string> {
  const { kind, postcode } = place;
  const name = nameIn(place.names, language);
  if (kind === "postcode") return yield `${postcode} ${name}`;
  if (kind !== "street") yield name;
  if (kind === "station" || kind === "metro") yield stopName(kind, name, language);
  const towns = [place.municipality, atlas.townAround(place)?.names].filter((names) => names != null);
  for (const town of towns.map((names) => nameIn(names, language)))
    yield kind === "street" && postcode ? `${name}, ${postcode} ${town}` : `${name}, ${town}`;
  yield kind === "street" ? name : place.names.local;
}
