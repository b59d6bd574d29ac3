import { type Day, instantOf, isDay, type Time, wallClock } from "./brussels-time";
import { quarterMs } from "./stay";

const writtenTime = /^(\d{1,2})(?:[:.hu](\d\d)(?::00)?|[hu])$/i;

/** `9:00`, `9h30`, `9u` and `09:00:00` as `HH:MM`, and `23:59` as the day's end. The schema refuses anything else. */
export function normalTime(value: unknown): unknown {
  const [, hours, minutes = "00"] = (typeof value === "string" && writtenTime.exec(value.trim())) || [];
  return hours ? `${hours.padStart(2, "0")}:${minutes}`.replace("23:59", "24:00") : value;
}

// In a query string an unescaped plus arrives as a space.
const timestamp =
  /^(\d{4}-\d\d-\d\d)[t ]((?:[01]\d|2[0-3]):[0-5]\d)(?::[0-5]\d(?:\.\d+)?)?(z|[-+ ](?:0\d|1[0-4]):?[0-5]\d)?$/i;

export interface Moment {
  day: Day;
  time: Time;
  /** The day as written, if the timestamp is at midnight: that is how programs write a bare date. */
  bareDay?: Day;
}

/** An ISO timestamp in Brussels, which is also where one without an offset lies, on a quarter hour. */
export function readMoment(text: string, round: (quarters: number) => number): Moment | undefined {
  const [, day, time, offset] = timestamp.exec(text) ?? [];
  if (!day || !time || !isDay(day)) return undefined;
  const instant = offset
    ? new Date(`${day}T${time}${offset.replace(" ", "+").toUpperCase()}`)
    : instantOf(day, time);
  const shown = wallClock(new Date(round(instant.getTime() / quarterMs) * quarterMs));
  return isDay(shown.day) ? { ...shown, bareDay: time === "00:00" ? day : undefined } : undefined;
}
