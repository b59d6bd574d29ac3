import { eq, sql } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { readBalances } from "@/lib/payments/ledger";
import type { Database } from "@/lib/platform/database";

/** What waits for a driver or a job right now, over all instances. */
export async function readBacklog(db: Database) {
  const holds = await db.$count(bookings, eq(bookings.status, "held"));
  // The queue goes by the database's clock. A job's time moves on with each failure, so those are counted apart.
  const { rows } = await db.execute<{ due: number; failing: number; oldest_seconds: number }>(sql`
    select count(*) filter (where run_at <= now() and attempts < max_attempts)::int as due,
      count(*) filter (where last_error is not null)::int as failing,
      coalesce(extract(epoch from now() - min(run_at) filter (where run_at <= now() and attempts < max_attempts)), 0)::float
        as oldest_seconds
    from graphile_worker.jobs`);
  const { due = 0, failing = 0, oldest_seconds = 0 } = rows[0] ?? {};
  return { holds, dueJobs: due, failingJobs: failing, oldestJobSeconds: oldest_seconds };
}

/** In cents. It adds up every owner's sums. */
export async function readMoneyOwed(db: Database) {
  const balances = await readBalances(db);
  return { owners: balances.owed_to_owners, drivers: balances.owed_to_guests };
}
