import { lte, sql } from "drizzle-orm";
import { requireStaff } from "@/lib/core/actor";
import { today } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { currentSums, hasParts, sumOf } from "@/lib/payments/summaries/summary";
import { earningSums, quarterSums } from "@/lib/payments/summaries/tables";
import { earningSummary } from "@/lib/payouts/earnings/booking-figures";
import { isOfYear, quarterSummary } from "@/lib/payouts/earnings/yearly-statement";
import type { StaffContext, StaffInput } from "../context";

export type ComparedAmounts = Record<"charged" | "share" | "commission", Cents>;

/** The first four amounts add up to `ownerTotals`. */
export interface Comparison {
  year: number;
  booked: ComparedAmounts;
  paidEarlier: ComparedAmounts;
  endsLater: ComparedAmounts;
  noStay: ComparedAmounts;
  ownerTotals: ComparedAmounts;
}

const each = (amountOf: (name: keyof ComparedAmounts) => Cents): ComparedAmounts => ({
  charged: amountOf("charged"),
  share: amountOf("share"),
  commission: amountOf("commission"),
});

const sumsOf = ({ charged, share, commission }: typeof earningSums | typeof quarterSums) => ({
  charged: sumOf(charged),
  share: sumOf(share),
  commission: sumOf(commission),
});

const total = (rows: ComparedAmounts[]) => each((name) => rows.reduce((sum, row) => sum + row[name], 0));

/**
 * The figures count money when it is booked, and the owners' totals when the stay or month ends. This leads from
 * the one to the other, for this year and the last, as far as they have any money.
 */
export async function compareOwnerTotals(
  context: StaffContext,
  { actor }: StaffInput,
): Promise<Comparison[]> {
  requireStaff(actor, "finance");
  const now = context.clock.now();
  const { db } = context;
  const rows = await db
    .select({
      bookedIn: sql<number>`${earningSums.bookedIn}`,
      countsIn: sql<
        number | null
      >`case when ${lte(earningSums.countsAt, now)} then extract(year from ${earningSums.period})::integer end`,
      received: sumOf(earningSums.received),
      ...sumsOf(earningSums),
    })
    .from(currentSums(db, earningSummary, undefined, now))
    .groupBy(sql`1, 2`)
    .having(hasParts);

  const thisYear = Number(today(now).slice(0, 4));
  const comparisons: Comparison[] = [];
  for (const year of [thisYear, thisYear - 1]) {
    if (!rows.some(({ bookedIn, countsIn }) => bookedIn === year || countsIn === year)) continue;
    const own = rows.filter(({ bookedIn }) => bookedIn === year);
    const booked = total(own.map((row) => ({ ...row, charged: row.received })));
    const paidEarlier = total(
      rows.filter(({ bookedIn, countsIn }) => bookedIn !== year && countsIn === year),
    );
    const later = total(own.filter(({ countsIn }) => countsIn !== year));
    const ownerTotals = total(
      await db
        .select(sumsOf(quarterSums))
        .from(currentSums(db, quarterSummary, undefined, now))
        .where(isOfYear(year, now)),
    );
    comparisons.push({
      year,
      booked,
      paidEarlier,
      endsLater: each((name) => 0 - later[name]),
      // The totals leave out what bought nothing, and stays that were cancelled with a refund.
      noStay: each((name) => ownerTotals[name] - booked[name] - paidEarlier[name] + later[name]),
      ownerTotals,
    });
  }
  return comparisons;
}
