import { minutesPerDay } from "./brussels-time";
import { type Language, languages } from "./language";
import { alwaysOpen, mark, quartersPerWeek, type Span, type WeekMask } from "./weekly-hours";

/** The one week that the text means, if there is one. It reads all that `writeOpeningHours` writes. */
export function readOpeningHours(notation: string | null): WeekMask | undefined {
  const [week, other] = readingsOfHours(notation ?? "");
  return other ? undefined : week;
}

/** Each week that typed hours may mean: none if they cannot be read or never open, several if they are ambiguous. */
export function readingsOfHours(text: string): WeekMask[] {
  if (text.trim() === "") return [alwaysOpen];
  const weeks = readHoursRules(text.trim()).flatMap((rules) => [
    weekOf(rules, "replaces"),
    weekOf(rules, "adds"),
  ]);
  return [...new Set(weeks)].filter((week) => week.includes("1"));
}

/** What one part of typed opening hours says. Monday is day 0. */
interface HoursRule {
  days: number[];
  spans: Span[];
  closes: boolean;
}

const noon = minutesPerDay / 2;
const everyDay = [0, 1, 2, 3, 4, 5, 6];
const wholeDay: Span = [0, minutesPerDay];

// Over the kinds of the tokens: d is a day, t a time, a the whole day and x closed.
const daysShape = "d(?:-d)?(?:,?d(?:-d)?)*";
const hoursShape = "(?:a|t-t(?:,?t-t)*(?:x(?!d))?|t(?![-t]))";
const ruleShape = new RegExp(
  `(?:${daysShape}-?(?:${hoursShape}|x)|(?:${hoursShape}|x)(?:${daysShape}(?=[,;]|$)|,${daysShape}$)|${hoursShape})[,;]*`,
  "gy",
);

/**
 * A later rule for a day replaces an earlier one that it overlaps, as in OpenStreetMap. One that stands
 * apart from it may be meant either way.
 */
function weekOf(rules: HoursRule[], apart: "replaces" | "adds"): WeekMask {
  const week = everyDay.map(() => ({ open: [] as Span[], closed: [] as Span[] }));
  for (const { days, spans, closes } of rules) {
    for (const day of week.filter((_, weekday) => days.includes(weekday))) {
      const overlaps = day.open.some(([start, end]) => spans.some(([from, to]) => from < end && start < to));
      if (closes) {
        day.closed.push(...spans);
        // The night that starts on a closed day is closed too.
        day.open = day.open.filter(
          ([start]) => !spans.some(([from, to]) => from <= start && to === minutesPerDay),
        );
      } else if (overlaps || apart === "replaces") Object.assign(day, { open: [...spans], closed: [] });
      else day.open.push(...spans);
    }
  }
  const mask = new Array<number>(quartersPerWeek).fill(0);
  for (const [weekday, { open }] of week.entries()) mark(mask, weekday, open, 1);
  for (const [weekday, { closed }] of week.entries()) mark(mask, weekday, closed, 0);
  return mask.join("");
}

/** Each list of rules that the text may stand for: none if it cannot be read. */
function readHoursRules(text: string): HoursRule[][] {
  return readHoursWords(text).flatMap((tokens) => {
    const shape = tokens.map(({ kind }) => kind).join("");
    const parts = [...shape.matchAll(ruleShape)].map(({ 0: { length }, index }) =>
      tokens.slice(index, index + length),
    );
    if (parts.flat().length < tokens.length) return [];
    const clocks = tokens.some((token) => token.kind === "t" && token.clock === "open") ? [24, 12] : [24];
    return clocks.flatMap((clock) => {
      const rules = parts.map((part) => ruleOf(part, clock));
      return rules.every((read) => read !== undefined) ? [rules] : [];
    });
  });
}

function ruleOf(tokens: Token[], clock: number): HoursRule | undefined {
  const named: number[] = [];
  const spans: (Span | undefined)[] = [];
  tokens.forEach((token, index) => {
    const from = tokens[index - 1]?.kind === "-" ? tokens[index - 2] : undefined;
    if (token.kind === "d")
      named.push(...(from?.kind === "d" ? daysBetween(from.days, token.days) : token.days));
    if (token.kind !== "t" || tokens[index + 1]?.kind === "-") return;
    if (from?.kind === "t") spans.push(spanOf(from, token, clock));
    // "24h" is the one time that says enough by itself.
    else spans.push(token.minutes === minutesPerDay ? wholeDay : undefined);
  });
  if (!spans.every((span) => span !== undefined)) return undefined;
  return {
    days: named.length > 0 ? [...new Set(named)] : everyDay,
    spans: spans.length > 0 ? spans : [wholeDay],
    closes: tokens.some(({ kind }) => kind === "x"),
  };
}

function daysBetween([first = 0]: number[], until: number[]): number[] {
  const last = until.at(-1) ?? first;
  return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, index) => (first + index) % 7);
}

function spanOf(from: TypedTime, to: TypedTime, clock: number): Span | undefined {
  let start = from.minutes;
  let end = to.minutes === minutesPerDay - 1 ? minutesPerDay : to.minutes;
  if (start % 15 || end % 15 || start >= minutesPerDay || end > minutesPerDay) return undefined;
  // "1-5pm" starts in the afternoon, and "9-5" may end there.
  if (from.clock === "open" && to.clock === "pm" && start + noon < end) start += noon;
  if (clock === 12 && to.clock === "open" && end <= start && start < noon + 60) end += noon;
  return [start, end > start ? end : end + minutesPerDay];
}

/** What a word, sign or time means in opening hours. Each kind is one letter, so that a pattern can match a rule. */
type Token =
  { kind: "d"; days: number[] } | ({ kind: "t" } & TypedTime) | { kind: "a" | "x" | "-" | "," | ";" | "?" };

interface TypedTime {
  minutes: number;
  /** `open` is a time such as `5` or `5:30`, which may be meant on either clock. */
  clock: "24" | "am" | "pm" | "open";
}

const meanings = {
  weekdays: { kind: "d", days: [0, 1, 2, 3, 4] },
  weekend: { kind: "d", days: [5, 6] },
  daily: { kind: "d", days: [0, 1, 2, 3, 4, 5, 6] },
  allDay: { kind: "a" },
  closed: { kind: "x" },
  noon: { kind: "t", minutes: 12 * 60, clock: "24" },
  midnight: { kind: "t", minutes: 0, clock: "24" },
  until: { kind: "-" },
  and: { kind: "," },
  filler: undefined,
} satisfies Record<string, Token | undefined>;

/** In lower case and without accents. A day may be cut short after any two letters. */
const vocabulary: Record<Language, Record<keyof typeof meanings | "days", string>> = {
  nl: {
    days: "maandags|dinsdags|woensdags|donderdags|vrijdags|zaterdags|zondags",
    weekdays: "weekdagen|werkdagen",
    weekend: "weekend|weekends",
    daily: "dagelijks|elke dag|iedere dag|alle dagen",
    allDay: "hele dag|ganse dag|dag en nacht|altijd",
    closed: "gesloten|dicht|behalve",
    noon: "middag",
    midnight: "middernacht",
    until: "tot en met|t/m|t.e.m|tem|tm|tot",
    and: "en",
    filler: "van|vanaf|op|in het|de|open|geopend",
  },
  fr: {
    days: "lundis|mardis|mercredis|jeudis|vendredis|samedis|dimanches",
    weekdays: "en semaine|jours de semaine",
    weekend: "week-end|week-ends|weekend",
    daily: "tous les jours|chaque jour|tlj",
    allDay: "toute la journee|jour et nuit|toujours",
    closed: "ferme|sauf",
    noon: "midi",
    midnight: "minuit",
    until: "jusqu'a|jusqu'au|au|a",
    and: "et",
    filler: "du|de|le|les|ouvert",
  },
  de: {
    days: "montags|dienstags|mittwochs|donnerstags|freitags|samstags|sonntags",
    // "Werktags" is left out: by law it takes in Saturday, and in speech it often does not.
    weekdays: "wochentags",
    weekend: "wochenende",
    daily: "taglich|jeden tag",
    allDay: "ganztagig|ganztags|rund um die uhr|durchgehend|immer",
    closed: "geschlossen|ruhetag|außer|ausser",
    noon: "mittag",
    midnight: "mitternacht",
    until: "bis",
    and: "und",
    filler: "von|am|geoffnet",
  },
  en: {
    days: "mondays|tuesdays|wednesdays|thursdays|fridays|saturdays|sundays",
    weekdays: "weekdays",
    weekend: "weekend|weekends",
    daily: "daily|every day|everyday",
    allDay: "all day|always",
    closed: "off|closed|except",
    noon: "noon",
    midnight: "midnight",
    until: "to|till|until|through|thru",
    and: "and",
    filler: "from|on|open",
  },
};

const dictionaries = languages.map((language) => {
  const { days, ...others } = vocabulary[language];
  const dictionary = new Map<string, Token | undefined>();
  days.split("|").forEach((name, day) => {
    for (let length = 2; length <= name.length; length++)
      dictionary.set(name.slice(0, length), { kind: "d", days: [day] });
  });
  for (const [meaning, words] of Object.entries(others))
    for (const word of words.split("|")) dictionary.set(word, meanings[meaning as keyof typeof others]);
  return dictionary;
});

const signs = new Map<string, Token | undefined>([
  ...[..."-–—−"].map((sign) => [sign, meanings.until] as const),
  ...[...",&+/"].map((sign) => [sign, meanings.and] as const),
  ...[...";|\n"].map((sign) => [sign, { kind: ";" }] as const),
  ...[...":."].map((sign) => [sign, meanings.filler] as const),
  ["24/7", meanings.allDay],
  ["24/24", meanings.allDay],
  ["7/7", meanings.daily],
]);

const phrases = dictionaries
  .flatMap((dictionary) => [...dictionary.keys()].filter((word) => /[^\p{L}]/u.test(word)))
  .sort((a, b) => b.length - a.length)
  .map((phrase) => phrase.replaceAll(".", "\\."));
const unit = "uur|uhr|heures?|hours|hrs?|stunden|[hu]";
const time = String.raw`(\d\d?)(?:(?:[:.]| ?[hu] ?)?(\d\d)(?::00)?(?![\d:]))?(?!\d)(?: ?([ap])\.?m(?!\p{L})| ?(?:${unit})(?!\p{L}))?`;
const piece = new RegExp(
  String.raw`24/7|24/24|7/7|${time}|(?:${phrases.join("|")})(?!\p{L})|\p{L}+|[^ ]`,
  "gu",
);

/** Maandag or mardi; dinsdag and Dienstag, or dimanche. */
const twoDays = ["ma", "di"];

/** The text in the language that it is most like, or in several where that leaves a day in doubt. */
function readHoursWords(text: string): Token[][] {
  const pieces = [...fold(text).matchAll(piece)];
  const speakers = pieces.map(([word]) => dictionaries.filter((dictionary) => dictionary.has(word)));
  // A word counts for more where fewer languages have it.
  const scores = dictionaries.map((dictionary) =>
    speakers.reduce((sum, those) => sum + (those.includes(dictionary) ? 12 / those.length : 0), 0),
  );
  const best = dictionaries.filter((_, index) => scores[index] === Math.max(...scores));
  return (pieces.some(([word]) => twoDays.includes(word)) ? best : best.slice(0, 1)).map((own) =>
    pieces.flatMap((match): Token | [] => {
      if (match[1]) return timeToken(match);
      const dictionary = [signs, own, ...dictionaries].find((words) => words.has(match[0]));
      return dictionary ? (dictionary.get(match[0]) ?? []) : { kind: "?" };
    }),
  );
}

function fold(text: string): string {
  return text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replaceAll("’", "'")
    .replace(/[^\S\n]+/g, " ")
    .replace(
      /\b(24|7) ?(?:[hudj]|uur|heures|dagen|jours)? ?(?:\/|op|sur) ?(24|7)[hudj]?(?![\w:.]| ?-)/g,
      "$1/$2",
    );
}

function timeToken([typed, hours = "", minutes = "0", half]: RegExpMatchArray): Token {
  const hour = Number(hours);
  if (Number(minutes) > 59 || (half && hour > 12)) return { kind: "?" };
  if (half) {
    const sinceMidnight = ((hour % 12) + (half === "p" ? 12 : 0)) * 60 + Number(minutes);
    return { kind: "t", minutes: sinceMidnight, clock: half === "p" ? "pm" : "am" };
  }
  const isOpen = /^([1-9]([:.]\d\d)?|1[0-2])$/.test(typed);
  return { kind: "t", minutes: hour * 60 + Number(minutes), clock: isOpen ? "open" : "24" };
}

/** Public and school holidays, for which a week has no place. */
export function namesHolidays(text: string): boolean {
  return /\b(ph|sh)\b|feestdag|ferie|feiertag|holiday/.test(fold(text));
}
