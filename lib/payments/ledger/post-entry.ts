import type { Cents } from "@/lib/core/money";
import type { Platform } from "@/lib/platform/context";
import { type Account, type EntryKind, ledgerEntries, ledgerLines } from "./tables";

/** Debits are positive and credits negative. */
export type Amounts = Partial<Record<Account, Cents>>;

export const reversed = (amounts: Amounts): Amounts =>
  Object.fromEntries(Object.entries(amounts).map(([account, amount]) => [account, -amount]));

export interface Entry {
  kind: EntryKind;
  /** What the entry is about, such as a payment's id. Each kind is posted once for it. */
  subject: string;
  bookingId: string | null;
  ownerId: string;
  /** The database refuses to commit unless they cancel out. */
  amounts: Amounts;
}

/** Pass the transaction that makes the change which the entry records. */
export async function postEntry(
  { db, clock }: Pick<Platform, "db" | "clock">,
  { kind, subject, bookingId, ownerId, amounts }: Entry,
): Promise<void> {
  const lines = (Object.entries(amounts) as [Account, Cents][]).filter(([, amount]) => amount !== 0);
  if (lines.length === 0) return;
  const [entry] = await db
    .insert(ledgerEntries)
    .values({ key: `${kind}:${subject}`, kind, at: clock.now() })
    .onConflictDoNothing()
    .returning({ id: ledgerEntries.id });
  if (!entry) return;
  await db
    .insert(ledgerLines)
    .values(lines.map(([account, amount]) => ({ entryId: entry.id, account, amount, bookingId, ownerId })));
}
