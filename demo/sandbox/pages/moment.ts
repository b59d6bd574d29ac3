import { timeZone } from "@/lib/core/brussels-time";
import { type Language, locales } from "@/lib/core/language";

export function formatMoment(moment: Date, language: Language): string {
  return moment.toLocaleString(locales[language], { timeZone, dateStyle: "medium", timeStyle: "short" });
}
