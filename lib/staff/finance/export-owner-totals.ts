import { eq, sql } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { requireStaff } from "@/lib/bookings/staff";
import { readYearlyTotals } from "@/lib/payouts/earnings/read-yearly-totals";
import { payoutAccounts } from "@/lib/payouts/tables";
import { writeTable } from "@/lib/platform/spreadsheet/write-table";
import { recordAudit } from "../audit/record-audit";
import type { StaffContext, StaffInput } from "../context";
import { type CsvFile, parseTotalsInput } from "./export-input";

const columns = [
  "year",
  "quarter",
  "owner_id",
  "owner_email",
  "stripe_account",
  "spot_id",
  "spot",
  "street",
  "house_number",
  "postcode",
  "city",
  "bookings",
  "days_let",
  "charged",
  "refunded",
  "commission",
  "share",
  "paid_out",
] as const;

/** The figures that DAC7 reporting needs. An owner's identity is at Stripe, under `stripe_account`. */
export async function exportOwnerTotals(
  context: StaffContext,
  input: StaffInput<"year" | "dialect">,
): Promise<CsvFile> {
  const { actor } = input;
  requireStaff(actor, "finance");
  const { year, dialect } = parseTotalsInput(input);
  await recordAudit(context, actor, {
    action: "export_owner_totals",
    area: "finance",
    subjects: [String(year)],
  });
  const totals = await readYearlyTotals(context, { actor, year });
  const owners = await context.db
    .select({ id: users.id, email: users.email, account: payoutAccounts.stripeAccountId })
    .from(users)
    .leftJoin(payoutAccounts, eq(payoutAccounts.ownerId, users.id))
    .where(sql`${users.id} = any(${sql.param(totals.map(({ ownerId }) => ownerId))}::text[])`);
  const ownerOf = new Map(owners.map((owner) => [owner.id, owner]));
  const rows = totals.map(({ ownerId, place, ...row }) => ({
    year,
    quarter: row.quarter,
    owner_id: ownerId,
    owner_email: ownerOf.get(ownerId)?.email ?? null,
    stripe_account: ownerOf.get(ownerId)?.account ?? null,
    spot_id: row.spotId,
    spot: place.name,
    street: place.street,
    house_number: place.houseNumber,
    postcode: place.postcode,
    city: place.city,
    bookings: row.bookings,
    days_let: row.daysLet,
    charged: { cents: row.charged },
    refunded: { cents: row.refunded },
    commission: { cents: row.commission },
    share: { cents: row.share },
    paid_out: { cents: row.paidOut },
  }));
  return { filename: `oprit-owners-${year}.csv`, lines: writeTable(columns, rows, dialect) };
}
