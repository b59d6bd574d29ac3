import { type Day, timeZone, wallClock } from "./brussels-time";
import { dateFormat } from "./formats";
import type { Language } from "./language";
import { countDays, type Stay } from "./stay";

const dayWords: Record<Language, [one: string, many: string]> = {
  nl: ["dag", "dagen"],
  fr: ["jour", "jours"],
  de: ["Tag", "Tage"],
  en: ["day", "days"],
};

const shortDay: Intl.DateTimeFormatOptions = { weekday: "short", day: "numeric", month: "long" };

/** "jeu. 22 avril", or the parts that `options` names. */
export function formatDay(day: Day, language: Language, options = shortDay): string {
  const words = dateFormat(language, { ...options, timeZone }).format(new Date(`${day}T12:00Z`));
  // Node and browsers disagree on the comma after a weekday, and a page is rendered by both.
  return words.replace(",", "");
}

/** "jeu. 22 avril, 14:30" in Brussels. */
export function formatInstant(instant: Date, language: Language): string {
  const { day, time } = wallClock(instant);
  return `${formatDay(day, language)}, ${time}`;
}

function formatDayCount(days: number, language: Language): string {
  return `${days} ${dayWords[language][days === 1 ? 0 : 1]}`;
}

/** The stay as it was understood, in the same words on every card, page, mail and payment line. */
export function formatStay(stay: Stay, language: Language): string {
  const [first, last] = [formatDay(stay.from, language), formatDay(stay.to, language)];
  const days = formatDayCount(countDays(stay), language);
  if (stay.from === stay.to) {
    return `${first} · ${stay.start_time ? `${stay.start_time}–${stay.end_time}` : days}`;
  }
  return stay.start_time
    ? `${first} ${stay.start_time} – ${last} ${stay.end_time} · ${days}`
    : `${first} – ${last} · ${days}`;
}
