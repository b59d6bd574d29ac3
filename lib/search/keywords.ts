import type { SpotFeature, SpotType } from "@/lib/core/spot";
import type { PublicSpotRow } from "@/lib/listings/public-spot";
import { fillerWords } from "@/lib/places/text/vocabulary";
import { countTypos, plainWords } from "@/lib/places/text/words";

const linkingWords = new Set(["met", "avec", "mit", "with", "voor", "pour", "fur", "for", "ein", "eine"]);

/** The lengths from which a word may hold one typo and two. */
export const typoLengths = { oneTypo: 5, twoTypos: 8 };

/** The words to look for: without "with", "de" or "parking", unless there is nothing else. */
export function readKeywords(typed: string): string[] {
  const words = [...new Set(plainWords(typed))];
  const telling = words.filter((word) => !fillerWords.has(word) && !linkingWords.has(word));
  return telling.length > 0 ? telling : words;
}

/** Whether a listing holds every keyword. The engines only propose, so both give the same answer. */
export function holdsKeywords(spot: PublicSpotRow, keywords: string[]): boolean {
  const { name, type, features, street, postcode, city, description } = spot;
  const words = plainWords([name, type, ...features, street, postcode, city, description].join(" "));
  return keywords.every((keyword, index) =>
    words.some(
      (word) =>
        word === keyword ||
        word === synonyms.get(keyword) ||
        // The last word may be unfinished.
        (index === keywords.length - 1 && keyword.length > 1 && word.startsWith(keyword)) ||
        isTypoOf(keyword, word),
    ),
  );
}

function isTypoOf(keyword: string, word: string): boolean {
  if (keyword.length < typoLengths.oneTypo || keyword[0] !== word[0]) return false;
  return (countTypos(keyword, word) ?? Infinity) <= (keyword.length < typoLengths.twoTypos ? 1 : 2);
}

/** What drivers call a type or a feature, without accents. The names themselves are in each spot's text. */
const otherWords: Partial<Record<SpotType | SpotFeature, string>> = {
  driveway: "oprit inrit allee einfahrt auffahrt",
  garage: "garagebox box",
  carport: "afdak abri",
  lot: "parkeerterrein terrein parkplatz",
  covered: "overdekt overdekte couvert couverte uberdacht uberdachte uberdachter indoor",
  charger: "laadpaal laadpunt opladen borne recharge ladestation ladesaule wallbox charging ev",
  lit: "verlicht verlichte verlichting eclaire eclairee eclairage beleuchtet lighting",
  gated: "afgesloten poort hek ferme fermee portail tor gate",
  step_free: "drempelvrij rolstoel pmr stufenlos barrierefrei wheelchair",
};

/** From a driver's word to the word that marks every spot with that type or feature. */
export const synonyms = new Map(
  Object.entries(otherWords).flatMap(([name, words]) =>
    words.split(" ").map((word) => [word, name.replace("_free", "")] as const),
  ),
);
