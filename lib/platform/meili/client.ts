import { Meilisearch } from "meilisearch";
import type { Platform } from "../context";

export interface Meili {
  /** For jobs, which can wait and retry. */
  patient: Meilisearch;
  /** For a driver who is waiting. Undefined when the server is slow or down: ask PostgreSQL instead. */
  ask<Answer>(question: (client: Meilisearch) => Promise<Answer>): Promise<Answer | undefined>;
}

const timeoutsMs = { ask: 750, request: 60_000, task: 600_000 };
const pausesMs = { first: 1000, longest: 30_000 };

/** Undefined without `MEILI_URL`. */
export function createMeili({
  settings,
  clock,
  log,
}: Pick<Platform, "settings" | "clock" | "log">): Meili | undefined {
  const { MEILI_URL: host, MEILI_KEY: apiKey } = settings;
  if (!host) return undefined;
  const connect = (timeout: number) =>
    new Meilisearch({
      host,
      apiKey,
      timeout,
      // A compressed answer stalls for 40 ms.
      requestInit: { headers: { "accept-encoding": "identity" } },
      defaultWaitOptions: { timeout: timeoutsMs.task, interval: 50 },
    });
  const hurried = connect(timeoutsMs.ask);
  let pause: { until: number; ms: number } | undefined;

  return {
    patient: connect(timeoutsMs.request),
    async ask(question) {
      const now = clock.now().getTime();
      if (pause && now < pause.until) return undefined;
      // After a pause one request tries again, while the others keep away.
      if (pause) {
        const ms = Math.min(pause.ms * 2, pausesMs.longest);
        pause = { until: now + ms, ms };
      }
      try {
        const answer = await question(hurried);
        pause = undefined;
        return answer;
      } catch (error) {
        if (!pause) log.warn({ err: error }, "Meilisearch did not answer, so PostgreSQL takes over");
        pause ??= { until: clock.now().getTime() + pausesMs.first, ms: pausesMs.first };
        return undefined;
      }
    },
  };
}
