/** Runs `work` now, and again `pauseMs` after each run. `work` must not reject. */
export function repeat(pauseMs: number, work: () => Promise<void>) {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  async function run() {
    timer = undefined;
    await work();
    if (!stopped) timer = setTimeout(run, pauseMs);
  }
  void run();
  return {
    /** Cuts the pause short. */
    hurry() {
      if (!timer || stopped) return;
      clearTimeout(timer);
      void run();
    },
    stop() {
      stopped = true;
      clearTimeout(timer);
    },
  };
}
