import { z } from "zod";
import { currency, toDecimal } from "./money";
import { type Price, priceLineKinds } from "./price-stay";

export const amountSchema = z.string().describe('Euros with two decimals, such as "12.50".');

export const priceSummarySchema = z.object({
  total: amountSchema.describe("What the driver pays for the whole stay. Nothing comes on top."),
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
    }),
  ),
});

export type PriceSummary = z.output<typeof priceSummarySchema>;
export type PriceDetails = z.output<typeof priceDetailsSchema>;

export function priceSummary({ total, averagePerDay }: Price): PriceSummary {
  return { total: toDecimal(total), average_per_day: toDecimal(averagePerDay), currency };
}

export function priceDetails(price: Price): PriceDetails {
  const breakdown = price.lines.map(({ kind, quantity, unitPrice }) => ({
    kind,
    quantity,
    unit_price: toDecimal(unitPrice),
    amount: toDecimal(quantity * unitPrice),
  }));
  return { ...priceSummary(price), breakdown };
}
