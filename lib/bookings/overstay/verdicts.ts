/** What support can decide about extra time. */
export const verdicts = ["uphold", "lower", "waive"] as const;
export type Verdict = (typeof verdicts)[number];
