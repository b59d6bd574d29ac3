import type { Language } from "@/lib/core/language";
import { translator } from "@/lib/platform/translator";
import { asTyped, houseNumberOf, wordsLeftOut } from "./match/left-out";
import type { Match } from "./match/score-reading";

interface Answer {
  /** What she typed. */
  text: string;
  /** Of the place that was found. */
  name: string;
  language: Language;
}

/** Says which part of her words had no say in the answer, and where we search instead. */
export function noteOn(match: Match, { text, name, language }: Answer): string | null {
  const t = translator(language);
  const { kind, house } = match.place;
  const leftOut = wordsLeftOut(match);
  const number = kind === "street" && !house?.exact ? houseNumberOf(match) : undefined;
  const sentences = [];
  if (leftOut.length > 0) {
    const words = asTyped(text, leftOut, match.reading);
    const isArea = kind === "town" || kind === "postcode";
    sentences.push(t(isArea ? "places.only_town" : "places.left_out", { words, name }));
  }
  if (number) sentences.push(t(house ? "places.house_estimated" : "places.house_unknown", { number }));
  return sentences.join(" ") || null;
}
