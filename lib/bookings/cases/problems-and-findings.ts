/** Why a driver could not park. */
export const parkingProblems = ["occupied", "no_access", "not_found", "does_not_fit", "other"] as const;
export type ParkingProblem = (typeof parkingProblems)[number];

/** A booking has one open case of each kind at most. */
export const caseKinds = ["cannot_park", "cannot_leave", "overstay"] as const;
export type CaseKind = (typeof caseKinds)[number];

export type CaseProblem = ParkingProblem | Exclude<CaseKind, "cannot_park">;

export const caseKindOf = (problem: CaseProblem): CaseKind =>
  problem === "cannot_leave" || problem === "overstay" ? problem : "cannot_park";

/** What support found. Driver and owner read it as the reason, each in her own language. */
export const caseFindings = ["unusable", "solved", "as_listed", "unconfirmed"] as const;
export type CaseFinding = (typeof caseFindings)[number];
