import type { Clock } from "./clock";

interface Pauses {
  clock: Clock;
  firstMs: number;
  longestMs: number;
  /** Called once for each outage. */
  report(error: unknown): void;
}

/**
 * For a service that can be done without. A failed call gives undefined, and so does every call for a
 * while after it, at once, so that an outage makes few people wait.
 */
export function pauseAfterFailure({ clock, firstMs, longestMs, report }: Pauses) {
  let pause: { until: number; ms: number } | undefined;
  return async <Answer>(call: () => Promise<Answer>): Promise<Answer | undefined> => {
    const now = clock.now().getTime();
    if (pause && now < pause.until) return undefined;
    // After a pause one request tries again, while the others keep away.
    if (pause) {
      const ms = Math.min(pause.ms * 2, longestMs);
      pause = { until: now + ms, ms };
    }
    try {
      const answer = await call();
      pause = undefined;
      return answer;
    } catch (error) {
      if (!pause) report(error);
      pause ??= { until: clock.now().getTime() + firstMs, ms: firstMs };
      return undefined;
    }
  };
}
