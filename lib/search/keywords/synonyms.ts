import type { SpotFeature, SpotType } from "@/lib/core/spot";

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
