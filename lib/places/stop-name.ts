import type { Language } from "@/lib/core/language";
import { translator } from "@/lib/platform/translator";

/** "Gare d’Ath", for a stop whose bare name would mean something else. */
export function stopName(kind: "station" | "metro", name: string, language: Language): string {
  const vowel = String(/^[aeiou]/i.test(name.normalize("NFD")));
  return translator(language)(`places.${kind}`, { name, vowel });
}
