import type { Freeze } from "@/lib/bookings/is-share-frozen";
import { listGivenUp } from "@/lib/bookings/money/read-money";
import type { Cents } from "@/lib/core/money";
import type { Store } from "@/lib/platform/context";
import { readPosition } from "../read-position";
import { releaseOf, schedulePayouts } from "../schedule";

/** When a share that is still owed will leave, or why it waits. */
export type Outlook =
  | { state: "scheduled"; at: Date; belowMinimum: boolean }
  | { state: Freeze | "no_account" | "delayed" | "offset" };

export interface Forecast {
  outlooks: Map<string, Outlook>;
  /** Bookings whose share is still in the ledger, and will never be hers. */
  givenUp: string[];
  next: { at: Date; amount: Cents } | null;
  debt: Cents;
}

/** What the sweep will do if nothing changes. */
export async function forecastPayouts(store: Store, ownerId: string, isReady: boolean): Promise<Forecast> {
  const { shares, debt } = await readPosition(store, ownerId);
  const free = shares.filter(({ hold }) => !hold);
  const payouts = schedulePayouts(free, debt, store.clock.now());

  const outlooks = new Map<string, Outlook>();
  for (const { bookingId, hold } of shares)
    outlooks.set(bookingId, { state: hold === "failed" ? "delayed" : (hold ?? "offset") });
  for (const { at, shares: paid } of payouts) {
    for (const { bookingId, endsAt, overdue } of paid) {
      const belowMinimum = at > releaseOf(endsAt) && at > store.clock.now();
      if (!isReady) outlooks.set(bookingId, { state: "no_account" });
      else outlooks.set(bookingId, overdue ? { state: "delayed" } : { state: "scheduled", at, belowMinimum });
    }
  }
  const [first] = isReady ? payouts : [];
  const next = first && {
    at: first.at,
    amount: first.shares.reduce((sum, { amount }) => sum + amount, -debt),
  };
  return { outlooks, givenUp: await listGivenUp(store.db, ownerId), next: next ?? null, debt };
}
