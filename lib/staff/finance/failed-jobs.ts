import { and, gt, isNotNull, isNull } from "drizzle-orm";
import { integer, pgSchema, text } from "drizzle-orm/pg-core";
import { instant } from "@/lib/platform/columns";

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
