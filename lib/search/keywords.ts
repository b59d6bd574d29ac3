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

/** The words of a listing's public text. */
export function wordsOf(spot: Omit<PublicSpotRow, "weeklyHours">): string[] {
  const { name, type, features, street, postcode, city, description } = spot;
  return plainWords([name, type, ...features, street, postcode, city, description].join(" "));
}

/** Gives for a listing's word a bit for each keyword that it stands for. */
export function keywordsMetBy(keywords: string[]): (word: string) => number {
  const meanings = keywords.map((keyword) => synonyms.get(keyword));
  return (word) => {
    let bits = 0;
    for (let index = 0; index < keywords.length; index++) {
      const isLast = index === keywords.length - 1;
      if (word === meanings[index] || isSpeltLike(keywords[index] as string, word, isLast))
        bits |= 1 << index;
    }
    return bits;
  };
}

/** Whether a listing holds every keyword. Meilisearch only proposes, so the answer is the same without it. */
export function holdsKeywords(spot: PublicSpotRow, keywords: string[]): boolean {
  const metBy = keywordsMetBy(keywords);
  return wordsOf(spot).reduce((bits, word) => bits | metBy(word), 0) === 2 ** keywords.length - 1;
}

/** The last keyword may be unfinished. */
function isSpeltLike(keyword: string, word: string, isLast: boolean): boolean {
  if (keyword.charCodeAt(0) !== word.charCodeAt(0)) return false;
  if (word === keyword || (isLast && keyword.length > 1 && word.startsWith(keyword))) return true;
  if (keyword.length < typoLengths.oneTypo) return false;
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
