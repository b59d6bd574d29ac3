/** Why a driver could not park. */
export const parkingProblems = ["occupied", "no_access", "not_found", "does_not_fit", "other"] as const;
export type ParkingProblem = (typeof parkingProblems)[number];

/** What support found. Driver and owner read it as the reason, each in her own language. */
export const caseFindings = ["unusable", "solved", "as_listed", "unconfirmed"] as const;
export type CaseFinding = (typeof caseFindings)[number];
