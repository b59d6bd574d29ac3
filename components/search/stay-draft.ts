import { addDays, type Day, daysBetween, isDay, today } from "@/lib/core/brussels-time";
import { monthOf } from "@/lib/core/months";
import { lastDayOfWeeks, type Repeat, repeatOf, usualWeeks } from "@/lib/core/repeat";
import type { Stay } from "@/lib/core/stay";
import {
  countDays,
  daysOf,
  endOnLastDay,
  isRecurring,
  isTooLateFor,
  overnight,
  stayLimits,
  stayOf,
  stayOn,
  wallClockMinutes,
  wholeDays,
} from "@/lib/core/stay";
import { quarterHours, workingHours } from "./time-fields";

/** A stay as she would choose it: a night is one day whose departure is before its arrival. */
export function draftOf(stay: Stay): Stay {
  const { from, to, start_time, end_time } = stay;
  const days = { ...stayOf(stay), ...wholeDays(from, daysBetween(from, to) < 0 ? from : to) };
  if (!start_time || !end_time || ![start_time, end_time].every((time) => quarterHours.includes(time)))
    return days;
  const isNight = !isRecurring(stay) && to === addDays(from, 1) && end_time < start_time;
  return { ...days, ...(isNight && { to: from }), start_time, end_time };
}

/** Where another kind of stay starts off, with as much of her draft as fits it. */
export function draftFor(repeat: Repeat, draft: Stay, now: Date): Stay {
  const first = today(now);
  const from = isDay(draft.from) && draft.from > first ? draft.from : first;
  if (repeat === "once") return wholeDays(from);
  if (repeat === "monthly" && !draft.weekdays?.length) return { ...wholeDays(from), monthly: true };
  const { weekdays = [], start_time, end_time } = draft;
  const hours = start_time || draft.weekdays ? { start_time, end_time } : workingHours;
  // Today's hours may well have begun.
  const start = from === first ? addDays(first, 1) : from;
  const to = lastDayOfWeeks(start, usualWeeks);
  return { from: start, to, ...hours, weekdays, ...(repeat === "monthly" && { monthly: true }) };
}

/** The stay that a draft asks for, or why it would be refused. */
export function readDraft(draft: Stay, now: Date) {
  if (draft.weekdays?.length === 0) return { problem: "noWeekday" } as const;
  if (!isDay(draft.from) || !(draft.monthly || isDay(draft.to))) return { problem: "noDay" } as const;
  // A date field passes through any year while she types, and those days must not be listed.
  if (draft.from < today(now)) return { problem: "passed" } as const;
  if (daysBetween(today(now), draft.monthly ? draft.from : draft.to) > stayLimits.maxDaysAhead + 7)
    return { problem: "tooFar" } as const;
  const stay = meantBy(draft);
  const problem = problemOf(stay, now);
  return problem ? ({ problem } as const) : { stay };
}

function meantBy(draft: Stay): Stay {
  if (draft.monthly) return stayOf({ ...draft, to: monthOf(draft.from, 0).to });
  if (!draft.weekdays) return endOnLastDay(overnight(draft));
  const days = daysOf({ ...draft, except: [] });
  return stayOf({ ...draft, except: draft.except?.filter((day) => days.includes(day)) });
}

function problemOf(stay: Stay, now: Date) {
  const lastDay: Day | undefined = daysOf(stay).at(-1);
  if (!lastDay) return "noDayInRange";
  const last = stay.weekdays ? stayOn(stay, lastDay) : stay;
  if (isTooLateFor(stay, now)) return "passed";
  if (wallClockMinutes(last) < stayLimits.minMinutes) return "tooShort";
  if (countDays(stay) > stayLimits.maxDays) return "tooLong";
  const end = repeatOf(stay) === "weekly" ? last.to : stay.to;
  return daysBetween(today(now), end) > stayLimits.maxDaysAhead ? "tooFar" : undefined;
}
