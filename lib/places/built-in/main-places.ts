import type { Coordinates } from "@/lib/core/geo";
import { type Language, languages } from "@/lib/core/language";
import { stopName } from "../name-place";
import { nameIn } from "../place";
import { plainWords } from "../text/words";
import { builtInPlaces } from "./built-in-places";

export interface MainPlace extends Coordinates {
  /** From the local name, such as `gent` and `station-gent-sint-pieters`. Part of URLs, so it stays. */
  slug: string;
  kind: "town" | "station";
  /** Each one finds this place when given as a destination. */
  names: Record<Language, string>;
  /** From 0 to 1. */
  importance: number;
}

/** About 25,000 inhabitants. */
const leastTownImportance = 0.54;

/** The larger towns and the busiest stations, most important first: for their own pages and the offline map. */
export function mainPlaces(): MainPlace[] {
  const places = builtInPlaces();
  const townNames = new Set(
    places.flatMap(({ kind, names }) => (kind === "town" ? Object.values(names) : [])),
  );
  return places
    .flatMap(({ kind, names, postcode, latitude, longitude, importance }): MainPlace[] => {
      const isMainTown = kind === "town" && postcode && importance >= leastTownImportance;
      if (!isMainTown && kind !== "station") return [];
      const nameFor = (language: Language) => {
        const name = nameIn(names, language);
        return kind === "station" && townNames.has(name) ? stopName(kind, name, language) : name;
      };
      const slug = plainWords(kind === "station" ? `station ${names.local}` : names.local).join("-");
      const translated = Object.fromEntries(languages.map((language) => [language, nameFor(language)]));
      return [{ slug, kind, names: translated as MainPlace["names"], latitude, longitude, importance }];
    })
    .sort((a, b) => b.importance - a.importance);
}
