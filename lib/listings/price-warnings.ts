import type { Language } from "@/lib/core/language";
import { type Cents, formatMoney } from "@/lib/core/money";
import { minimumTotal, priceStay, type Rates } from "@/lib/core/price-stay";
import { type Stay, wholeDays } from "@/lib/core/stay";
import type { Listing } from "./listing";

const [monday, saturday, sunday, monthEnd] = ["2024-01-01", "2024-01-06", "2024-01-07", "2024-01-31"];
const commuting: Omit<Stay, "to"> = {
  from: monday,
  weekdays: ["tu", "we", "th"],
  start_time: "08:00",
  end_time: "18:00",
};

/** Stays by which an owner sees what her prices come to. */
export const exampleStays = {
  hours: { ...wholeDays(monday), start_time: "09:00", end_time: "12:00" },
  day: wholeDays(monday),
  weekend: wholeDays(saturday, sunday),
  week: wholeDays(monday, sunday),
  commuter: { ...commuting, to: sunday },
  commuterMonth: { ...commuting, to: monthEnd, monthly: true },
  month: { ...wholeDays(monday, monthEnd), monthly: true },
} satisfies Record<string, Stay>;

const oneHour = { ...exampleStays.hours, end_time: "10:00" };

export interface PriceWarning {
  /** Its sentence is `listing.priceWarnings.{kind}`. */
  kind:
    | "day_too_low"
    | "weekend_too_low"
    | "hour_too_high"
    | "week_too_high"
    | "week_too_low"
    | "month_too_high"
    | "month_too_low";
  /** For that sentence: the price that she gave, and what a driver pays instead or for less. */
  amounts: { asked: string; paid: string };
}

/** Nothing without a day price. */
export function ratesOf(prices: Partial<Listing>): Rates | undefined {
  if (!prices.day_price) return undefined;
  return {
    dayPrice: prices.day_price,
    hourPrice: prices.hour_price ?? null,
    weekendPrice: prices.weekend_price ?? null,
    weekPrice: prices.week_price ?? null,
    monthPrice: prices.month_price ?? null,
  };
}

/** The prices that drivers will not pay as she gave them, for the form, its preview and the import. */
export function priceWarnings(prices: Partial<Listing>, language: Language): PriceWarning[] {
  const rates = ratesOf(prices);
  if (!rates) return [];
  const { dayPrice, hourPrice, weekendPrice, weekPrice, monthPrice } = rates;
  const dearestDay = Math.max(dayPrice, weekendPrice ?? 0);
  const sevenDays = priceStay({ ...rates, weekPrice: null }, exampleStays.week).total;
  const week = priceStay(rates, exampleStays.week).total;
  const month = monthPrice ? priceStay(rates, exampleStays.month).total : 0;
  const warning = (kind: PriceWarning["kind"], asked: Cents, paid: Cents): PriceWarning => ({
    kind,
    amounts: { asked: formatMoney(asked, language), paid: formatMoney(paid, language) },
  });
  return [
    dayPrice < minimumTotal && warning("day_too_low", dayPrice, minimumTotal),
    weekendPrice && weekendPrice < minimumTotal && warning("weekend_too_low", weekendPrice, minimumTotal),
    hourPrice &&
      hourPrice > dearestDay &&
      warning("hour_too_high", hourPrice, priceStay(rates, oneHour).total),
    weekPrice && weekPrice > sevenDays && warning("week_too_high", weekPrice, sevenDays),
    weekPrice &&
      weekPrice < dearestDay &&
      warning("week_too_low", weekPrice, Math.max(weekPrice, minimumTotal)),
    monthPrice && monthPrice > month && warning("month_too_high", monthPrice, month),
    monthPrice && monthPrice < week && warning("month_too_low", monthPrice, week),
  ].filter((found) => !!found);
}
