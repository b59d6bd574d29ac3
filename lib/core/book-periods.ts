import { z } from "zod";
import { type Day, isDay } from "./brussels-time";
import { monthOf } from "./months";

/** Both days are included. */
export interface Days {
  from: Day;
  to: Day;
}

/** The days of `2027`, `2027-Q2`, `2027-04` or `2027-04-22`. */
export function daysOfPeriod(name: string): Days | undefined {
  if (/^2\d{3}-\d\d-\d\d$/.test(name)) return isDay(name) ? { from: name, to: name } : undefined;
  const [, year, quarter, month] = /^(2\d{3})(?:-Q([1-4])|-(0[1-9]|1[0-2]))?$/i.exec(name) ?? [];
  if (!year) return undefined;
  const last = quarter ? Number(quarter) * 3 : Number(month ?? 12);
  const first = quarter ? last - 2 : Number(month ?? 1);
  const january = `${year}-01-01`;
  return { from: monthOf(january, first - 1).from, to: monthOf(january, last - 1).to };
}

export const quarterOf = (day: Day) => `${day.slice(0, 4)}-Q${Math.ceil(Number(day.slice(5, 7)) / 3)}`;

function periodLike(pattern: RegExp, reason: string) {
  return z
    .string()
    .trim()
    .toUpperCase()
    .refine((name) => pattern.test(name) && daysOfPeriod(name), { params: { reason } })
    .transform((name) => ({ name, ...(daysOfPeriod(name) as Days) }));
}

export const periodInput = periodLike(/./, "period_name");

/** What a VAT return can be about. */
export const monthOrQuarterInput = periodLike(/^.{7}$/, "month_or_quarter");
