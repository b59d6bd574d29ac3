import { type Day, today } from "@/lib/core/brussels-time";

export const yearAt = (instant: Date) => Number(today(instant).slice(0, 4));

/** The last day to check the owners' details, to tell each what is reported, and to file. */
export const deadlinesOf = (year: number): Record<"verify" | "tell" | "file", Day> => ({
  verify: `${year}-12-31`,
  tell: `${year + 1}-01-10`,
  file: `${year + 1}-01-31`,
});
