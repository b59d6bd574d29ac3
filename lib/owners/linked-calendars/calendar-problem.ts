import { AppError, isAppError } from "@/lib/core/app-error";
import { calendarLimits } from "./limits";

const problems = [
  "address",
  "private_address",
  "web_page",
  "own_feed",
  "unreachable",
  "refused",
  "slow",
  "too_large",
  "not_a_calendar",
  "damaged",
  "unknown_zone",
  "too_many_events",
  "empty",
  "address_lost",
] as const;

/** Why a calendar could not be read. It is stored. */
export type CalendarProblem = (typeof problems)[number];

/** It never has a cause: a library's error quotes the address, or a line of the calendar. */
export function calendarError(problem: CalendarProblem): AppError {
  const { megabytes, fetchSeconds, occurrences } = calendarLimits;
  return new AppError("invalid_input", `calendar_${problem}`, {
    field: "address",
    params: { megabytes, fetchSeconds, occurrences },
  });
}

/** Undefined for a fault that is Oprit's own. */
export function problemOf(error: unknown): CalendarProblem | undefined {
  return problems.find((problem) => isAppError(error) && error.reason === `calendar_${problem}`);
}
