import { z } from "zod";
import { languageInput, optional, parseInput, type RawInput } from "@/lib/core/input";
import { fallbackLanguage } from "@/lib/core/language";
import type { PlacesContext } from "./gazetteer";
import { isMisspelt } from "./match/understand";
import { namePlace } from "./name-place";
import { placeSchema } from "./place";
import { destinationInput } from "./resolve-place";
import { readPoint } from "./text/coordinates";

export const suggestPlacesInput = z.object({ q: destinationInput, language: optional(languageInput) });
export const suggestionsSchema = z.object({ places: z.array(placeSchema) });

const maxSuggestions = 6;

/** Places for what has been typed so far. Whenever a search for `q` finds a place, that one is first. */
export async function suggestPlaces(
  { gazetteer }: PlacesContext,
  input: RawInput<typeof suggestPlacesInput>,
): Promise<z.output<typeof suggestionsSchema>> {
  const { q, language = fallbackLanguage } = parseInput(suggestPlacesInput, input);
  if (!q) return { places: [] };
  const point = readPoint(q);
  if (point) return { places: [point] };

  const edition = await gazetteer.current();
  const { best, rivals, near } = await edition.understand(q);
  const further = near
    .filter((match) => (best ? match.typos === 0 : match.unfinished || isMisspelt(match)))
    .map(({ place }) => place);
  const found = [...new Set([...(best ? [best] : []), ...rivals, ...further])].slice(0, maxSuggestions);
  return { places: await Promise.all(found.map((place) => namePlace(edition, place, language))) };
}
