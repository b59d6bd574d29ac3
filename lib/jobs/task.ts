import type { AppContext } from "@/lib/app-context";
import type { Job } from "@/lib/platform/queue";

export interface Task<Context = AppContext> {
  name: string;
  /** A cron pattern in UTC, for a sweep. */
  schedule?: string;
  run: (context: Context, payload: unknown) => Promise<unknown>;
}

type OutsideService = "mailer" | "payments" | "meili" | "photos";

/** Tasks with workers of their own. Its type lets them reach one outside service at most. */
export interface Lane<Service extends OutsideService = OutsideService> {
  workers: number;
  tasks: Task<Omit<AppContext, Exclude<OutsideService, Service>>>[];
}

/** Runs a use case for each queued job. It may run more than once for one job. */
export function onJob<Context, Payload>(
  job: Job<Payload>,
  useCase: (context: Context, payload: Payload) => Promise<unknown>,
): Task<Context> {
  return { name: job.name, run: (context, payload) => useCase(context, job.payload.parse(payload)) };
}

export function onSchedule<Context>(
  name: string,
  schedule: string,
  useCase: (context: Context) => Promise<unknown>,
): Task<Context> {
  return { name, schedule, run: (context) => useCase(context) };
}
