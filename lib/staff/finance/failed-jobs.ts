import { and, eq, gt, isNotNull, isNull, sql } from "drizzle-orm";
import { integer, pgSchema, text } from "drizzle-orm/pg-core";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { instant } from "@/lib/platform/columns";
import { defineAction } from "../define-action";
import { jobSubject } from "../wording";

/** The queue's own public view, which shows no payload. */
export const jobs = pgSchema("graphile_worker")
  .view("jobs", {
    id: text().notNull(),
    task: text("task_identifier").notNull(),
    attempts: integer().notNull(),
    maxAttempts: integer("max_attempts").notNull(),
    lastError: text("last_error"),
    runAt: instant().notNull(),
    lockedAt: instant(),
  })
  .existing();

export const hasFailed = and(isNotNull(jobs.lastError), gt(jobs.attempts, 0), isNull(jobs.lockedAt));

export const retryFailedJob = defineAction({
  name: "retry_job",
  role: "finance",
  input: z.object({ job_id: z.string().regex(/^\d{1,18}$/) }),
  lock: ({ db }, { job_id }) =>
    db.execute(sql`select from graphile_worker._private_jobs where id = ${job_id} for update`),
  async plan({ db }, { job_id }) {
    const [job] = await db
      .select({ task: jobs.task })
      .from(jobs)
      .where(and(eq(jobs.id, job_id), hasFailed));
    if (!job) throw new AppError("not_found", "problem");
    return {
      subjects: [jobSubject(job.task, job_id)],
      effects: [{ kind: "job_retried", values: { task: job.task } }],
      // The queue runs on the database's time, not on the app's clock.
      apply: () =>
        db.execute(
          sql`select from graphile_worker.reschedule_jobs(array[${job_id}::bigint], run_at => now(), attempts => 0)`,
        ),
    };
  },
});
