import { z } from "zod";
import { describeMethod } from "@/lib/bookings/monthly/describe-method";
import type { PlanFile } from "@/lib/staff/support/plan-file";
import { euros, moment } from "./staff-tool";

const month = z.object({ from: z.string(), to: z.string(), amount: euros() });

export const planSchema = z.object({
  price: euros("What a month costs."),
  renews: z.boolean(),
  last_day: z.string().nullable(),
  months: z.array(
    month.extend({
      state: z
        .string()
        .describe("`paid`, `refunded`, `announced`, `processing` (a debit under way) or `unpaid`."),
      credited: euros("Given back for closed or unused days."),
      refundable: euros(),
    }),
  ),
  next: month.extend({ collect_on: z.string() }).nullable().describe("The first month not asked for yet."),
  unpaid: month
    .extend({ pay_by: z.string() })
    .nullable()
    .describe("Unless she pays it on her pass, the stay ends."),
  method: z
    .string()
    .nullable()
    .describe("What is charged. Without one, she is mailed a link for each month."),
  price_change: z.object({ price: euros(), from: z.string(), is_agreed: z.boolean() }).nullable(),
  ended: z
    .object({ by: z.string(), at: moment() })
    .nullable()
    .describe(
      "`by` is `guest`, `owner`, `staff`, `unpaid`, `dispute`, `no_space`, or `price` if she did not agree.",
    ),
  owed: euros("For days that she had and did not pay."),
});

export function planOf(plan: PlanFile): z.input<typeof planSchema> {
  const { next, unpaid, method, priceChange } = plan;
  return {
    ...plan,
    last_day: plan.lastDay,
    next: next && { ...next, collect_on: next.collectOn },
    unpaid: unpaid && { ...unpaid, pay_by: unpaid.payBy },
    method: method && describeMethod(method, "en"),
    price_change: priceChange && { ...priceChange, is_agreed: priceChange.isAgreed },
    ended: plan.ending,
  };
}
