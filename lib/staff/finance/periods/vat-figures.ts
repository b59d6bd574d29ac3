import { between, eq, min, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { requireStaff } from "@/lib/core/actor";
import { type Days, monthOrQuarterInput, quarterOf } from "@/lib/core/book-periods";
import { addDays, type Day, today } from "@/lib/core/brussels-time";
import { optional, parseInput } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import { findFirstOpenMonth } from "@/lib/invoices/invoice-commission";
import { type DocumentKind, documents } from "@/lib/invoices/tables";
import { currentLedgerSums } from "@/lib/payments/summaries/ledger-sums";
import { ledgerSums } from "@/lib/payments/summaries/tables";
import { type Account, ledgerEntries } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import type { StaffContext, StaffInput } from "../../context";
import { commissionDocumentsIn, findLastClosedDay } from "./read-books";

export const vatInput = z.object({ period: optional(monthOrQuarterInput) });

export type VatReport = Awaited<ReturnType<typeof readVatReport>>;

/** The operator's VAT on her commission in a month or quarter, by default the running quarter. */
export async function readVatReport({ db, clock }: StaffContext, input: StaffInput<"period">) {
  requireStaff(input.actor, "finance");
  const { period = monthOrQuarterInput.parse(quarterOf(today(clock.now()))) } = parseInput(vatInput, input);
  return db.transaction(
    async (tx) => ({ period, ...(await sumVat(tx, period)), progress: await readProgress(tx) }),
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}

/** For whole months. */
export async function sumVat(db: Database, period: Days) {
  const { grids, invoiced } = await sumGrids(db, commissionDocumentsIn(period));
  const debit = (which: SQL) =>
    sql`coalesce(sum(${ledgerSums.amount}) filter (where ${which}), 0)`.mapWith(Number);
  const on = (account: Account) => debit(eq(ledgerSums.account, account));
  const [moved = { commission: 0, taxed: 0, vat: 0, fees: 0 }] = await db
    .select({
      commission: on("commission"),
      taxed: debit(eq(ledgerSums.isTaxed, true)),
      vat: on("vat_due"),
      fees: on("stripe_fees"),
    })
    .from(currentLedgerSums())
    .where(between(ledgerSums.period, period.from, period.to));
  return {
    grids,
    /** Before the VAT on the operator's own costs, which Oprit does not know. */
    due: grids["54"] - grids["64"],
    dueInLedger: 0 - moved.vat,
    /** With its VAT, which is in no grid yet. */
    notInvoiced: 0 - moved.taxed - invoiced,
    outsideVat: moved.taxed - moved.commission,
    stripeFees: moved.fees,
  };
}

/** The Belgian return's boxes: base and VAT of invoices at 21%, then base and VAT of credit notes. */
export const gridNames = ["03", "54", "49", "64"] as const;
type Grids = Record<(typeof gridNames)[number], Cents>;

export async function sumGrids(
  db: Database,
  which: SQL | undefined,
): Promise<{ grids: Grids; invoiced: Cents }> {
  const rows = await db
    .select({
      kind: documents.kind,
      base: sql`sum(${documents.total} - ${documents.vat})`.mapWith(Number),
      vat: sql`sum(${documents.vat})`.mapWith(Number),
    })
    .from(documents)
    .where(which)
    .groupBy(documents.kind);
  const of = (kind: DocumentKind) => rows.find((row) => row.kind === kind) ?? { base: 0, vat: 0 };
  const [sold, credited] = [of("invoice"), of("credit_note")];
  return {
    grids: { "03": sold.base, "54": sold.vat, "49": credited.base, "64": credited.vat },
    invoiced: sold.base + sold.vat - credited.base - credited.vat,
  };
}

export interface Progress {
  lastClosed?: Day;
  /** Where closing goes on. Nothing while the ledger is empty. */
  firstOpen?: Day;
  /** The first day of the first month whose commission is still to be invoiced. */
  firstUninvoiced?: Day;
}

export async function readProgress(db: Database): Promise<Progress> {
  const lastClosed = await findLastClosedDay(db);
  const [first] = await db.select({ at: min(ledgerEntries.at) }).from(ledgerEntries);
  const start = first?.at ? `${today(first.at).slice(0, 7)}-01` : undefined;
  return {
    lastClosed,
    firstOpen: lastClosed ? addDays(lastClosed, 1) : start,
    firstUninvoiced: await findFirstOpenMonth(db),
  };
}
