/** Registers a step that undoes what was just opened. */
export type Defer = (step: () => unknown) => void;

/** Runs `work`, then its deferred steps, last first, however it ended. */
export async function withCleanup<Result>(work: (defer: Defer) => Promise<Result>): Promise<Result> {
  const steps: (() => unknown)[] = [];
  try {
    return await work((step) => steps.unshift(step));
  } finally {
    for (const step of steps) await step();
  }
}
