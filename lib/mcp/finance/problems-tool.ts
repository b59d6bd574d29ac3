import { z } from "zod";
import { toDecimal } from "@/lib/core/money";
import { withoutPasses } from "@/lib/core/withhold";
import { listProblems } from "@/lib/staff/finance/list-problems";
import { defineStaffTool } from "../staff/staff-tool";
import { euros, moment, quoting, untrusted } from "../staff/wire";

const quote = quoting(withoutPasses);
const failure = untrusted.nullable();

const problem = z.object({
  reference: z.string().nullable().describe("The booking."),
  amount: euros,
  since: moment,
});

const problemOf = ({ reference, amount, at }: { reference: string | null; amount: number; at: Date }) => ({
  reference,
  amount: toDecimal(amount),
  since: at.toISOString(),
});

export const addListProblems = defineStaffTool({
  name: "list_problems",
  title: "List what needs resolving",
  description:
    "What stands between now and closed books: failed refunds, transfers and jobs, differences with Stripe, alerts and disputes, at most 100 of each. Each has the id that its draft_ tool takes. Disputes are answered in Stripe's dashboard.",
  input: z.object({}),
  output: z.object({
    failed_refunds: z.array(problem.extend({ refund_id: z.string(), failure })),
    failed_transfers: z.array(problem.extend({ payment_id: z.string(), failure })),
    failed_jobs: z.array(
      z.object({
        job_id: z.string(),
        task: z.string(),
        attempts: z.number(),
        next_try_at: moment.nullable().describe("Null once the queue has given up."),
        failure,
      }),
    ),
    differences: z.array(
      problem.extend({
        stripe_id: z.string(),
        kind: z.string(),
        amount: euros.describe("In our books."),
        amount_at_stripe: euros,
      }),
    ),
    alerts: z.array(
      problem.extend({ alert_id: z.string(), kind: z.string(), stripe_id: z.string().nullable() }),
    ),
    disputes: z.array(
      problem.extend({
        stripe_id: z.string(),
        reason: z.string().nullable(),
        status: z.string(),
        taken: euros.describe("What the bank holds or has kept. Less than `amount` if it was partly won."),
      }),
    ),
  }),
  async run(context) {
    const { refunds, transfers, jobs, differences, alerts, disputes } = await listProblems(context, {
      actor: context.actor,
    });
    const failureOf = (failed: { failure: string | null }) => quote("other_system", failed.failure);
    return {
      failed_refunds: refunds.map((each) => ({
        ...problemOf(each),
        refund_id: each.id,
        failure: failureOf(each),
      })),
      failed_transfers: transfers.map((each) => ({
        ...problemOf(each),
        payment_id: each.paymentId,
        failure: failureOf(each),
      })),
      failed_jobs: jobs.map((job) => ({
        ...job,
        job_id: job.id,
        next_try_at: job.nextTryAt?.toISOString() ?? null,
        failure: failureOf(job),
      })),
      differences: differences.map((each) => ({
        ...problemOf({ ...each, amount: each.ours }),
        stripe_id: each.stripeId,
        kind: each.kind,
        amount_at_stripe: toDecimal(each.theirs),
      })),
      alerts: alerts.map(({ id, kind, details: { amount, stripe_id }, ...each }) => ({
        ...problemOf({ ...each, amount: Number(amount) }),
        alert_id: id,
        kind,
        stripe_id: stripe_id ? String(stripe_id) : null,
      })),
      disputes: disputes.map((each) => ({
        ...each,
        ...problemOf(each),
        stripe_id: each.stripeId,
        taken: toDecimal(each.taken),
      })),
    };
  },
});
