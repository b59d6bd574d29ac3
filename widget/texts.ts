import { fallbackLanguage, type Language, languageOf } from "@/lib/core/language";
// Named imports, so that the bundle leaves out every other namespace.
import { widget as de } from "@/messages/de.json";
import { widget as en } from "@/messages/en.json";
import { widget as fr } from "@/messages/fr.json";
import { widget as nl } from "@/messages/nl.json";
import type { HostState } from "./host";

const texts: Record<Language, typeof en> = { nl, fr, de, en };

export type Translate = (key: keyof typeof en, values?: Record<string, string | number>) => string;

/** Fills in `{name}` and nothing more: the widget's texts use no plural or select. */
export function translate(language: Language): Translate {
  return (key, values = {}) => texts[language][key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** The conversation's language if the server learned it, which its links show. Otherwise the host's. */
export function chooseLanguage({ result, input, context }: HostState): Language {
  const linked = result && new URL(result.more_url).pathname.split("/")[1];
  return (
    [linked, input?.language, context.locale, navigator.language].map(languageOf).find(Boolean) ??
    fallbackLanguage
  );
}
