import { AppError } from "@/lib/core/app-error";

export const eventChoices = ["all", "busy", "words"] as const;

export const maxWordsLength = 200;

/** Which events count. A cancelled one never does. */
export interface EventFilter {
  counts: (typeof eventChoices)[number];
  /** For `words`: a title must hold one of these. */
  words: string[];
}

/** Words are typed with commas between them. With another choice they would be dropped in silence. */
export function filterOf(counts: EventFilter["counts"], typed = ""): EventFilter {
  const words = [...new Set(typed.split(/[,;]/).map((word) => word.trim()))].filter(Boolean);
  if (counts === "words" && words.length === 0)
    throw new AppError("invalid_input", "calendar_no_words", { field: "words" });
  if (counts !== "words" && words.length > 0)
    throw new AppError("invalid_input", "calendar_unused_words", { field: "words" });
  return { counts, words };
}
