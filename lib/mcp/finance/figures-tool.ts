import { z } from "zod";
import { readFigures } from "@/lib/admin/finance/read-figures";
import { toDecimal } from "@/lib/core/money";
import { defineStaffTool } from "../staff/staff-tool";
import { consoleUrl, euros } from "../staff/wire";

export const addGetFigures = defineStaffTool({
  name: "get_figures",
  title: "Read revenue and money owed",
  description:
    "The ledger's balances now, and the last twelve months, oldest first and ending with the running one. An amount counts in the Brussels month in which it was booked. revenue = charged - refunded = owners_share + commission - goodwill. For single entries, or each owner's yearly totals for DAC7, send the user to `exports_url`.",
  input: z.object({}),
  output: z.object({
    balances: z.record(z.string(), euros).describe("By ledger account. `stripe` is before Stripe's fees."),
    months: z.array(
      z.object({
        month: z.string().describe("YYYY-MM"),
        charged: euros,
        refunded: euros.describe("Promised back to guests, or taken back by their banks."),
        revenue: euros,
        owners_share: euros,
        commission: euros,
        goodwill: euros.describe("Refunds that Oprit bears alone."),
        paid_out: euros,
        owed_to_owners: euros.describe("At the month's end."),
        owed_to_guests: euros.describe("At the month's end."),
      }),
    ),
    exports_url: z.string(),
  }),
  async run(context) {
    const { balances, months } = await readFigures(context, { actor: context.actor });
    return {
      balances: Object.fromEntries(
        Object.entries(balances).map(([account, cents]) => [account, toDecimal(cents)]),
      ),
      months: months.map((figures) => ({
        month: figures.month,
        charged: toDecimal(figures.charged),
        refunded: toDecimal(figures.refunded),
        revenue: toDecimal(figures.revenue),
        owners_share: toDecimal(figures.ownersShare),
        commission: toDecimal(figures.commission),
        goodwill: toDecimal(figures.goodwill),
        paid_out: toDecimal(figures.paidOut),
        owed_to_owners: toDecimal(figures.owedToOwners),
        owed_to_guests: toDecimal(figures.owedToGuests),
      })),
      exports_url: consoleUrl(context, "/staff/exports"),
    };
  },
});
