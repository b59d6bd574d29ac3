import { addDays, type Day, daysBetween, minutesPerDay, timeZone, wallClock } from "./brussels-time";
import { dateFormat, type Language } from "./language";
import { daysOf, type Stay, type StayEnd, type Weekday, wallClockMinutes, weekdayCodes } from "./stay";

type Unit = "week" | "day" | "hour" | "minute";

const unitWords: Record<Unit, Record<Language, [one: string, many: string]>> = {
  week: {
    nl: ["week", "weken"],
    fr: ["semaine", "semaines"],
    de: ["Woche", "Wochen"],
    en: ["week", "weeks"],
  },
  day: { nl: ["dag", "dagen"], fr: ["jour", "jours"], de: ["Tag", "Tage"], en: ["day", "days"] },
  hour: { nl: ["uur", "uur"], fr: ["heure", "heures"], de: ["Stunde", "Stunden"], en: ["hour", "hours"] },
  minute: {
    nl: ["minuut", "minuten"],
    fr: ["minute", "minutes"],
    de: ["Minute", "Minuten"],
    en: ["minute", "minutes"],
  },
};

const words: Record<"everyDay" | "dayAndNight" | "monthlyFrom" | "except", Record<Language, string>> = {
  everyDay: { nl: "Elke dag", fr: "Tous les jours", de: "Täglich", en: "Every day" },
  dayAndNight: { nl: "Dag en nacht", fr: "Jour et nuit", de: "Tag und Nacht", en: "Day and night" },
  monthlyFrom: { nl: "per maand vanaf", fr: "au mois dès le", de: "monatlich ab", en: "monthly from" },
  except: { nl: "niet op", fr: "sauf", de: "außer", en: "except" },
};

const counted = (count: number, unit: Unit, language: Language) =>
  `${count} ${unitWords[unit][language][count === 1 ? 0 : 1]}`;

const dayOfMonth: Intl.DateTimeFormatOptions = { day: "numeric", month: "short" };
const shortDay: Intl.DateTimeFormatOptions = { weekday: "short", day: "numeric", month: "long" };

/** Every calendar names the same days. A plain map, because the widget has no room for lru-cache. */
const writtenDays = new Map<string, string>();
const maxWrittenDays = 5000;

/** "jeu. 22 avril", or the parts that `options` names. */
export function formatDay(day: Day, language: Language, options = shortDay): string {
  const key = language + day + (options === shortDay ? "" : JSON.stringify(options));
  const known = writtenDays.get(key);
  if (known) return known;
  const format = dateFormat(language, { ...options, timeZone });
  // Node and browsers disagree on the comma after a weekday, and a page is rendered by both.
  const written = format.format(new Date(`${day}T12:00Z`)).replace(",", "");
  if (writtenDays.size > maxWrittenDays) writtenDays.clear();
  writtenDays.set(key, written);
  return written;
}

/** "4 May, 11 May". */
export function formatDays(days: Day[], language: Language): string {
  return days.map((day) => formatDay(day, language, dayOfMonth)).join(", ");
}

/** "2 Jul – 4 Jul", or the one day. */
export function formatDayRange(first: Day, last: Day, language: Language): string {
  return [...new Set([first, last])].map((day) => formatDay(day, language, dayOfMonth)).join(" – ");
}

const mostDaysListed = 5;

/** A few days by name, and of more only the first and the last. */
export function summarizeDays(days: Day[], language: Language): string {
  const [first, last] = [days[0], days.at(-1)];
  const isLong = first && last && days.length > mostDaysListed;
  return isLong ? formatDayRange(first, last, language) : formatDays(days, language);
}

/** A month of a monthly stay: "22 Dec – 21 Jan 2028". */
export function formatMonth({ from, to }: { from: Day; to: Day }, language: Language): string {
  return `${formatDayRange(from, to, language)} ${to.slice(0, 4)}`;
}

const aMonday = "2024-01-01";

export function formatWeekday(code: Weekday, language: Language, length: "short" | "long" = "short"): string {
  return formatDay(addDays(aMonday, weekdayCodes.indexOf(code)), language, { weekday: length });
}

/** What comes back each week: "Tue–Thu, 08:00–18:00", "Mon, Fri" or "Day and night". */
export function formatPattern({ weekdays, start_time, end_time }: Stay, language: Language): string {
  if (!weekdays) return words.dayAndNight[language];
  const runs: string[][] = [[]];
  for (const code of weekdayCodes) {
    if (weekdays.includes(code)) runs.at(-1)?.push(formatWeekday(code, language));
    else runs.push([]);
  }
  const named = runs.flatMap((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run));
  const days = weekdays.length === 7 ? [words.everyDay[language]] : named;
  return [...days, ...(start_time ? [`${start_time}–${end_time}`] : [])].join(", ");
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
    [Math.floor(minutes / minutesPerDay), "day"],
    [Math.floor((minutes % minutesPerDay) / 60), "hour"],
    [minutes % 60, "minute"],
  ] as const;
  return counts
    .filter(([count]) => count > 0)
    .map(([count, unit]) => counted(count, unit, language))
    .join(" ");
}

/** The stay as it was understood, in the same words on every card, page, mail and payment line. */
export function formatStay(stay: Stay, language: Language): string {
  if (stay.monthly) {
    return `${formatPattern(stay, language)} · ${words.monthlyFrom[language]} ${formatDay(stay.from, language)}`;
  }
  if (stay.weekdays) return formatWeeks(stay, language);
  const [first, last] = [formatDay(stay.from, language), formatDay(stay.to, language)];
  const length = formatLength(stay, language);
  if (stay.from === stay.to) {
    return `${first} · ${stay.start_time ? `${stay.start_time}–${stay.end_time}` : length}`;
  }
  return stay.start_time
    ? `${first} ${stay.start_time} – ${last} ${stay.end_time} · ${length}`
    : `${first} – ${last} · ${length}`;
}

/** "Tue–Thu, 08:00–18:00 · 13 weeks · 39 days · 5 Jan – 1 Apr". */
function formatWeeks(stay: Stay, language: Language): string {
  const days = daysOf(stay);
  const [first = stay.from, last = stay.to] = [days[0], days.at(-1)];
  const leftOut = stay.except?.filter((day) => first < day && day < last) ?? [];
  return [
    formatPattern(stay, language),
    counted(Math.floor(daysBetween(first, last) / 7) + 1, "week", language),
    counted(days.length, "day", language),
    formatDayRange(first, last, language),
    ...(leftOut.length > 0 ? [`${words.except[language]} ${formatDays(leftOut, language)}`] : []),
  ].join(" · ");
}
