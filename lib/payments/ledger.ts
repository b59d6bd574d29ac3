import { and, eq, ne, notInArray, sql } from "drizzle-orm";
import { z } from "zod";
import type { Day } from "@/lib/core/brussels-time";
import type { Company } from "@/lib/core/company";
import type { Cents } from "@/lib/core/money";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { currentLedgerSums } from "./summaries/ledger-sums";
import { sumOf } from "./summaries/summary";
import { ledgerSums } from "./summaries/tables";
import type { Account, Amounts, EntryKind, OrderRow } from "./tables";
import { balanceKinds, ledgerEntries, ledgerLines } from "./tables";

/** All that the books know of a booking. */
export interface BookingRef {
  id: string;
  ownerId: string;
  company: Company | null;
}

/** Each month of a monthly stay has its own books, and is named by its last day. Any other stay has `null`. */
export const monthOfSale = ({ stay }: Pick<OrderRow, "stay">): Day | null => (stay.monthly ? stay.to : null);

export interface Entry {
  kind: EntryKind;
  /** What the entry is about, such as a payment's id. Each kind is posted once for it. */
  subject: string;
  bookingId: string | null;
  ownerId: string | null;
  paymentId?: string;
  /** When it counts, if not now. One that comes too late for a closed period counts now after all. */
  at?: Date;
  /** Set wherever the entry moves the owner's share or the commission. */
  month?: Day | null;
  /** The database refuses to commit unless they cancel out. */
  amounts: Amounts;
}

/** Pass the transaction that makes the change which the entry records. */
export async function postEntry(
  { db, clock }: Store,
  { kind, subject, bookingId, ownerId, paymentId, at, month, amounts }: Entry,
): Promise<void> {
  const lines = (Object.entries(amounts) as [Account, Cents][]).filter(([, amount]) => amount !== 0);
  if (lines.length === 0) return;
  const now = clock.now();
  const dated = at ? sql`case when is_closed(${at}) then ${now}::timestamptz else ${at} end` : now;
  const [entry] = await db
    .insert(ledgerEntries)
    .values({ key: `${kind}:${subject}`, kind, paymentId, at: dated })
    .onConflictDoNothing()
    .returning({ id: ledgerEntries.id });
  if (!entry) return;
  await db
    .insert(ledgerLines)
    .values(
      lines.map(([account, amount]) => ({ entryId: entry.id, account, amount, bookingId, ownerId, month })),
    );
}

export const invoiceJob = defineJob("invoice-booking", z.object({ bookingId: z.uuid() }));

/** The accounts that together hold what a driver has paid for an order. */
export const priceAccounts: Account[] = ["owed_to_owners", "commission", "goodwill"];

/** Posts an entry that moves those. Where the driver gets invoices, a document follows. */
export async function postToOrder(
  store: Store,
  { id: bookingId, ownerId, company }: BookingRef,
  { id: paymentId, order }: { id: string; order: OrderRow },
  entry: Pick<Entry, "kind" | "subject" | "amounts">,
): Promise<void> {
  await postEntry(store, { ...entry, bookingId, ownerId, paymentId, month: monthOfSale(order) });
  // An erased driver's booking names no company, but its invoices still get their credit notes.
  if (order.seller && (company || entry.kind !== "charge"))
    await enqueue(store.db, invoiceJob, { bookingId });
}

/** Selects the entries that a booking made itself, and so leaves out Stripe's fees. */
export const isOwnEntry = notInArray(ledgerEntries.kind, [...balanceKinds]);

const creditAccounts: Account[] = ["owed_to_owners", "owed_to_guests", "commission", "vat_due", "under_way"];

interface Scope {
  bookingId?: string;
  ownerId?: string;
  /** Only this month of the booking. */
  month?: Day | null;
  /** `owed_to_owners` is then what was earned, whether or not it has been paid out. */
  beforeTransfers?: boolean;
}

/** Each account as one would say it: money held, owed, earned or spent is positive. */
export async function readBalances(db: Database, scope: Scope = {}): Promise<Record<Account, Cents>> {
  const rows = await (scope.bookingId === undefined ? readSums(db, scope) : readLines(db, scope));
  const balances: Record<Account, Cents> = {
    stripe: 0,
    owed_to_owners: 0,
    owed_to_guests: 0,
    commission: 0,
    goodwill: 0,
    disputed: 0,
    vat_in_commission: 0,
    vat_due: 0,
    stripe_fees: 0,
    bank: 0,
    unexplained: 0,
    under_way: 0,
  };
  for (const { account, debit } of rows)
    balances[account] += creditAccounts.includes(account) ? -debit : debit;
  return balances;
}

function readSums(db: Database, { ownerId, beforeTransfers }: Scope) {
  return db
    .select({ account: sql<Account>`${ledgerSums.account}`, debit: sumOf(ledgerSums.amount) })
    .from(currentLedgerSums(ownerId === undefined ? undefined : [ownerId]))
    .where(beforeTransfers ? ne(ledgerSums.kind, "transfer") : undefined)
    .groupBy(ledgerSums.account);
}

function readLines(db: Database, { bookingId = "", ownerId, month, beforeTransfers }: Scope) {
  return db
    .select({ account: ledgerLines.account, debit: sumOf(ledgerLines.amount) })
    .from(ledgerLines)
    .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
    .where(
      and(
        eq(ledgerLines.bookingId, bookingId),
        ownerId === undefined ? undefined : eq(ledgerLines.ownerId, ownerId),
        month ? eq(ledgerLines.month, month) : undefined,
        beforeTransfers ? ne(ledgerEntries.kind, "transfer") : undefined,
      ),
    )
    .groupBy(ledgerLines.account);
}
