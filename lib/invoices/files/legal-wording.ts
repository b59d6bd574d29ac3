import { translator } from "@/lib/platform/translator";
import type { DocumentContent } from "../tables";

/** Each sentence that the law prescribes: as it was issued, and then in the reader's language if that differs. */
export function legalWording(content: DocumentContent): string[] {
  const { language, legalLanguage } = content;
  return (["exemption", "vatReturn"] as const).flatMap((key) => {
    const issued = content[key];
    if (!issued) return [];
    return language === legalLanguage ? [issued] : [issued, translator(language)(`documents.${key}`)];
  });
}
