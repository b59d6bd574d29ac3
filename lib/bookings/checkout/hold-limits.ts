import { and, eq, type SQL, sql } from "drizzle-orm";
import { Refusal } from "@/lib/core/refusal";
import type { Database } from "@/lib/platform/database";
import { bookings, type PaymentRow, payments } from "../tables";

export const holdCaps = { email: 3, address: 10 };

/**
 * Makes transactions that name the same value take turns, on whichever instance they run. Callers
 * keep to one order: request key, browser, e-mail, address. The lock ends with the transaction, which
 * makes it safe on the embedded database too.
 */
export async function takeTurn(tx: Database, name: string, value: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${name}), hashtext(${value}))`);
}

/** Call it in the transaction that adds the hold. */
export async function requireRoomForHold(
  tx: Database,
  { email, addressKey }: { email: string; addressKey: string | null },
  holdMinutes: number,
): Promise<void> {
  const holders = [
    ["email", bookings.email, email],
    ["address", bookings.addressKey, addressKey],
  ] as const;
  for (const [kind, column, value] of holders) {
    if (!value) continue;
    await takeTurn(tx, kind, value);
    if ((await tx.$count(bookings, held(eq(column, value)))) < holdCaps[kind]) continue;
    const minutes = Math.ceil(holdMinutes);
    throw new Refusal("rate_limited", "holds", { params: { minutes }, retryAfterSeconds: minutes * 60 });
  }
}

export async function findBrowserHolds(db: Database, browserKey: string): Promise<PaymentRow[]> {
  const rows = await db
    .select({ payment: payments })
    .from(bookings)
    .innerJoin(payments, eq(payments.bookingId, bookings.id))
    .where(held(eq(bookings.browserKey, browserKey)));
  return rows.map(({ payment }) => payment);
}

const held = (which: SQL) => and(eq(bookings.status, "held"), which);
