import {
  maskOfRanges,
  rangesByWeekday,
  type TimeRange,
  type WeekMask,
  writeOpeningHours,
} from "@/lib/core/weekly-hours";

/** A row of the hours form. Monday is day 0, and an end before the start lies in the next day. */
export interface HourRule extends TimeRange {
  days: number[];
}

export const weekdays = [0, 1, 2, 3, 4, 5, 6];

/** What the form sends when no day is chosen, since empty hours mean always open. */
export const noHours = "off";

export function rulesOf(hours: WeekMask): HourRule[] {
  const week = rangesByWeekday(hours);
  for (const day of weekdays) {
    const [evening, tomorrow] = [week[day]?.at(-1), week[(day + 1) % 7]];
    const morning = tomorrow?.[0];
    if (evening?.end !== "24:00" || morning?.start !== "00:00" || morning.end >= evening.start) continue;
    evening.end = morning.end;
    tomorrow?.shift();
  }
  const rules: HourRule[] = [];
  week.forEach((ranges, day) => {
    for (const range of ranges) {
      const same = rules.find(({ start, end }) => start === range.start && end === range.end);
      if (same) same.days.push(day);
      else rules.push({ ...range, days: [day] });
    }
  });
  return rules;
}

/** The rules as `opening_hours` takes them. */
export function notationOf(rules: HourRule[]): string {
  const week = weekdays.map((day) => rules.filter(({ days }) => days.includes(day)));
  return week.flat().length > 0 ? (writeOpeningHours(maskOfRanges(week)) ?? "") : noHours;
}
