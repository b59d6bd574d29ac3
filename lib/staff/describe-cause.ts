import type { Language } from "@/lib/core/language";
import { messages, translator } from "@/lib/platform/translator";

/** One code can mean two things: `insufficient_funds` is our balance in a refund, and the payer's in a dispute. */
function wordsFor(kind: string, language: Language): Record<string, string> {
  const { causes, parkingProblems } = messages[language];
  if (kind === "cannot_park") return parkingProblems;
  if (kind === "reconciliation") return causes.difference;
  return kind.startsWith("dispute") ? causes.dispute : causes.failure;
}

/** The code behind an alert or an event of this kind, in words. Stripe adds codes, and a new one is shown as such. */
export function describeCause(kind: string, cause: string | number | null | undefined, language: Language) {
  if (!cause) return undefined;
  return wordsFor(kind, language)[cause] ?? translator(language)("causes.unlisted", { code: String(cause) });
}
