import { AppError } from "./app-error";
import type { Day } from "./brussels-time";
import type { Cents } from "./money";
import { countDays, daysOf, partsOf, type Stay, type StayPart } from "./stay";

/** What each of these dates costs, whatever the hours. Both days are included. */
export interface DatePrice {
  from: Day;
  to: Day;
  price: Cents;
}

export interface Rates {
  dayPrice: Cents;
  hourPrice: Cents | null;
  weekendPrice: Cents | null;
  weekPrice: Cents | null;
  /** Only a spot that has one is let by the month. */
  monthPrice?: Cents | null;
  /** In order, and without overlap. */
  datePrices?: DatePrice[] | null;
}

/** `minimum` is the top-up that brings a short stay to the lowest total. */
export const priceLineKinds = [
  "month",
  "week",
  "day",
  "weekend_day",
  "hour",
  "event_day",
  "minimum",
] as const;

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
export const weeksPerMonth = 52 / 12;

/** The one price rule, for previews and orders alike. */
export function priceStay(rates: Rates, stay: Stay): Price {
  const parts = partsOf(stay);
  const lines = stay.monthly ? [priceMonth(rates, stay, parts)] : priceParts(rates, parts);
  if (sumOfLines(lines) < minimumTotal) lines.push(one("minimum", [], minimumTotal - sumOfLines(lines)));
  const total = sumOfLines(lines);
  return { total, averagePerDay: averagePerDay(total, stay, parts), lines };
}

export const averagePerDay = (total: Cents, stay: Stay, parts: StayPart[]): Cents =>
  Math.round(total / (stay.monthly ? countDays(stay) : parts.length));

/** The total of `priceStay` without its lines, for comparing thousands of spots. Infinite if it is not let so. */
export function totalOfStay(rates: Rates, { monthly }: Stay, parts: StayPart[]): Cents {
  if (!monthly) return Math.max(minimumTotal, totalOfParts(rates, parts));
  if (!rates.monthPrice) return Infinity;
  const byWeek = totalOfParts({ ...rates, datePrices: null }, parts);
  return Math.max(minimumTotal, Math.min(rates.monthPrice, Math.round(byWeek * weeksPerMonth)));
}

/** The least that the parts before each one can cost, event days apart. It is reused, as it is filled so often. */
const leastBefore: Cents[] = [0];

function totalOfParts(rates: Rates, parts: StayPart[]): Cents {
  const { weekPrice } = rates;
  let least = 0;
  let onTop = 0;
  for (let index = 0, weekStart = 0; index < parts.length; index++) {
    const part = parts[index] as StayPart;
    const event = rates.datePrices ? eventPrice(rates, part) : undefined;
    if (event === undefined) least += usualPrice(rates, part);
    else onTop += event;
    while (part.offset - (parts[weekStart] as StayPart).offset >= 7) weekStart++;
    if (weekPrice !== null) least = Math.min(least, (leastBefore[weekStart] as Cents) + weekPrice);
    leastBefore[index + 1] = least;
  }
  return least + onTop;
}

/** Only the rates, out of a row that carries them. */
export function onlyRates({
  dayPrice,
  hourPrice,
  weekendPrice,
  weekPrice,
  monthPrice,
  datePrices,
}: Rates): Rates {
  return { dayPrice, hourPrice, weekendPrice, weekPrice, monthPrice, datePrices };
}

/** The platform's part of what a driver pays. */
export function commissionOn(amount: Cents, percent: number): Cents {
  return Math.round((amount * percent) / 100);
}

function priceMonth(rates: Rates, stay: Stay, week: StayPart[]): PriceLine {
  if (!rates.monthPrice) throw new AppError("spot_unavailable", "not_monthly", { field: "monthly" });
  const byWeek = sumOfLines(priceParts({ ...rates, datePrices: null }, week));
  return one("month", daysOf(stay), Math.min(rates.monthPrice, Math.round(byWeek * weeksPerMonth)));
}

function priceParts(rates: Rates, parts: StayPart[]): PriceLine[] {
  const lines = parts.map((part) => pricePart(rates, part));
  return mergeAlike(rates.weekPrice === null ? lines : capWeeks(lines, parts, rates.weekPrice));
}

function pricePart(rates: Rates, part: StayPart): PriceLine {
  const { day, isWeekend, hours } = part;
  const event = eventPrice(rates, part);
  if (event !== undefined) return one("event_day", [day], event);
  const price = usualPrice(rates, part);
  if (hours && price < wholeDayPrice(rates, part))
    return { kind: "hour", days: [day], quantity: hours, unitPrice: price / hours };
  return one(isWeekend && rates.weekendPrice !== null ? "weekend_day" : "day", [day], price);
}

const eventPrice = ({ datePrices }: Rates, { day }: StayPart) =>
  datePrices?.find(({ from, to }) => from <= day && day <= to)?.price;

type KindOfPart = Pick<StayPart, "isWeekend" | "hours">;

const wholeDayPrice = ({ dayPrice, weekendPrice }: Rates, { isWeekend }: KindOfPart) =>
  isWeekend ? (weekendPrice ?? dayPrice) : dayPrice;

/** What a part costs by itself, if no event has a price for its day. */
export function usualPrice(rates: Rates, part: KindOfPart): Cents {
  const wholeDay = wholeDayPrice(rates, part);
  return part.hours === null || rates.hourPrice === null
    ? wholeDay
    : Math.min(wholeDay, part.hours * rates.hourPrice);
}

/** Puts weeks in the place of any seven days in a row, wherever that costs least. Event days come on top. */
function capWeeks(all: PriceLine[], parts: StayPart[], weekPrice: Cents): PriceLine[] {
  const isEvent = (index: number) => all[index]?.kind === "event_day";
  const lines = all.filter((_, index) => !isEvent(index));
  const offsets = parts.filter((_, index) => !isEvent(index)).map(({ offset }) => offset);

  // From the back: the least that the lines from each one on can cost, and where a week that begins there ends.
  const least = new Array<Cents>(lines.length + 1).fill(0);
  const weekEnds = new Map<number, number>();
  for (let [start, end] = [lines.length - 1, lines.length]; start >= 0; start--) {
    while ((offsets[end - 1] ?? 0) - (offsets[start] ?? 0) >= 7) end--;
    const alone = sumOfLines(lines.slice(start, start + 1)) + (least[start + 1] ?? 0);
    const inWeek = weekPrice + (least[end] ?? 0);
    least[start] = Math.min(alone, inWeek);
    // On a tie the week comes first, unless it saves nothing.
    if (inWeek <= alone && weekPrice < sumOfLines(lines.slice(start, end))) weekEnds.set(start, end);
  }

  const capped = all.filter((_, index) => isEvent(index));
  for (let start = 0; start < lines.length; start = weekEnds.get(start) ?? start + 1) {
    const covered = lines.slice(start, weekEnds.get(start) ?? start + 1);
    const days = covered.flatMap((line) => line.days);
    capped.push(...(weekEnds.has(start) ? [one("week", days, weekPrice)] : covered));
  }
  return capped;
}

function mergeAlike(lines: PriceLine[]): PriceLine[] {
  const merged: PriceLine[] = [];
  for (const line of lines) {
    const same = merged.find(({ kind, unitPrice }) => kind === line.kind && unitPrice === line.unitPrice);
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
