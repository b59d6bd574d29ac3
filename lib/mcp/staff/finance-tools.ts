import { z } from "zod";
import { withoutPasses } from "@/lib/core/withhold";
import { type ComparedAmounts, compareOwnerTotals } from "@/lib/staff/finance/compare-owner-totals";
import { listProblems } from "@/lib/staff/finance/list-problems";
import { listLosingPayments } from "@/lib/staff/finance/margin";
import { readFigures } from "@/lib/staff/finance/read-figures";
import { consoleUrl, defineStaffTool, euros, moment, quoting, untrusted } from "./staff-tool";

const amounts = z.object({ charged: euros(), owners_share: euros(), commission: euros() });

const amountsOf = (amounts: ComparedAmounts) => ({ ...amounts, owners_share: amounts.share });

export const addGetFigures = defineStaffTool({
  name: "get_figures",
  title: "Read revenue, margin and money owed",
  description:
    "The ledger's balances now, and the last twelve months, oldest first and ending with the running one. An amount counts in the Brussels month in which it was booked. revenue = charged - refunded = owners_share + commission - goodwill. margin = commission - vat - goodwill - fees. For single entries, or each owner's yearly totals for DAC7, send the user to `exports_url`.",
  input: z.object({}),
  output: z.object({
    balances: z
      .record(z.string(), euros())
      .describe(
        "By ledger account. `bank` is what was paid out to the platform, `under_way` debits that a bank has yet to answer, and `unexplained` what left Stripe for no known reason, less what came.",
      ),
    stripe_balance: z
      .object({
        compared_at: moment(),
        last_agreed_at: moment().nullable(),
        at_stripe: euros("Available plus pending."),
        in_ledger: euros(),
        difference: euros("at_stripe - in_ledger."),
        unlisted: euros(
          "The part for which Stripe lists no transaction. The rest has reached one side before the other.",
        ),
      })
      .nullable()
      .describe("The last comparison with Stripe's balance. Null before the first."),
    months: z.array(
      z.object({
        month: z.string().describe("YYYY-MM"),
        charged: euros(),
        refunded: euros("Promised back to guests, or taken back by their banks."),
        revenue: euros(),
        owners_share: euros(),
        commission: euros(),
        goodwill: euros("Refunds that Oprit bears alone."),
        vat: euros("In the commission."),
        fees: euros("Stripe's."),
        margin: euros(),
        paid_out: euros(),
        owed_to_owners: euros("At the month's end."),
        owed_to_guests: euros("At the month's end."),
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
      .describe(
        "Why the owners' totals differ from the months: they count a stay, or a month of a monthly one, when it ends.",
      ),
    exports_url: z.string(),
  }),
  async run(context) {
    const { balances, stripe, months } = await readFigures(context, { actor: context.actor });
    return {
      balances,
      stripe_balance: stripe && {
        ...stripe,
        compared_at: stripe.comparedAt,
        last_agreed_at: stripe.agreedAt,
        at_stripe: stripe.theirs,
        in_ledger: stripe.ours,
      },
      months: months.map((figures) => ({
        ...figures,
        owners_share: figures.ownersShare,
        paid_out: figures.paidOut,
        owed_to_owners: figures.owedToOwners,
        owed_to_guests: figures.owedToDrivers,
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

export const addListLosingPayments = defineStaffTool({
  name: "list_losing_payments",
  title: "List the payments that lose money",
  description:
    "The payments whose commission, less its VAT, does not cover Stripe's fees and the refunds that Oprit bore. Newest first, ten a page.",
  input: z.object({ page: z.int().min(1).optional().describe("From 1.") }),
  output: z.object({
    count: z.number(),
    lost: euros("By all of them together."),
    page: z.number(),
    pages: z.number(),
    payments: z.array(
      z.object({
        reference: z.string().describe("The booking."),
        at: moment(),
        paid: euros("Nothing for a debit that failed."),
        commission: euros("After refunds."),
        vat: euros(),
        goodwill: euros(),
        fees: euros(),
        margin: euros(),
      }),
    ),
  }),
  run: (context, { page }) => listLosingPayments(context, { actor: context.actor, page }),
});

const failure = untrusted.nullable();

const withQuotedFailure = <Failed extends { failure: string | null }>(failed: Failed) => ({
  ...failed,
  failure: quoting(withoutPasses)("other_system", failed.failure),
});

const problem = z.object({
  reference: z.string().nullable().describe("The booking."),
  amount: euros(),
  since: moment(),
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
        next_try_at: moment().nullable().describe("Null once the queue has given up."),
        failure,
      }),
    ),
    differences: z.array(
      problem.extend({
        stripe_id: z.string(),
        kind: z.string(),
        amount: euros("In our books."),
        amount_at_stripe: euros(),
      }),
    ),
    alerts: z.array(
      problem.extend({
        alert_id: z.string(),
        kind: z
          .string()
          .describe(
            "`month_unpaid`: a monthly stay ended, and its guest owes `amount` for days that she had.",
          ),
        stripe_id: z.string().nullable(),
      }),
    ),
    disputes: z.array(
      problem.extend({
        stripe_id: z.string(),
        reason: z.string().nullable(),
        status: z.string(),
        taken: euros("What the bank holds or has kept. Less than `amount` if it was partly won."),
      }),
    ),
  }),
  async run(context) {
    const { refunds, transfers, jobs, differences, alerts, disputes } = await listProblems(context, {
      actor: context.actor,
    });
    return {
      failed_refunds: refunds.map((each) => ({
        ...withQuotedFailure(each),
        refund_id: each.id,
        since: each.at,
      })),
      failed_transfers: transfers.map((each) => ({
        ...withQuotedFailure(each),
        payment_id: each.paymentId,
        since: each.at,
      })),
      failed_jobs: jobs.map((job) => ({
        ...withQuotedFailure(job),
        job_id: job.id,
        next_try_at: job.nextTryAt,
      })),
      differences: differences.map((each) => ({
        ...each,
        since: each.at,
        stripe_id: each.stripeId,
        amount: each.ours,
        amount_at_stripe: each.theirs,
      })),
      alerts: alerts.map(({ details: { amount, stripe_id }, ...each }) => ({
        ...each,
        since: each.at,
        alert_id: each.id,
        amount: Number(amount),
        stripe_id: stripe_id ? String(stripe_id) : null,
      })),
      disputes: disputes.map((each) => ({ ...each, since: each.at, stripe_id: each.stripeId })),
    };
  },
});
