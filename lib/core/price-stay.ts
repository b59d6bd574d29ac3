import { weekdayOf } from "./brussels-time";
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
    if (rates.weekPrice !== null && rates.weekPrice < sum(week)) lines.push(one("week", rates.weekPrice));
    else lines.push(...week);
  }
  if (sum(lines) < minimumTotal) lines.push(one("minimum", minimumTotal - sum(lines)));
  const total = sum(lines);
  return { total, averagePerDay: Math.round(total / parts.length), lines: mergeByKind(lines) };
}

function pricePart({ dayPrice, hourPrice, weekendPrice }: Rates, { day, hours }: StayPart): PriceLine {
  const wholeDay =
    weekendPrice !== null && weekdayOf(day) >= 5 ? one("weekend_day", weekendPrice) : one("day", dayPrice);
  return hours !== null && hourPrice !== null && hours * hourPrice < wholeDay.unitPrice
    ? { kind: "hour", quantity: hours, unitPrice: hourPrice }
    : wholeDay;
}

function mergeByKind(lines: PriceLine[]): PriceLine[] {
  const merged: PriceLine[] = [];
  for (const line of lines) {
    const same = merged.find(({ kind }) => kind === line.kind);
    if (same) same.quantity += line.quantity;
    else merged.push(line);
  }
  return merged.sort((a, b) => priceLineKinds.indexOf(a.kind) - priceLineKinds.indexOf(b.kind));
}

const one = (kind: PriceLine["kind"], unitPrice: Cents): PriceLine => ({ kind, quantity: 1, unitPrice });

const sum = (lines: PriceLine[]) => lines.reduce((total, line) => total + line.quantity * line.unitPrice, 0);
