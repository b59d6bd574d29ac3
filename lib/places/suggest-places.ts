import { z } from "zod";
import { languageInput, optional, parseInput, type RawInput } from "@/lib/core/input";
import { fallbackLanguage } from "@/lib/core/language";
import type { PlacesContext } from "./gazetteer";
import type { Atlas } from "./match/atlas";
import { isMisspelt } from "./match/understand";
import { namePlace } from "./name-place";
import { type KnownPlace, placeSchema } from "./place";
import { destinationInput } from "./resolve-place";
import { readPoint } from "./text/coordinates";
import { kindOfWord } from "./text/vocabulary";
import { keyOf, toPhrase } from "./text/words";

export const suggestPlacesInput = z.object({ q: destinationInput, language: optional(languageInput) });
export const suggestionsSchema = z.object({ places: z.array(placeSchema) });

const maxSuggestions = 6;

/** Places for what has been typed so far. Whenever a search for `q` finds one of our own places, that one is first. */
export async function suggestPlaces(
  { gazetteer }: PlacesContext,
  input: RawInput<typeof suggestPlacesInput>,
): Promise<z.output<typeof suggestionsSchema>> {
  const { q, language = fallbackLanguage } = parseInput(suggestPlacesInput, input);
  if (!q) return { places: [] };
  const point = readPoint(q);
  if (point) return { places: [point] };

  const edition = await gazetteer.current();
  const own = await edition.understand(q);
  // Halfway through a name that we know, there is nothing to ask the geocoder.
  const isHalfway = !own.inPart && own.near.some(({ unfinished }) => unfinished);
  const { best, rivals, near } = isHalfway ? own : await edition.lookUp(q);
  const further = near.filter((match) => (best ? match.typos === 0 : match.unfinished || isMisspelt(match)));
  const matched = [...(best ? [best] : []), ...rivals, ...further].map(({ place }) => place);
  const found = [...new Set([...matched, ...ofTypedKind(q, edition.atlas)])].slice(0, maxSuggestions);
  return { places: await Promise.all(found.map((place) => namePlace(edition, place, language))) };
}

/** "Gare" is on its way to being one of the busiest stations. */
function ofTypedKind(q: string, atlas: Atlas): KnownPlace[] {
  const kind = kindOfWord.get(keyOf(toPhrase(q)));
  return kind ? atlas.ofKind(kind).sort((a, b) => b.importance - a.importance) : [];
}
