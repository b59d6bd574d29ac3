import { getRequestConfig } from "next-intl/server";
import { timeZone } from "@/lib/core/brussels-time";
import { fallbackLanguage, type Language, languageOf } from "@/lib/core/language";
import { type Messages, messages } from "@/lib/platform/translator";

declare module "next-intl" {
  interface AppConfig {
    Locale: Language;
    Messages: Messages;
  }
}

// `requestLocale` rather than root parameters, which a server action cannot read.
export default getRequestConfig(async ({ requestLocale }) => {
  const locale = languageOf(await requestLocale) ?? fallbackLanguage;
  return { locale, messages: messages[locale], timeZone };
});
