import { createTranslator } from "next-intl";
import { timeZone } from "@/lib/core/brussels-time";
import { type Language, languages } from "@/lib/core/language";
import de from "@/messages/de.json" with { type: "json" };
import en from "@/messages/en.json" with { type: "json" };
import fr from "@/messages/fr.json" with { type: "json" };
import nl from "@/messages/nl.json" with { type: "json" };

export type Messages = typeof en;

export const messages: Record<Language, Messages> = { nl, fr, de, en };

const build = (locale: Language) => createTranslator({ locale, messages: messages[locale], timeZone });

type Translator = ReturnType<typeof build>;

const translators = Object.fromEntries(languages.map((language) => [language, build(language)]));

/** Words for text that no page renders: mail, tool results, API errors. */
export function translator(language: Language): Translator {
  return translators[language] as Translator;
}
