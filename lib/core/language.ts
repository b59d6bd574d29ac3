export const languages = ["nl", "fr", "de", "en"] as const;
export type Language = (typeof languages)[number];

/** Spoken when nothing says which language the reader prefers. */
export const fallbackLanguage: Language = "en";

/** The regional conventions for dates and amounts. */
export const locales: Record<Language, string> = { nl: "nl-BE", fr: "fr-BE", de: "de-BE", en: "en-IE" };

/** The language of a tag such as `fr-BE`, if it is one of ours. */
export function languageOf(tag: unknown): Language | undefined {
  if (typeof tag !== "string") return undefined;
  const primary = tag.trim().toLowerCase().split(/[-_]/)[0];
  return languages.find((language) => language === primary);
}

/** The most wanted of our languages in an `Accept-Language` header. */
export function acceptedLanguage(header: string | null | undefined): Language | undefined {
  return (header ?? "")
    .split(",")
    .map((entry) => entry.split(/;\s*q=/i))
    .map(([tag, weight = "1"]) => ({ language: languageOf(tag), weight: Number(weight) }))
    .filter(({ language, weight }) => language && weight > 0)
    .sort((a, b) => b.weight - a.weight)[0]?.language;
}

/** Making a formatter takes many times longer than using one, so each is made once. */
function madeOnce<Options, Format>(Formatter: new (locale: string, options: Options) => Format) {
  const made = new Map<string, Format>();
  return (language: Language, options: Options): Format => {
    const key = language + JSON.stringify(options);
    const format = made.get(key) ?? new Formatter(locales[language], options);
    made.set(key, format);
    return format;
  };
}

export const numberFormat = madeOnce<Intl.NumberFormatOptions, Intl.NumberFormat>(Intl.NumberFormat);
export const dateFormat = madeOnce<Intl.DateTimeFormatOptions, Intl.DateTimeFormat>(Intl.DateTimeFormat);
