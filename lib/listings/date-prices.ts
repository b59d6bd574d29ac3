import { addDays, type Day } from "@/lib/core/brussels-time";
import { type Cents, toDecimal } from "@/lib/core/money";
import type { DatePrice } from "@/lib/core/price-stay";

/** Of one spot. A run of days at one price counts once. */
export const maxDatePrices = 200;

/** In order, with neighbours at one price joined, so that the same prices are always stored alike. */
export function inRuns(prices: DatePrice[]): DatePrice[] {
  const runs: DatePrice[] = [];
  for (const { from, to, price } of inOrder(prices)) {
    const last = runs.at(-1);
    if (last?.price !== price || from > addDays(last.to, 1)) runs.push({ from, to, price });
    else if (to > last.to) last.to = to;
  }
  return runs;
}

const inOrder = (prices: DatePrice[]) => [...prices].sort((one, other) => one.from.localeCompare(other.from));

/** Gives some days a price, or without one their usual price. The days around them keep theirs. */
export function withDatePrice(
  prices: DatePrice[] | null,
  { from, to }: { from: Day; to: Day },
  price: Cents | null,
): DatePrice[] {
  const around = (prices ?? []).flatMap((old) =>
    old.to < from || old.from > to
      ? [old]
      : [
          { ...old, to: addDays(from, -1) },
          { ...old, from: addDays(to, 1) },
        ].filter((part) => part.from <= part.to),
  );
  return inRuns(price === null ? around : [...around, { from, to, price }]);
}

/** Without those that are over. None is `null`, by which a search knows that the usual prices hold. */
export function comingDatePrices(prices: DatePrice[] | null | undefined, today: Day): DatePrice[] | null {
  const coming = prices?.filter(({ to }) => to >= today);
  return coming?.length ? coming : null;
}

/** `2027-05-01=25.00; 2027-07-02..2027-07-04=30.00`. */
export function writeDatePrices(prices: DatePrice[] | null): string | null {
  const entries = prices?.map(
    ({ from, to, price }) => `${from === to ? from : `${from}..${to}`}=${toDecimal(price)}`,
  );
  return entries?.join("; ") || null;
}
