import { sql } from "drizzle-orm";
import type { Platform } from "./context";
import type { Database } from "./database";

const longestJobMinutes = 10;

/** Frees the jobs of an instance that was killed. The queue itself would wait four hours. */
export async function releaseAbandonedJobs({ db, clock }: Pick<Platform, "db" | "clock">): Promise<void> {
  const lockedBefore = new Date(clock.now().getTime() - longestJobMinutes * 60_000);
  await db.execute(sql`
    select graphile_worker.force_unlock_workers(
      array(select distinct locked_by from graphile_worker.jobs where locked_at < ${lockedBefore}))`);
}

/** Frees the jobs of runners that are known to have ended. */
export async function releaseJobsOf(db: Database, runners: string[]): Promise<void> {
  await db.execute(sql`select graphile_worker.force_unlock_workers(${sql.param(runners)})`);
}
