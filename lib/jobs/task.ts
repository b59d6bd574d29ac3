import type { AppContext } from "@/lib/context/app-context";
import type { Job } from "@/lib/platform/queue";

export interface Task {
  name: string;
  /** A cron pattern in UTC, for a sweep. */
  schedule?: string;
  run(context: AppContext, payload: unknown): Promise<unknown>;
}

/** Runs a use case for each queued job. It may run more than once for one job. */
export function onJob<Payload>(
  job: Job<Payload>,
  useCase: (context: AppContext, payload: Payload) => Promise<unknown>,
): Task {
  return { name: job.name, run: (context, payload) => useCase(context, job.payload.parse(payload)) };
}

export function onSchedule(
  name: string,
  schedule: string,
  useCase: (context: AppContext) => Promise<unknown>,
): Task {
  return { name, schedule, run: (context) => useCase(context) };
}
