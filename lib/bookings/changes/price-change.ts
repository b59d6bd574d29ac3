import { eq } from "drizzle-orm";
import type { Day } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import type { DatePrice, PriceLine, Rates } from "@/lib/core/price-stay";
import { priceStay, sumOfLines } from "@/lib/core/price-stay";
import { daysOf, partsOf, type Stay, stayOn } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import type { Bill } from "@/lib/payments/orders";
import { billFor, deduct, readBookingTotal, readSoldPrice } from "@/lib/payments/orders";
import type { Database } from "@/lib/platform/database";
import type { BookingRow, Party } from "../tables";

export interface StayChange {
  kind: "extension" | "move" | "drop";
  /** The whole stay, as it is to become. */
  stay: Stay;
  /** Who takes days from the driver, if she does not drop them herself. */
  by?: Exclude<Party, "guest">;
  reason?: string;
}

/**
 * Bills the changed stay as a whole, at its `price` less what was paid. Below zero, the bill is a credit. A move
 * is priced afresh. Of any other change only the change is: where today's rule gives another price for what was
 * sold, a line keeps the sold one.
 */
export async function billChange(
  db: Database,
  booking: BookingRow,
  { kind, stay, by }: StayChange,
): Promise<Bill & { price: Cents }> {
  const sold = await readSoldPrice(db, booking.id);
  const paid = await readBookingTotal(db, booking.id);
  const rates = { ...booking.rates, datePrices: await datePricesFor(db, booking, sold.lines, stay) };
  const price = priceStay(rates, stay);
  const difference = price.total - priceStay(rates, booking.stay).total;
  const changed = sold.total + (kind === "extension" ? Math.max(0, difference) : difference);
  // A week price must not let a day be taken from her for nothing.
  const most = by ? Math.round(sold.total * partKept(rates, booking.stay, stay)) : changed;
  const total = kind === "move" ? price.total : Math.max(0, Math.min(changed, most));
  const lines = [...price.lines, ...deduct("as_sold", price.total - total)];
  const isCredit = kind === "drop" || (kind === "move" && total < paid);
  if (!isCredit) return { price: total, ...billFor({ total, lines }, paid) };
  return { price: total, total: total - paid, lines: [...lines, ...deduct("paid_before", paid)] };
}

/** The days that she has keep the price at which they were sold. Added days take the listing's present one. */
async function datePricesFor(
  db: Database,
  booking: BookingRow,
  sold: PriceLine[],
  stay: Stay,
): Promise<DatePrice[]> {
  const [spot] = await db
    .select({ datePrices: spots.datePrices })
    .from(spots)
    .where(eq(spots.id, booking.spotId));
  const [priced, touched] = [pricedDays(booking.stay), daysOf(booking.stay)];
  const priceOn = (day: Day) => {
    if (priced.includes(day))
      return sold.find(({ kind, days }) => kind === "event_day" && days.includes(day))?.unitPrice;
    const { datePrices } = touched.includes(day) ? booking.rates : (spot ?? booking.rates);
    return datePrices?.find(({ from, to }) => from <= day && day <= to)?.price;
  };
  return [...new Set([...priced, ...pricedDays(stay)])].sort().flatMap((day) => {
    const price = priceOn(day);
    return price === undefined ? [] : { from: day, to: day, price };
  });
}

const pricedDays = (stay: Stay) => partsOf(stay).map(({ day }) => day);

/** How much of a pattern is left, with each day weighed by its own price. */
function partKept(rates: Rates, before: Stay, after: Stay): number {
  const weightOf = (pattern: Stay) =>
    sumOfLines(
      daysOf(pattern)
        .flatMap((day) => priceStay(rates, stayOn(pattern, day)).lines)
        .filter(({ kind }) => kind !== "minimum"),
    );
  return weightOf(after) / weightOf(before);
}
