import { z } from "zod";
import { periodsPath } from "@/lib/core/links";
import { readVatReport } from "@/lib/staff/finance/periods/vat-figures";
import { consoleUrl, defineStaffTool, euros } from "./staff-tool";

export const addGetVat = defineStaffTool({
  name: "get_vat",
  title: "Read a period's VAT figures",
  description:
    "The operator's VAT on its commission in a quarter or month, by grid of the Belgian return. It is not a whole return: Oprit knows none of the operator's other sales or costs. Invoices for parking belong in the owners' returns. To close or export a period, send the user to `periods_url`.",
  input: z.object({
    period: z.string().optional().describe('"2027-Q2" or "2027-04". By default the running quarter.'),
  }),
  output: z.object({
    period: z.string(),
    closed: z.boolean().describe("The figures of a closed period never change."),
    grid_03: euros("Base of invoices, at 21%."),
    grid_54: euros("VAT on invoices."),
    grid_49: euros("Base of credit notes."),
    grid_64: euros("VAT on credit notes."),
    vat_due: euros("Grid 54 less grid 64."),
    vat_due_in_ledger: euros("Must equal `vat_due`."),
    commission_not_invoiced: euros("With its VAT, and in no grid yet. A month is invoiced once it is over."),
    commission_outside_vat: euros("On payments from before Oprit issued invoices. No VAT is booked on it."),
    stripe_fees: euros("In no grid: an accountant must say whether they are reverse-charged or exempt."),
    periods_url: z.string(),
  }),
  async run(context, { period: asked }) {
    const { period, grids, progress, ...sums } = await readVatReport(context, {
      actor: context.actor,
      period: asked,
    });
    return {
      period: period.name,
      closed: period.to <= (progress.lastClosed ?? ""),
      grid_03: grids["03"],
      grid_54: grids["54"],
      grid_49: grids["49"],
      grid_64: grids["64"],
      vat_due: sums.due,
      vat_due_in_ledger: sums.dueInLedger,
      commission_not_invoiced: sums.notInvoiced,
      commission_outside_vat: sums.outsideVat,
      stripe_fees: sums.stripeFees,
      periods_url: consoleUrl(context, `${periodsPath}?period=${period.name}`),
    };
  },
});
