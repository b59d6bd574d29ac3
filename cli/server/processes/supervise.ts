import cluster, { type Worker } from "node:cluster";
import { setMaxListeners } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import type { Logger } from "@/lib/platform/log";
import { OperatorError } from "@/lib/platform/operator-error";
import { packageFile } from "@/lib/platform/package-files";
import { countInMemory } from "@/lib/platform/rate-limit";
import { stopSignal } from "../../cleanup";
import type { Listener } from "../listen";
import type { Metrics } from "../metrics";
import { type Assignment, answerCalls } from "./calls";
import { longestSilenceSeconds, whenSilent } from "./pulse";

interface Supervising {
  /** Holds the port until every process is prepared. */
  listener: Listener;
  log: Logger;
  metrics?: Metrics;
  onReady(): void;
}

const pauses = { firstMs: 100, longestMs: 30_000, forgottenAfterMs: 60_000 };

/** How long to wait before a process is replaced. It doubles for as long as each replacement dies young. */
export function nextPauseMs(lastPauseMs: number, livedMs: number): number {
  if (livedMs > pauses.forgottenAfterMs) return pauses.firstMs;
  return Math.min(Math.max(lastPauseMs * 2, pauses.firstMs), pauses.longestMs);
}

/** Keeps the serving processes running until a signal. If one of them cannot start at first, none does. */
export async function supervise(assignment: Assignment, { listener, log, metrics, onReady }: Supervising) {
  cluster.setupPrimary({
    // Not the script that was started, which under `npm start` would install and build again.
    exec: packageFile("dist", "oprit.js"),
    args: ["start"],
    // With a process on each core, the collector's helper threads find none free and only cost time.
    execArgv: [...process.execArgv, "--single-threaded-gc"],
    serialization: "advanced",
  });
  const stopping = new AbortController();
  setMaxListeners(assignment.processes, stopping.signal);
  const portIsFree = signalled();

  function startProcess(number: number) {
    const worker = cluster.fork({ OPRIT_PROCESS: number });
    const prepared = signalled();
    let failure: string | undefined;
    answerCalls(worker, {
      assignment: () => assignment,
      prepared() {
        prepared.resolve();
        return portIsFree.promise;
      },
      failed(sentence) {
        failure = sentence;
      },
      beat() {},
      countCall: countInMemory,
      report: (observations, residentBytes) => metrics?.report(number, observations, residentBytes),
    });
    whenSilent(worker, () => {
      failure = `Process ${number} hung for ${longestSilenceSeconds} seconds.`;
      worker.process.kill("SIGKILL");
    });
    const stop = () => worker.process.kill("SIGTERM");
    stopping.signal.addEventListener("abort", stop);
    const ended = endOf(worker).then(({ how, isClean }) => {
      stopping.signal.removeEventListener("abort", stop);
      return { reason: failure ?? `Process ${number} ${how}.`, isClean };
    });
    const listening = new Promise((resolve) => worker.once("listening", resolve));
    return { number, prepared: prepared.promise, listening, ended };
  }

  async function keepRunning({ number, ended }: ReturnType<typeof startProcess>): Promise<void> {
    for (let pauseMs = 0; ; ended = startProcess(number).ended) {
      const startedAt = performance.now();
      const { reason, isClean } = await ended;
      if (stopping.signal.aborted) {
        if (isClean) return;
        throw new OperatorError(reason);
      }
      pauseMs = nextPauseMs(pauseMs, performance.now() - startedAt);
      log.error({ process: number, reason, pauseMs }, "A process ended, and will be replaced");
      metrics?.noteReplacement(number);
      await pause(pauseMs, undefined, stopping).catch(() => {});
      if (stopping.signal.aborted) return;
    }
  }

  const first = Array.from({ length: assignment.processes }, (_, index) => startProcess(index + 1));
  async function comeUp(): Promise<undefined> {
    await Promise.all(first.map(({ prepared }) => prepared));
    await listener.close();
    portIsFree.resolve();
    await Promise.all(first.map(({ listening }) => listening));
  }
  const earlyEnd = await Promise.race([comeUp(), ...first.map(({ ended }) => ended)]);
  if (earlyEnd) {
    stopping.abort();
    await Promise.all(first.map(({ ended }) => ended));
    throw new OperatorError(earlyEnd.reason);
  }

  void stopSignal().then(() => stopping.abort());
  onReady();
  // Leaving at the first failure would cut the others' requests short.
  for (const end of await Promise.allSettled(first.map(keepRunning)))
    if (end.status === "rejected") throw end.reason;
}

function endOf(worker: Worker): Promise<{ how: string; isClean: boolean }> {
  return new Promise((resolve) => {
    // A message to a process that is dying fails too, and then its exit follows.
    worker.on("error", ({ message }) => {
      if (!worker.process.pid) resolve({ how: `could not be started: ${message}`, isClean: false });
    });
    worker.once("exit", (code, signal) =>
      resolve({
        how: signal ? `was ended by ${signal}` : `exited with code ${code}`,
        // One that is still starting has nothing in hand, and leaves the signal to the system.
        isClean: code === 0 || ["SIGTERM", "SIGINT", "SIGHUP"].includes(signal),
      }),
    );
  });
}

/** `Promise.withResolvers` needs Node 22. */
function signalled() {
  let resolve = () => {};
  const promise = new Promise<void>((given) => {
    resolve = given;
  });
  return { promise, resolve };
}
