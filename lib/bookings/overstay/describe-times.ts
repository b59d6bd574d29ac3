import { formatInstant } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { translator } from "@/lib/platform/translator";

const names = ["endedAt", "seenAt", "goneAt", "leftAt"] as const;

/** The times of a report, as both sides and support read them. */
export function describeTimes(overstay: Record<(typeof names)[number], Date | null>, language: Language) {
  const t = translator(language);
  return names.flatMap((name) => {
    const time = overstay[name];
    return time ? { label: t(`overstay.facts.${name}`), value: formatInstant(time, language) } : [];
  });
}
