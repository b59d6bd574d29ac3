import { type Language, locales } from "./language";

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
