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

/** Resolves when the operator or a supervisor asks this process to stop. */
export function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    // The listeners stay: under npm one Ctrl-C arrives twice, and the second must not cut the drain short.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
}
