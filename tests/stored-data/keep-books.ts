import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { addDays, today } from "@/lib/core/brussels-time";
import { invoiceCommission } from "@/lib/invoices/invoice-commission";
import { setLandRegisterNumber } from "@/lib/owners/tax/land-register";
import { sweepBalance } from "@/lib/payments/balance/sweep-balance";
import { closePeriod } from "@/lib/staff/finance/periods/close-period";
import { readProgress } from "@/lib/staff/finance/periods/vat-figures";
import { exported, file } from "../dac7/support";
import { act } from "../staff/support";
import { paidBooking } from "../support/bookings";
import { company, operator, spotOf } from "../support/invoices";
import { runJobs } from "../support/jobs";

/** Only for the books, since the earlier releases were stored without an operator's name. */
export const withOperator = (context) => ({ ...context, settings: { ...context.settings, ...operator } });

/** A company's invoice and credit note, invoiced commission, a closed month and a filed DAC7 report. */
export async function keepBooks(context) {
  const spot = await spotOf(context, "vat");
  const { owner } = spot;
  await setLandRegisterNumber(context, {
    actor: owner,
    spot_id: spot.id,
    land_register_number: "44021A0123/00B000",
  });
  const from = addDays(today(context.clock.now()), 20);
  const { pass } = await paidBooking(context, { spot, from, company });
  await cancelBooking(context, { pass });
  await runJobs(context);
  await sweepBalance(context);

  await invoiceCommission(context);
  const month = (await readProgress(context.db)).firstOpen.slice(0, 7);
  await act(context, closePeriod, { period: month });
  // The month after the first payment is sure to hold stays that have ended.
  const year = Number(addDays(`${month}-01`, 45).slice(0, 4));
  const report = await exported(context, year);
  await file(context, report);
  return { pass, ownerId: owner.userId, month, year, messageId: report.id };
}
