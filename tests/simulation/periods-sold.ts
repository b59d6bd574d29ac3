// What a stay means, worked out day by day and without the app's own rules.
import { addDays, instantOf } from "@/lib/core/brussels-time";

export const weekdays = ["su", "mo", "tu", "we", "th", "fr", "sa"];

/** The time that a stay takes through `lastDay`, in milliseconds. It may be as it was asked or as it is stored. */
export function periodsSold(stay, lastDay = stay.to ?? stay.from) {
  const [startTime, endTime] = [stay.start_time ?? "00:00", stay.end_time ?? "24:00"];
  const between = (first, last) => ({ start: +instantOf(first, startTime), end: +instantOf(last, endTime) });
  if (!stay.weekdays) return lastDay < stay.from ? [] : [between(stay.from, lastDay)];
  const periods = [];
  for (let day = stay.from; day <= lastDay; day = addDays(day, 1))
    if (stay.weekdays.includes(weekdays[new Date(day).getUTCDay()]) && !stay.except?.includes(day))
      periods.push(between(day, endTime <= startTime ? addDays(day, 1) : day));
  return periods;
}

/** The months of a monthly stay that begin by `lastDay`. */
export function monthsSold({ from: firstDay }, lastDay) {
  const date = (day) => Number(day.slice(8));
  const months = [];
  for (let from = firstDay; from <= lastDay; from = addDays(months.at(-1).to, 1)) {
    // It ends before the first day's date, or with a calendar month that is too short to have that date.
    const endsOn = (day, next) =>
      date(next) === date(firstDay) || (date(next) === 1 && date(day) < date(firstDay));
    let to = addDays(from, 26);
    while (!endsOn(to, addDays(to, 1))) to = addDays(to, 1);
    months.push({ from, to });
  }
  return months;
}
