import { eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { users } from "@/lib/auth/tables";
import { bookings } from "@/lib/bookings/tables";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput } from "@/lib/core/input";
import { yearInput } from "@/lib/payouts/earnings/booking-figures";
import { readQuarters } from "@/lib/payouts/earnings/yearly-statement";
import { payoutAccounts } from "@/lib/payouts/tables";
import { inBatches } from "@/lib/platform/in-batches";
import { writeTable } from "@/lib/platform/spreadsheet/write-table";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";
import { eachLine, ledgerColumns, takeSnapshot } from "./periods/read-books";

const exportInput = z.object({ dialect: optional(z.enum(["plain", "belgian"])) });
const ledgerInput = exportInput.extend({ from: z.iso.date(), to: z.iso.date() });
const totalsInput = exportInput.extend({ year: yearInput });

export function parseLedgerInput(input: object) {
  const parsed = parseInput(ledgerInput, input);
  if (parsed.to < parsed.from) throw new AppError("invalid_input", "period_order", { field: "to" });
  return parsed;
}

export const parseTotalsInput = (input: object) => parseInput(totalsInput, input);

export interface CsvFile {
  filename: string;
  lines: AsyncGenerator<string>;
}

/** Every ledger line of a period, both days included. */
export async function exportLedger(
  context: StaffContext,
  input: StaffInput<"from" | "to" | "dialect">,
): Promise<CsvFile> {
  requireStaff(input.actor, "finance");
  const { from, to, dialect } = parseLedgerInput(input);
  await recordAudit(context, input.actor, {
    action: "export_ledger",
    area: "finance",
    subjects: [`${from}/${to}`],
  });
  const period = await takeSnapshot(context.db, { from, to });
  return {
    filename: `oprit-ledger-${from}-${to}.csv`,
    lines: writeTable(ledgerColumns, eachLine(context.db, period), dialect),
  };
}

const totalsColumns = [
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

/** The figures behind the DAC7 report, to the cent and without anyone's tax details. */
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
  const lines = writeTable(totalsColumns, eachTotal(context, year), dialect);
  return { filename: `oprit-owners-${year}.csv`, lines };
}

async function* eachTotal(context: StaffContext, year: number) {
  const { db } = context;
  const ids = db.selectDistinct({ key: bookings.ownerId }).from(bookings).orderBy(bookings.ownerId);
  yield* inBatches(db, ids, (some: string[]) => readTotals(context, year, some));
}

async function readTotals(context: StaffContext, year: number, ownerIds: string[]) {
  const totals = await readQuarters(context, year, ownerIds);
  const owners = await context.db
    .select({ id: users.id, email: users.email, account: payoutAccounts.stripeAccountId })
    .from(users)
    .leftJoin(payoutAccounts, eq(payoutAccounts.ownerId, users.id))
    .where(inArray(users.id, ownerIds));
  const ownerOf = new Map(owners.map((owner) => [owner.id, owner]));
  return totals.map(({ ownerId, place, ...row }) => ({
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
    days_let: row.days.length,
    charged: { cents: row.charged },
    refunded: { cents: row.refunded },
    commission: { cents: row.commission },
    share: { cents: row.share },
    paid_out: { cents: row.paidOut },
  }));
}
