import type { Language } from "@/lib/core/language";
import { terms } from "@/lib/core/terms";
import { callsKeptDays } from "@/lib/platform/call-log";
import type { Platform } from "@/lib/platform/context";
import { translator } from "@/lib/platform/translator";
import { type LegalDocument, operatorName } from "./legal-document";

const topics = ["drivers", "owners", "assistants", "sharing", "keeping", "cookies", "rights"] as const;

export function getPrivacyNotice(
  { settings }: Pick<Platform, "settings">,
  language: Language,
): LegalDocument {
  const t = translator(language);
  const figures = { ...terms, callsKeptDays, operator: operatorName(settings) };
  return {
    title: t("navigation.privacy"),
    sections: topics.map((topic) => ({
      heading: t(`legal.privacy.${topic}.heading`),
      text: t(`legal.privacy.${topic}.text`, figures),
    })),
  };
}
