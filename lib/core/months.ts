import { addDays, type Day } from "./brussels-time";

/** One month of a monthly stay. Both days are included. */
export interface Month {
  /** 0 for the first. */
  index: number;
  from: Day;
  to: Day;
}

/** Every month is counted from the stay's first day, so a start on the 31st is not lost after February. */
export function monthOf(firstDay: Day, index: number): Month {
  return { index, from: startOfMonth(firstDay, index), to: addDays(startOfMonth(firstDay, index + 1), -1) };
}

/** The month of a monthly stay in which a day lies. */
export function monthAround(firstDay: Day, day: Day): Month {
  const guess = monthNumber(day) - monthNumber(firstDay);
  return monthOf(firstDay, startOfMonth(firstDay, guess) <= day ? guess : guess - 1);
}

/** The same date some months on, or the day after that month's last where it has no such date. */
function startOfMonth(firstDay: Day, index: number): Day {
  const month = monthNumber(firstDay) + index;
  const dateIn = (number: number, date: number) => Date.UTC(Math.floor(number / 12), number % 12, date);
  const start = Math.min(dateIn(month, Number(firstDay.slice(8))), dateIn(month + 1, 1));
  return new Date(start).toISOString().slice(0, 10);
}

const monthNumber = (day: Day) => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7)) - 1;

/** The calendar months of some days, each as `YYYY-MM`. */
export const monthsOf = (days: Day[]): string[] => [...new Set(days.map((day) => day.slice(0, 7)))];

/** The two months that a calendar shows when it is opened at `wanted`, and those to which it can turn. */
export function calendarPage(months: string[], wanted: string) {
  const first = Math.max(0, months.indexOf(wanted));
  return { shown: months.slice(first, first + 2), earlier: months[first - 1], later: months[first + 1] };
}

export function daysOfMonth(month: string): Day[] {
  const count = Number(monthOf(`${month}-01`, 0).to.slice(8));
  return Array.from({ length: count }, (_, index) => `${month}-${String(index + 1).padStart(2, "0")}`);
}
