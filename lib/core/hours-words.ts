import { type Language, languages } from "./language";

/** What a word, sign or time means in opening hours. Each kind is one letter, so that a pattern can match a rule. */
export type Token =
  { kind: "d"; days: number[] } | ({ kind: "t" } & TypedTime) | { kind: "a" | "x" | "-" | "," | ";" | "?" };

export interface TypedTime {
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
export function readHoursWords(text: string): Token[][] {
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
