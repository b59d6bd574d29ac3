import { sql } from "drizzle-orm";
import type { Platform } from "./context";

const longestJobMinutes = 10;

/** Frees the jobs of an instance that was killed. The queue itself would wait four hours. */
export async function releaseAbandonedJobs({ db, clock }: Pick<Platform, "db" | "clock">): Promise<void> {
  const lockedBefore = new Date(clock.now().getTime() - longestJobMinutes * 60_000);
  await db.execute(sql`
    select graphile_worker.force_unlock_workers(
      array(select distinct locked_by from graphile_worker.jobs where locked_at < ${lockedBefore}))`);
}
