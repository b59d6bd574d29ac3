import { AppError } from "@/lib/core/app-error";
import { addDays, daysBetween, isSkipped, today } from "@/lib/core/brussels-time";
import { readStay, type StayInput } from "@/lib/core/parse-stay";
import { periodOf, type Stay, wholeDays } from "@/lib/core/stay";
import { calendarLimits } from "./calendar-limits";

/** A closure is written like a stay, but may be shorter, longer and further ahead, and may have begun. */
export function parseClosure(input: StayInput, now: Date): Stay {
  const closure = readStay(input, now);
  const { from, to, start_time, end_time } = closure;
  const lastField = end_time && from === to ? "end_time" : "to";
  if (daysBetween(today(now), to) > calendarLimits.daysAhead)
    throw new AppError("too_far_ahead", "closure", { field: "to", params: calendarLimits });
  if (from < addDays(today(now), -calendarLimits.daysAhead) || to < today(now))
    throw new AppError("start_in_past", "closure", { field: "from" });
  if (start_time && isSkipped(from, start_time))
    throw new AppError("invalid_time", "skipped", { field: "start_time" });
  if (end_time && isSkipped(to, end_time))
    throw new AppError("invalid_time", "skipped", { field: "end_time" });
  if (`${to} ${end_time ?? "24:00"}` <= `${from} ${start_time ?? "00:00"}`)
    throw new AppError("end_before_start", "closure", { field: lastField });
  if (periodOf(closure).end <= now) throw new AppError("start_in_past", "closure", { field: lastField });
  return inWholeDays(closure);
}

/** Drops the hours of what runs from midnight to midnight. */
export function inWholeDays(stay: Stay): Stay {
  return stay.start_time === "00:00" && stay.end_time === "24:00" ? wholeDays(stay.from, stay.to) : stay;
}
