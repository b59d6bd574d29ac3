import type { Language } from "@/lib/core/language";
import { translator } from "@/lib/platform/translator";
import type { SavedMethod } from "@/lib/stripe/saved-methods";

export type ShownMethod = Pick<SavedMethod, "kind" | "last4">;

/** "Card ending in 4242". */
export const describeMethod = ({ kind, last4 }: ShownMethod, language: Language): string =>
  translator(language)(`monthlyMail.method.${kind}`, { last4 });
