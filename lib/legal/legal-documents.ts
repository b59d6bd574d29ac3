import { z } from "zod";
import { languageInput, optional, parseInput } from "@/lib/core/input";
import { fallbackLanguage, type Language } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { minimumTotal } from "@/lib/core/price-stay";
import { stayLimits } from "@/lib/core/stay";
import { terms } from "@/lib/core/terms";
import { callsKeptDays } from "@/lib/platform/call-log";
import type { Platform } from "@/lib/platform/context";
import type { Settings } from "@/lib/platform/settings";
import { translator } from "@/lib/platform/translator";

const legalDocumentSchema = z.object({
  title: z.string(),
  sections: z.array(z.object({ heading: z.string(), text: z.string() })),
});

export type LegalDocument = z.output<typeof legalDocumentSchema>;

export const operatorName = (settings: Settings) => settings.OPERATOR_NAME ?? "Oprit";

const termsInput = z.object({ language: optional(languageInput) });
export const termsSchema = legalDocumentSchema.extend({ version: z.string(), url: z.string() });

const termsTopics = [
  "service",
  "stay",
  "price",
  "booking",
  "access",
  "cancelling",
  "problems",
  "owners",
  "law",
] as const;

/** The terms for the site's page and for agents. Their figures are the ones that the rules use. */
export function getTerms(
  { settings }: Pick<Platform, "settings">,
  input: { language?: unknown },
): z.output<typeof termsSchema> {
  const given = parseInput(termsInput, input).language;
  const language = given ?? fallbackLanguage;
  const t = translator(language);
  const figures = {
    ...terms,
    ...stayLimits,
    operator: operatorName(settings),
    minimum: formatMoney(minimumTotal, language),
    holdMinutes: settings.HOLD_MINUTES,
    commission: settings.COMMISSION_PERCENT,
  };
  return {
    title: t("navigation.terms"),
    version: terms.version,
    url: settings.PUBLIC_URL + pagePath(given, "/terms"),
    sections: termsTopics.map((topic) => ({
      heading: t(`legal.terms.${topic}.heading`),
      text: t(`legal.terms.${topic}.text`, figures),
    })),
  };
}

const privacyTopics = [
  "drivers",
  "owners",
  "assistants",
  "geocoder",
  "sharing",
  "keeping",
  "cookies",
  "rights",
] as const;

export function getPrivacyNotice(
  { settings }: Pick<Platform, "settings">,
  language: Language,
): LegalDocument {
  const t = translator(language);
  const geocoder = settings.GEOCODER_URL ? new URL(settings.GEOCODER_URL).hostname : "";
  const figures = { ...terms, callsKeptDays, geocoder, operator: operatorName(settings) };
  const topics = privacyTopics.filter((topic) => topic !== "geocoder" || geocoder);
  return {
    title: t("navigation.privacy"),
    sections: topics.map((topic) => ({
      heading: t(`legal.privacy.${topic}.heading`),
      text: t(`legal.privacy.${topic}.text`, figures),
    })),
  };
}
