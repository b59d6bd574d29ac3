/** Why a driver could not park. */
export const parkingProblems = ["occupied", "no_access", "not_found", "does_not_fit", "other"] as const;
export type ParkingProblem = (typeof parkingProblems)[number];
