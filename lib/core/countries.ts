import { isCountry } from "./company";
import type { Language } from "./language";

const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const lists: Partial<Record<Language, { code: string; name: string }[]>> = {};

export const countryName = (code: string, language: Language) =>
  new Intl.DisplayNames(language, { type: "region" }).of(code) ?? code;

/** Every country, in the reader's alphabetical order. */
export function listCountries(language: Language) {
  lists[language] ??= letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter(isCountry)
    .map((code) => ({ code, name: countryName(code, language) }))
    .sort((a, b) => a.name.localeCompare(b.name, language));
  return lists[language];
}
