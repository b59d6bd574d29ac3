import { setTimeout as pause } from "node:timers/promises";
import type { Database } from "@/lib/platform/database";
import { listNewestDueJobs } from "@/lib/platform/queue";

const pauseMs = 200;

type Tasks = { name: string }[];

export type Lookout = ReturnType<typeof startLookout>;

/**
 * Stands in for the queue's notifications, which a pooler drops, with one query for all lanes. It asks nothing until
 * a lane needs it. What it misses, the workers find themselves within two seconds.
 */
export function startLookout(db: Database) {
  const lanes = new Map<Tasks, (count: number) => void>();
  let looking: Promise<void> | undefined;
  let isStopping = false;

  async function look(): Promise<void> {
    const due = await listNewestDueJobs(db);
    for (const [tasks, nudge] of lanes) {
      const { length } = due.filter((job) => tasks.some(({ name }) => name === job));
      if (length > 0 && !isStopping) nudge(length);
    }
  }
  async function keepLooking(): Promise<void> {
    while (!isStopping) {
      await look().catch(() => {});
      await pause(pauseMs);
    }
  }

  return {
    /** From now on, `nudge` hears how many jobs of these `tasks` wait. It replaces an earlier one for them. */
    wake(tasks: Tasks, nudge: (count: number) => void): void {
      lanes.set(tasks, nudge);
      looking ??= keepLooking();
    },
    async stop(): Promise<void> {
      isStopping = true;
      await looking;
    },
  };
}
