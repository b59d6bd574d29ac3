import { type Day, isDay } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import type { DatePrice } from "@/lib/core/price-stay";
import { inRuns, maxDatePrices } from "./date-prices";
import { type Fail, readPrice, typed } from "./field-types";

const date = String.raw`(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})(?!\d)`;
const until = String.raw`\.{2,3}|-|to|until|t/m|tem|tot(?: en met)?|au|bis`;
const days = `(${date})(?: ?(?:${until}) ?(${date}))?`;

/** An entry ends at a separator, or where a date follows its price. So a comma can also be a decimal one. */
const betweenEntries = new RegExp(`[;|\\n]|(?<=[=:€](?:(?!${date}).){0,16}), ?(?=${date})`);
const entryShape = new RegExp(`^(?<list>${days}(?: ?[,+&] ?${days})*)(?<amount>(?:[ =:€].*)?)$`, "i");

/** Whether a text begins as an entry of `date_prices` does. */
export const looksLikeDatePrice = (text: string) => new RegExp(`^${days} ?= ?€? ?\\d`, "i").test(text);

/** `2027-05-01=25; 2027-07-02..2027-07-04=30`, and the ways in which people write the same. */
export function datePrices(maxPrice: Cents) {
  return typed((value, fail) => {
    // NFKC undoes the ellipsis and the spaces that a spreadsheet corrects typing into.
    const text = value
      .normalize("NFKC")
      .replace(/\p{Pd}/gu, "-")
      .replace(/[^\S\n]+/g, " ");
    const isDayFirst = /(?<![\d.,/-])(?:1[3-9]|[23]\d)[-/]\d\d?[-/]\d{4}/.test(text);
    const entries = text
      .split(betweenEntries)
      .map((entry) => entry.trim().replace(/,$/, ""))
      .filter(Boolean);
    const runs = inRuns(entries.flatMap((entry) => readEntry(entry, { isDayFirst, maxPrice }, fail)));
    const twice = runs.find(({ from }, index) => from <= (runs[index - 1]?.to ?? ""));
    if (twice) return fail("listing_dates_overlap", { day: twice.from });
    if (runs.length > maxDatePrices) return fail("listing_dates_many", { max: maxDatePrices });
    return runs.length > 0 ? runs : null;
  }, 40 * maxDatePrices);
}

function readEntry(
  entry: string,
  { isDayFirst, maxPrice }: { isDayFirst: boolean; maxPrice: Cents },
  fail: Fail,
): DatePrice[] {
  const quoting =
    (value: string): Fail =>
    (reason, params) =>
      fail(reason, { value: value.slice(0, 40), ...params });
  const { list, amount = "" } = entryShape.exec(entry)?.groups ?? {};
  const typedPrice = amount.replace(/^ ?[=:]? ?/, "");
  if (!list || /[=:]/.test(typedPrice)) return quoting(entry)("listing_dates");
  if (!typedPrice) return quoting(entry)("listing_dates_no_price");
  const price = readPrice(typedPrice, maxPrice, quoting(typedPrice));
  return [...list.matchAll(new RegExp(days, "gi"))].map(([range, first = "", last = first]) => {
    const from = readDay(first, isDayFirst, quoting(first));
    const to = readDay(last, isDayFirst, quoting(last));
    return from <= to ? { from, to, price } : quoting(range)("listing_dates_reversed");
  });
}

/** `01/05/2027` is January to some. Nobody puts the month first with dots, or beside a date such as `21/07/2027`. */
function readDay(typedDay: string, isDayFirst: boolean, fail: Fail): Day {
  const parts = typedDay.split(/\D/).map((part) => part.padStart(2, "0"));
  const isYearFirst = parts[0]?.length === 4;
  const [year, month, dayOfMonth] = isYearFirst ? parts : parts.reverse();
  const [day, swapped] = [`${year}-${month}-${dayOfMonth}`, `${year}-${dayOfMonth}-${month}`];
  if (!isDay(day) || !day.startsWith("20")) return fail("listing_dates_unknown");
  const isCertain = isYearFirst || isDayFirst || typedDay.includes(".") || day === swapped || !isDay(swapped);
  return isCertain ? day : fail("listing_dates_ambiguous", { first: day, second: swapped });
}
