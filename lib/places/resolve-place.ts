import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput, text } from "@/lib/core/input";
import { type Language, locales } from "@/lib/core/language";
import { translator } from "@/lib/platform/translator";
import type { Edition, PlacesContext } from "./gazetteer";
import type { Understanding } from "./match/understand";
import { namePlace } from "./name-place";
import type { Place } from "./place";
import { hasLink, readPoint } from "./text/coordinates";

interface Resolution {
  /** Named in the caller's language, and so that searching for the name finds this place again. */
  place: Place;
  /** Other places that the words may mean, likeliest first. */
  others: Place[];
  /** Says so when only the town of an address was found. */
  note: string | null;
}

const maxLength = { words: 200, link: 2000 };

export const destinationInput = optional(
  text(maxLength.link).check(({ value: input, issues }) => {
    if (input.length > maxLength.words && !hasLink(input))
      issues.push({ code: "too_big", origin: "string", maximum: maxLength.words, input });
  }),
);

const resolveInput = z.compile(z.object({ destination: destinationInput }));
const maxOthers = 3;

/** The place that a driver means, or a question back. */
export async function resolvePlace(
  { gazetteer }: PlacesContext,
  input: { destination?: unknown; language: Language },
): Promise<Resolution> {
  const { language } = input;
  // A postcode may arrive as a number.
  const given = typeof input.destination === "number" ? String(input.destination) : input.destination;
  const { destination } = parseInput(resolveInput, { destination: given });
  if (!destination) throw new AppError("destination_required", "missing", { field: "destination" });

  const point = readPoint(destination);
  if (point) return { place: point, others: [], note: null };

  const edition = await gazetteer.current();
  return edition.remember(`${language}=${destination}`, async () => {
    const understanding = await edition.understand(destination);
    const { best, rivals, onlyTown } = understanding;
    if (!best) throw await question(edition, understanding, language);
    const place = await namePlace(edition, best, language);
    return {
      place,
      others: await Promise.all(
        rivals.slice(0, maxOthers).map((rival) => namePlace(edition, rival, language)),
      ),
      note: onlyTown ? translator(language)("places.only_town", { town: place.name }) : null,
    };
  });
}

async function question(
  edition: Edition,
  { doubt, near }: Understanding,
  language: Language,
): Promise<AppError> {
  const field = "destination";
  const places = await Promise.all(
    near.slice(0, maxOthers).map(({ place }) => namePlace(edition, place, language)),
  );
  const suggestions = places.map(({ name }) => name);
  if (suggestions.length === 0)
    return new AppError("place_not_found", doubt ?? "unknown", { field, suggestions });
  const matches = new Intl.ListFormat(locales[language], { type: "disjunction" }).format(suggestions);
  return new AppError("place_not_found", "near_matches", { field, suggestions, params: { matches } });
}
