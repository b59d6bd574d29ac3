/** What support found. Guest and owner read it as the reason, each in her own language. */
export const caseFindings = ["unusable", "solved", "as_listed", "unconfirmed"] as const;
export type CaseFinding = (typeof caseFindings)[number];
