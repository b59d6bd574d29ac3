import { and, count, isNull, lt } from "drizzle-orm";
import { minuteMs } from "@/lib/core/brussels-time";
import type { Database } from "@/lib/platform/database";
import { hasFailed, jobs } from "@/lib/staff/finance/failed-jobs";
import { type DoctorContext, type Finding, ok, warning } from "./finding";

const overdueMinutes = 5;

export async function checkJobs({ clock }: DoctorContext, db: Database): Promise<Finding[]> {
  const dueBefore = new Date(clock.now().getTime() - overdueMinutes * minuteMs);
  const isOverdue = and(
    lt(jobs.runAt, dueBefore),
    isNull(jobs.lockedAt),
    lt(jobs.attempts, jobs.maxAttempts),
  );
  const overdue = await db.$count(jobs, isOverdue);
  const failing = await db
    .select({ task: jobs.task, jobs: count() })
    .from(jobs)
    .where(hasFailed)
    .groupBy(jobs.task);
  const findings = failing.map(({ task, jobs }) =>
    warning(
      `Failing and being retried: ${jobs} × ${task}.`,
      "The log says why, as does “To resolve” in the staff console.",
    ),
  );
  if (overdue > 0)
    findings.push(
      warning(
        `Waiting for over ${overdueMinutes} minutes: ${overdue}.`,
        "Start a server: each one runs jobs.",
      ),
    );
  return findings.length > 0 ? findings : [ok("Nothing is overdue or failing.")];
}
