import type { Worker } from "node:cluster";

const beatMs = 2000;
export const longestSilenceSeconds = 30;

export function beatRegularly(beat: () => void): void {
  setInterval(beat, beatMs).unref();
}

/** Counts the supervisor's own turns and not the time, so that a machine that was suspended loses no process. */
export function whenSilent(worker: Worker, onSilence: () => void): void {
  let silentMs = 0;
  const watch = setInterval(() => {
    silentMs += beatMs;
    if (silentMs > longestSilenceSeconds * 1000) onSilence();
  }, beatMs).unref();
  worker.on("message", () => {
    silentMs = 0;
  });
  worker.once("exit", () => clearInterval(watch));
}
