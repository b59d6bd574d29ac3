import { type Day, weekdayOf } from "./brussels-time";
import type { Cents } from "./money";
import type { StayPart } from "./stay";

export interface Rates {
  dayPrice: Cents;
  hourPrice: Cents | null;
  weekendPrice: Cents | null;
  weekPrice: Cents | null;
}

/** `minimum` is the top-up that brings a short stay to the lowest total. */
export const priceLineKinds = ["week", "day", "weekend_day", "hour", "minimum"] as const;

export interface PriceLine {
  kind: (typeof priceLineKinds)[number];
  /** The days that it pays for. */
  days: Day[];
  quantity: number;
  unitPrice: Cents;
}

export interface Price {
  total: Cents;
  averagePerDay: Cents;
  /** Add up to the total. */
  lines: PriceLine[];
}

export const minimumTotal: Cents = 300;

/** The one price rule, for previews and orders alike. `parts` comes from `partsOf(stay)`. */
export function priceStay(rates: Rates, parts: StayPart[]): Price {
  const lines: PriceLine[] = [];
  for (let start = 0; start < parts.length; start += 7) {
    const week = parts.slice(start, start + 7).map((part) => pricePart(rates, part));
    if (rates.weekPrice === null || sumOfLines(week) <= rates.weekPrice) lines.push(...week);
    else
      lines.push(
        one(
          "week",
          week.flatMap(({ days }) => days),
          rates.weekPrice,
        ),
      );
  }
  if (sumOfLines(lines) < minimumTotal) lines.push(one("minimum", [], minimumTotal - sumOfLines(lines)));
  const total = sumOfLines(lines);
  return { total, averagePerDay: Math.round(total / parts.length), lines: mergeByKind(lines) };
}

/** The platform's part of what a driver pays. */
export function commissionOn(amount: Cents, percent: number): Cents {
  return Math.round((amount * percent) / 100);
}

function pricePart({ dayPrice, hourPrice, weekendPrice }: Rates, { day, hours }: StayPart): PriceLine {
  const wholeDay =
    weekendPrice !== null && weekdayOf(day) >= 5
      ? one("weekend_day", [day], weekendPrice)
      : one("day", [day], dayPrice);
  return hours !== null && hourPrice !== null && hours * hourPrice < wholeDay.unitPrice
    ? { kind: "hour", days: [day], quantity: hours, unitPrice: hourPrice }
    : wholeDay;
}

function mergeByKind(lines: PriceLine[]): PriceLine[] {
  const merged: PriceLine[] = [];
  for (const line of lines) {
    const same = merged.find(({ kind }) => kind === line.kind);
    if (same) {
      same.days.push(...line.days);
      same.quantity += line.quantity;
    } else merged.push(line);
  }
  return merged.sort((a, b) => priceLineKinds.indexOf(a.kind) - priceLineKinds.indexOf(b.kind));
}

const one = (kind: PriceLine["kind"], days: Day[], unitPrice: Cents): PriceLine => ({
  kind,
  days,
  quantity: 1,
  unitPrice,
});

export const sumOfLines = (lines: Pick<PriceLine, "quantity" | "unitPrice">[]): Cents =>
  lines.reduce((total, line) => total + line.quantity * line.unitPrice, 0);
