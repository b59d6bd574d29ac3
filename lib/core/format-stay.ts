import { type Day, minutesPerDay, timeZone, wallClock } from "./brussels-time";
import { dateFormat, type Language } from "./language";
import { type Stay, type StayEnd, wallClockMinutes } from "./stay";

const unitWords: Record<"day" | "hour" | "minute", Record<Language, [one: string, many: string]>> = {
  day: { nl: ["dag", "dagen"], fr: ["jour", "jours"], de: ["Tag", "Tage"], en: ["day", "days"] },
  hour: { nl: ["uur", "uur"], fr: ["heure", "heures"], de: ["Stunde", "Stunden"], en: ["hour", "hours"] },
  minute: {
    nl: ["minuut", "minuten"],
    fr: ["minute", "minutes"],
    de: ["Minute", "Minuten"],
    en: ["minute", "minutes"],
  },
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

/** "jeu. 22 avril, 24:00": on the stay's last day, where its instant would name the day after. */
export function formatEnd({ to, end_time }: StayEnd, language: Language): string {
  return `${formatDay(to, language)}, ${end_time ?? "24:00"}`;
}

/** "2 days", "4 hours" or "3 days 2 hours", by the clock on the wall, as the price counts them. */
function formatLength(stay: Stay, language: Language): string {
  const minutes = wallClockMinutes(stay);
  const counts = [
    [Math.floor(minutes / minutesPerDay), unitWords.day],
    [Math.floor((minutes % minutesPerDay) / 60), unitWords.hour],
    [minutes % 60, unitWords.minute],
  ] as const;
  return counts
    .filter(([count]) => count > 0)
    .map(([count, words]) => `${count} ${words[language][count === 1 ? 0 : 1]}`)
    .join(" ");
}

/** The stay as it was understood, in the same words on every card, page, mail and payment line. */
export function formatStay(stay: Stay, language: Language): string {
  const [first, last] = [formatDay(stay.from, language), formatDay(stay.to, language)];
  const length = formatLength(stay, language);
  if (stay.from === stay.to) {
    return `${first} · ${stay.start_time ? `${stay.start_time}–${stay.end_time}` : length}`;
  }
  return stay.start_time
    ? `${first} ${stay.start_time} – ${last} ${stay.end_time} · ${length}`
    : `${first} – ${last} · ${length}`;
}
