import { useTranslations } from "next-intl";
import { SelectField } from "@/components/ui/fields";
import { optionList } from "@/components/ui/option-list";
import type { Day } from "@/lib/core/brussels-time";
import { minutesOf, minutesPerDay, timeOf, wallClock, weekdayOf } from "@/lib/core/brussels-time";
import type { Stay } from "@/lib/core/stay";
import { startOfQuarter, stayLimits } from "@/lib/core/stay";
import type { WeekMask } from "@/lib/core/weekly-hours";
import { rangesByWeekday } from "@/lib/core/weekly-hours";

export type Hours = Pick<Stay, "start_time" | "end_time">;

const { stepMinutes } = stayLimits;
export const quarterHours = Array.from({ length: minutesPerDay / stepMinutes + 1 }, (_, index) =>
  timeOf(index * stepMinutes),
);
/** The times that a period can begin and end at. */
export const timeChoices = { start_time: quarterHours.slice(0, -1), end_time: quarterHours.slice(1) };

const optionsOf = (times: string[]) => ({
  only: optionList(times),
  orNone: optionList([["", "–"], ...times]),
});
const timeOptions = {
  start_time: optionsOf(timeChoices.start_time),
  end_time: optionsOf(timeChoices.end_time),
};

interface TimeFieldsProps {
  hours: Hours;
  /** Offers whole days as a choice. */
  optional?: boolean;
  onChange?: (change: Partial<Hours>) => void;
}

/** Arrival and departure, as two cells for the caller's grid. */
export function TimeFields({ hours, optional, onChange }: TimeFieldsProps) {
  const t = useTranslations("searchForm");
  return (["start_time", "end_time"] as const).map((name) => (
    <SelectField
      key={name}
      name={name}
      label={t(name)}
      {...(onChange
        ? { value: hours[name] ?? "", onChange: (event) => onChange({ [name]: event.target.value }) }
        : { defaultValue: hours[name] ?? "" })}
      options={
        timeOptions[name][optional || !timeChoices[name].includes(hours[name] ?? "") ? "orNone" : "only"]
      }
    />
  ));
}

/** Where the time fields of a pattern start. */
export const workingHours: Hours = { start_time: "08:00", end_time: "18:00" };

const usual = { start: minutesOf("09:00"), end: minutesOf("17:00"), shortest: 120 };

/** Where the time fields start: office hours, moved on where today's have begun. */
export function suggestHours(firstDay: Day, now: Date): Hours {
  const start = Math.max(usual.start, earliestStart(firstDay, now));
  return hoursBetween(start, Math.min(Math.max(usual.end, start + usual.shortest), minutesPerDay));
}

/** The longest stay that a spot's opening hours still allow on a day, if any. */
export function suggestOpenHours(week: WeekMask, day: Day, now: Date): Hours | undefined {
  const [longest] = (rangesByWeekday(week)[weekdayOf(day)] ?? [])
    .map(({ start, end }) => ({
      start: Math.max(minutesOf(start), earliestStart(day, now)),
      end: minutesOf(end),
    }))
    .filter(({ start, end }) => end - start >= stayLimits.minMinutes)
    .sort((a, b) => b.end - b.start - (a.end - a.start));
  return longest && hoursBetween(longest.start, longest.end);
}

function earliestStart(day: Day, now: Date): number {
  const quarter = wallClock(startOfQuarter(now));
  return day === quarter.day ? minutesOf(quarter.time) : 0;
}

const hoursBetween = (start: number, end: number): Hours => ({
  start_time: timeOf(start),
  end_time: timeOf(end),
});
