// Totals that a stay cannot go below, found in a few steps however long it is. They let a search pass over
// spots that are too dear without pricing them.
import type { Cents } from "./money";
import { type Rates, usualPrice, weeksPerMonth } from "./price-stay";
import type { Stay, StayPart } from "./stay";

export interface Floor {
  /** The same for floors that are the same. */
  key: string;
  at(rates: Rates): Cents;
}

interface CutStay {
  stay: Stay;
  parts: StayPart[];
}

/** A part that may fall on a weekend or not has null for `isWeekend`. */
type Part = Pick<StayPart, "hours"> & { isWeekend: boolean | null };

export const floorOfTotal = ({ stay, parts }: CutStay): Floor =>
  floorOf(parts, weekdaysUsed(parts), stay.monthly);

/** Lower, but one for all these stays, and the same on other dates. They are all monthly, or none is. */
export function floorOfAny(stays: CutStay[]): Floor {
  const lengths = stays.map(({ parts }) => parts.map(({ hours }) => hours ?? wholeDay).sort((a, b) => b - a));
  const shared = lengths.reduce((least, other) =>
    least.slice(0, other.length).map((hours, index) => Math.min(hours, other[index] as number)),
  );
  return floorOf(
    shared.map((hours) => ({ hours: hours === wholeDay ? null : hours, isWeekend: null })),
    Math.max(...stays.map(({ parts }) => weekdaysUsed(parts))),
    stays[0]?.stay.monthly,
  );
}

/** Longer than any part with hours. */
const wholeDay = 100;

const weekdaysUsed = (parts: StayPart[]) => new Set(parts.map(({ offset }) => offset % 7)).size;

/** Each part at its own price, its share of a week or the lowest event price. */
function floorOf(parts: Part[], partsInAWeek: number, isMonthly = false): Floor {
  const counted: (Part & { count: number })[] = [];
  for (const { hours, isWeekend } of parts) {
    const same = counted.find((kind) => kind.hours === hours && kind.isWeekend === isWeekend);
    if (same) same.count++;
    else counted.push({ hours, isWeekend, count: 1 });
  }
  const kinds = counted.map(({ hours, isWeekend, count }) => ({
    count,
    one: { hours, isWeekend: isWeekend ?? true },
    other: { hours, isWeekend: isWeekend ?? false },
  }));
  return {
    key: `${isMonthly} ${partsInAWeek} ${counted.map((kind) => Object.values(kind).join()).sort()}`,
    at(rates) {
      if (isMonthly && !rates.monthPrice) return Infinity;
      let most = (rates.weekPrice ?? Infinity) / partsInAWeek;
      if (rates.datePrices) for (const { price } of rates.datePrices) most = Math.min(most, price);
      let sum = 0;
      for (const { count, one, other } of kinds)
        sum += count * Math.min(most, usualPrice(rates, one), usualPrice(rates, other));
      return Math.floor(isMonthly ? Math.min(rates.monthPrice ?? Infinity, sum * weeksPerMonth) : sum);
    },
  };
}
