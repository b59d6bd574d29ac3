import { z } from "zod";
import { languageInput, optional, parseInput } from "@/lib/core/input";
import { fallbackLanguage, type Language } from "@/lib/core/language";
import { termsPath } from "@/lib/core/links";
import { messageLimits } from "@/lib/core/message-limits";
import { formatMoney } from "@/lib/core/money";
import { minimumTotal } from "@/lib/core/price-stay";
import { stayLimits } from "@/lib/core/stay";
import { terms } from "@/lib/core/terms";
import { standardVatPercent } from "@/lib/core/vat";
import { reportsKeptDays } from "@/lib/listings/checks/report-listing";
import { callsKeptDays } from "@/lib/platform/call-log";
import type { Platform } from "@/lib/platform/context";
import type { Settings } from "@/lib/platform/settings";
import { translator } from "@/lib/platform/translator";
import { holdTerms } from "@/lib/tax/payout-hold";

const legalDocumentSchema = z.object({
  title: z.string(),
  sections: z.array(
    z.object({
      heading: z.string(),
      text: z.string(),
      prominent: z.boolean().optional().describe("The law wants it shown in bold, in a box of its own."),
    }),
  ),
});

export type LegalDocument = z.output<typeof legalDocumentSchema>;

export const operatorName = (settings: Settings) => settings.OPERATOR_NAME ?? "Oprit";

export const termsVersions = ["1", terms.version];

const termsInput = z.object({
  language: optional(languageInput),
  version: optional(z.enum(termsVersions)),
});
export const termsSchema = legalDocumentSchema.extend({ version: z.string(), url: z.string() });

const termsTopics = [
  "service",
  "renewal",
  "stay",
  "weekly",
  "price",
  "booking",
  "monthly",
  "unpaid",
  "notice",
  "access",
  "moving",
  "cancelling",
  "messages",
  "problems",
  "displaced",
  "overstay",
  "damage",
  "towing",
  "owners",
  "tax",
  "law",
] as const;

/** Bookings that were made under the first terms keep them, so neither these nor their texts may change. */
const firstTerms = {
  topics: ["service", "stay", "price", "booking", "access", "cancelling", "problems", "owners", "law"],
  figures: { maxDays: 70, maxDaysAhead: 170, codeHoursBeforeStart: 24, reportHoursAfterEnd: 48 },
  minimum: 300,
} as const;

/** The terms for the site's page and for agents. The present ones' figures are the ones that the rules use. */
export function getTerms(
  { settings }: Pick<Platform, "settings">,
  input: { language?: unknown; version?: unknown },
): z.output<typeof termsSchema> {
  const { language: given, version } = parseInput(termsInput, input);
  const language = given ?? fallbackLanguage;
  const t = translator(language);
  const figures = {
    ...terms,
    ...stayLimits,
    operator: operatorName(settings),
    minimum: formatMoney(minimumTotal, language),
    holdMinutes: settings.HOLD_MINUTES,
    commission: settings.COMMISSION_PERCENT,
    vatPercent: standardVatPercent,
    daysUntilHold: holdTerms.daysUntilHold,
    messageDays: messageLimits.daysAfterStay,
    phoneHours: messageLimits.phoneHoursBeforeStart,
  };
  const firstFigures = {
    ...figures,
    ...firstTerms.figures,
    minimum: formatMoney(firstTerms.minimum, language),
  };
  return {
    title: t("navigation.terms"),
    version: version ?? terms.version,
    url: settings.PUBLIC_URL + termsPath(given, version),
    sections:
      version === "1"
        ? firstTerms.topics.map((topic) => ({
            heading: t(`legal.firstTerms.${topic}.heading`),
            text: t(`legal.firstTerms.${topic}.text`, firstFigures),
          }))
        : termsTopics.map((topic) => ({
            heading: t(`legal.terms.${topic}.heading`),
            text: t(`legal.terms.${topic}.text`, figures),
            ...(topic === "renewal" && { prominent: true }),
          })),
  };
}

const privacyTopics = [
  "drivers",
  "savedMethod",
  "owners",
  "trust",
  "tax",
  "peppol",
  "linkedCalendar",
  "assistants",
  "geocoder",
  "sharing",
  "messages",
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
  const figures = {
    ...terms,
    ...messageLimits,
    callsKeptDays,
    reportsKeptDays,
    geocoder,
    operator: operatorName(settings),
  };
  const unused = [!geocoder && "geocoder", !settings.RECOMMAND_API_KEY && "peppol"];
  const topics = privacyTopics.filter((topic) => !unused.includes(topic));
  return {
    title: t("navigation.privacy"),
    sections: topics.map((topic) => ({
      heading: t(`legal.privacy.${topic}.heading`),
      text: t(`legal.privacy.${topic}.text`, figures),
    })),
  };
}
