import { z } from "zod";
import { currency, fromDecimal, toDecimal } from "./money";
import type { PriceLine } from "./price-stay";
import { type Price, priceLineKinds } from "./price-stay";

export const amountSchema = z.string().describe('Euros with two decimals, such as "12.50".');

export const priceSummarySchema = z.object({
  total: amountSchema.describe(
    "What the driver pays for the whole stay, or for each month. Nothing comes on top.",
  ),
  average_per_day: amountSchema,
  currency: z.literal(currency),
});

export const priceDetailsSchema = priceSummarySchema.extend({
  breakdown: z.array(
    z.object({
      kind: z.enum(priceLineKinds),
      quantity: z.int(),
      unit_price: amountSchema,
      amount: amountSchema,
      dates: z.array(z.string()).optional().describe("For `event_day`: the dates that have this price."),
    }),
  ),
});

export type PriceSummary = z.output<typeof priceSummarySchema>;
export type PriceDetails = z.output<typeof priceDetailsSchema>;

export function priceSummary({ total, averagePerDay }: Omit<Price, "lines">): PriceSummary {
  return { total: toDecimal(total), average_per_day: toDecimal(averagePerDay), currency };
}

export function priceDetails(price: Price): PriceDetails {
  return { ...priceSummary(price), breakdown: breakdownOf(price.lines) };
}

export function breakdownOf(lines: PriceLine[]): PriceDetails["breakdown"] {
  return lines.map(({ kind, days, quantity, unitPrice }) => ({
    kind,
    quantity,
    unit_price: toDecimal(unitPrice),
    amount: toDecimal(quantity * unitPrice),
    ...(kind === "event_day" && { dates: [...new Set(days)] }),
  }));
}

/** Euros on the wire, cents inside. */
export const amountInput = z
  .union([z.string(), z.number()])
  .transform((amount) => fromDecimal(String(amount)) ?? Number.NaN)
  .refine(Number.isInteger);
