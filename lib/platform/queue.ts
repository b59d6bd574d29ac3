import { sql } from "drizzle-orm";
import type { z } from "zod";
import type { Database } from "./database";

/** A kind of background work. Its name and payload are stored, so they outlive a release. */
export interface Job<Payload> {
  name: string;
  payload: z.ZodType<Payload>;
}

export function defineJob<Payload>(name: string, payload: z.ZodType<Payload>): Job<Payload> {
  return { name, payload };
}

export interface QueueOptions {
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
