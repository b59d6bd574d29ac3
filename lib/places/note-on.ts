import type { Language } from "@/lib/core/language";
import { translator } from "@/lib/platform/translator";
import { asTyped, houseNumberOf, townMissed, unknownPostcodeOf, wordsLeftOut } from "./match/left-out";
import type { Match } from "./match/score-reading";
import { nameIn } from "./place";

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
  const [town, postcode] = [townMissed(match), unknownPostcodeOf(match)];
  const sentences = [];
  if (leftOut.length > 0) {
    const words = asTyped(text, leftOut, match.reading);
    const isArea = kind === "town" || kind === "postcode";
    sentences.push(t(isArea ? "places.only_town" : "places.left_out", { words, name }));
  }
  if (town) sentences.push(t("places.other_town", { name, town: nameIn(town.names, language) }));
  if (postcode) sentences.push(t("places.postcode_unknown", { postcode }));
  if (number) sentences.push(t(house ? "places.house_estimated" : "places.house_unknown", { number }));
  return sentences.join(" ") || null;
}
