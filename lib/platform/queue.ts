import { sql } from "drizzle-orm";
import type { z } from "zod";
import type { Platform } from "./context";
import type { Database } from "./database";

/** A kind of background work. Its name and payload are stored, so they outlive a release. */
export interface Job<Payload> {
  name: string;
  payload: z.ZodType<Payload>;
}

export function defineJob<Payload>(name: string, payload: z.ZodType<Payload>): Job<Payload> {
  return { name, payload };
}

interface QueueOptions {
  /** Replaces a waiting job with the same key. */
  key?: string;
}

/** Pauses grow to six hours, so this lasts eight months. The queue's own 25 tries would end after four days. */
const maxAttempts = 1000;

/**
 * Pass the transaction that causes the work, so that both commit or neither does. The job runs at
 * once and is retried until it succeeds. Work that is due later belongs in a sweep, which reads the clock.
 */
export async function enqueue<Payload>(
  db: Database,
  job: Job<Payload>,
  payload: Payload,
  { key }: QueueOptions = {},
): Promise<void> {
  await db.execute(
    sql`select from graphile_worker.add_job(${job.name}, ${JSON.stringify(payload)}::json,
      job_key => ${key ?? null}, max_attempts => ${maxAttempts})`,
  );
}

/** The names of the last hundred jobs that wait for a worker. */
export async function listNewestDueJobs(db: Database): Promise<string[]> {
  const { rows } = await db.execute<{ name: string }>(sql`
    select task_identifier as name from graphile_worker.jobs
    where locked_at is null and run_at <= now() and attempts < max_attempts order by id desc limit 100`);
  return rows.map(({ name }) => name);
}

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
