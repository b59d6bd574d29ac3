import { z } from "zod";
import { toDecimal } from "@/lib/core/money";
import { type ComparedAmounts, compareOwnerTotals } from "@/lib/staff/finance/compare-owner-totals";
import { readFigures } from "@/lib/staff/finance/read-figures";
import { defineStaffTool } from "../staff/staff-tool";
import { consoleUrl, euros } from "../staff/wire";

const amounts = z.object({ charged: euros, owners_share: euros, commission: euros });

const amountsOf = ({ charged, share, commission }: ComparedAmounts) => ({
  charged: toDecimal(charged),
  owners_share: toDecimal(share),
  commission: toDecimal(commission),
});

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
    years: z
      .array(
        z.object({
          year: z.number(),
          booked: amounts.describe("The sum of that year's months."),
          paid_earlier: amounts.describe("Booked in an earlier year, for stays that ended in this one."),
          ends_later: amounts.describe("Less what is for stays that are not over, or ended in a later year."),
          no_stay: amounts.describe("Less stays cancelled with a refund, and payments that bought nothing."),
          owner_totals: amounts.describe("What the export of the owners' totals comes to."),
        }),
      )
      .describe("Why the owners' totals differ from the months: they count a stay when it ends."),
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
        owed_to_guests: toDecimal(figures.owedToDrivers),
      })),
      years: (await compareOwnerTotals(context, { actor: context.actor })).map((each) => ({
        year: each.year,
        booked: amountsOf(each.booked),
        paid_earlier: amountsOf(each.paidEarlier),
        ends_later: amountsOf(each.endsLater),
        no_stay: amountsOf(each.noStay),
        owner_totals: amountsOf(each.ownerTotals),
      })),
      exports_url: consoleUrl(context, "/staff/exports"),
    };
  },
});
