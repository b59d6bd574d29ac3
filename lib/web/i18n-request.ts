import { headers } from "next/headers";
import { _createCache } from "next-intl";
import { getRequestConfig } from "next-intl/server";
import { timeZone } from "@/lib/core/brussels-time";
import { fallbackLanguage, type Language, languageOf } from "@/lib/core/language";
import { type Messages, messages } from "@/lib/platform/translator";
import { pageLanguageHeader } from "./page-language";

declare module "next-intl" {
  interface AppConfig {
    Locale: Language;
    Messages: Messages;
  }
}

/** next-intl would parse each text, and make its number formats, again for every request. Without this it is only slower. */
const _cache = _createCache();

// Headers rather than root parameters, which a server action cannot read. `requestLocale` comes from proxy.ts.
export default getRequestConfig(async (request) => {
  const asked = request.locale ?? (await headers()).get(pageLanguageHeader) ?? (await request.requestLocale);
  const locale = languageOf(asked) ?? fallbackLanguage;
  return { locale, messages: messages[locale], timeZone, _cache };
});
