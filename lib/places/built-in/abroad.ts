import { languages } from "@/lib/core/language";
import { singleton } from "@/lib/platform/singleton";
import { keyOf, toPhrase } from "../text/words";
import { readExtract } from "./extract";

/** The packages name a town in one language only. */
const otherNames = `
  Aken, Aix-la-Chapelle, Keulen, Cologne, Trèves, Berlijn, Munich, München, Francfort, Frankfurt, Hambourg,
  Parijs, Rijsel, Lille Flandres, Lille Europe, Duinkerke, Dunkirk, Straatsburg, Den Haag, La Haye, Flessingue, Bois-le-Duc, Den Bosch, Schiphol,
  Londen, Londres, Roma, Rom, Milano, Milaan, Venise, Venetië, Venedig, Wenen, Wien, Praag, Prag, Lissabon, Lisbonne,
  Barcelone, Genève, Genf, Moscou, Moskou, New York, Holland, Hollande, Engeland, England, Angleterre, USA, UK,
  NL, FR
`;

/** Whether the words name a country or a town outside Belgium. */
export function isAbroad(words: string[]): boolean {
  const names = singleton("names-abroad", () => {
    const all = [...readExtract().foreignTowns, ...otherNames.split(","), ...countryNames()];
    return new Set(all.map((name) => keyOf(toPhrase(name))).filter(Boolean));
  });
  return names.has(words.join(" "));
}

function countryNames(): string[] {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const codes = letters.flatMap((a) => letters.map((b) => a + b)).filter((code) => code !== "BE");
  return languages.flatMap((language) => {
    const countries = new Intl.DisplayNames(language, { type: "region", fallback: "none" });
    return codes.flatMap((code) => countries.of(code) ?? []);
  });
}
