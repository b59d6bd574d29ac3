import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput, text } from "@/lib/core/input";
import { type Language, locales } from "@/lib/core/language";
import type { Edition, PlacesContext } from "./gazetteer";
import { unknownPostcodeIn } from "./match/read-query";
import type { Match } from "./match/score-reading";
import type { Understanding } from "./match/understand";
import { namePlace } from "./name-place";
import { noteOn } from "./note-on";
import type { Place } from "./place";
import { hasLink, readPoint } from "./text/coordinates";
import { queryWords } from "./text/query-words";

interface Resolution {
  /** Named in the caller's language, and so that searching for the name finds this place again. */
  place: Place;
  /** Other places that the words may mean, likeliest first. */
  others: Place[];
  /** Names each part of the words that had no say, or is not known, and what was found instead. */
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
  const key = `${language}=${destination}`;
  const { final } = await edition.remember(key, async () => {
    const isFinal = edition.isFinal(await edition.understand(destination));
    return { final: isFinal ? await answer(edition, destination, language) : undefined };
  });
  return final ?? edition.rememberBriefly(key, () => answer(edition, destination, language));
}

async function answer(edition: Edition, text: string, language: Language): Promise<Resolution> {
  const understanding = await edition.lookUp(text);
  const { best, rivals, near, doubt } = understanding;
  const name = (matches: Match[]) =>
    Promise.all(matches.slice(0, maxOthers).map(({ place }) => namePlace(edition, place, language)));
  if (!best) {
    const postcode = doubt ? undefined : unknownPostcodeIn(queryWords(text), edition.atlas);
    throw question(await name(near), { doubt, postcode, language });
  }
  const place = await namePlace(edition, best.place, language);
  return { place, others: await name(rivals), note: noteOn(best, { text, name: place.name, language }) };
}

function question(
  near: Place[],
  { doubt, postcode, language }: Pick<Understanding, "doubt"> & { postcode?: string; language: Language },
): AppError {
  const details = { field: "destination", suggestions: near.map(({ name }) => name) };
  if (postcode) return new AppError("place_not_found", "postcode", { ...details, params: { postcode } });
  if (near.length === 0) return new AppError("place_not_found", doubt ?? "unknown", details);
  const matches = new Intl.ListFormat(locales[language], { type: "disjunction" }).format(details.suggestions);
  return new AppError("place_not_found", "near_matches", { ...details, params: { matches } });
}
