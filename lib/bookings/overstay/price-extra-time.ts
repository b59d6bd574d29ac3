import type { Cents } from "@/lib/core/money";
import { priceStay, sumOfLines } from "@/lib/core/price-stay";
import { isRecurring, startOfQuarter, stayDuring } from "@/lib/core/stay";
import { type Bill, deduct } from "@/lib/payments/orders";
import type { Database } from "@/lib/platform/database";
import { minimumCharge } from "@/lib/stripe/checkout-sessions";
import { billChange } from "../changes/price-change";
import type { BookingRow } from "../tables";
import { visitsOf } from "../visits";
import { chargesExtraTime, paidUntil } from "./rules";
import type { OverstayRow } from "./tables";

export const nothing: Bill = { total: 0, lines: [] };

/** The whole quarter hours until `leftAt` as a stay of their own, without its minimum, or an extension if that is less. */
export async function priceExtraTime(
  db: Database,
  booking: BookingRow,
  { endedAt, openUntil }: OverstayRow,
  leftAt: Date,
): Promise<Bill> {
  const start = paidUntil(booking, endedAt);
  const end = startOfQuarter(leftAt < openUntil ? leftAt : openUntil);
  if (!chargesExtraTime(booking) || end <= start) return nothing;
  const alone = priceStay(booking.rates, stayDuring({ start, end }));
  const lines = alone.lines.filter(({ kind }) => kind !== "minimum");
  const price = { total: sumOfLines(lines), lines };
  const bill = lowered(price, Math.min(price.total, await priceOfExtension(db, booking, start, end)));
  return bill.total < minimumCharge ? nothing : bill;
}

export const lowered = ({ total, lines }: Bill, to: Cents): Bill => ({
  total: to,
  lines: [...lines, ...deduct("waived", total - to)],
});

/** A pattern cannot be extended, so its one visit is priced as if it could. */
async function priceOfExtension(db: Database, booking: BookingRow, endedAt: Date, end: Date): Promise<Cents> {
  const visit = visitsOf(booking).find((each) => each.end.getTime() === endedAt.getTime());
  if (!visit || visit.stay.monthly) return Number.POSITIVE_INFINITY;
  const { to, end_time } = stayDuring({ start: visit.start, end });
  const stay = { ...visit.stay, to, end_time: visit.stay.end_time && end_time };
  if (!isRecurring(booking.stay)) return (await billChange(db, booking, { kind: "extension", stay })).total;
  return Math.max(0, priceStay(booking.rates, stay).total - priceStay(booking.rates, visit.stay).total);
}
