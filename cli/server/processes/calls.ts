import type { Worker } from "node:cluster";
import type { Observation } from "@/lib/platform/observe";
import type { CountCall } from "@/lib/platform/rate-limit";
import type { Settings } from "@/lib/platform/settings";
import type { Address } from "../listen";

export interface Assignment {
  /** As they were read at the start, whatever `.env` says by now. */
  settings: Settings;
  address: Address;
  processes: number;
}

/** What a serving process asks of its supervisor. */
export interface Supervisor {
  assignment(): Assignment;
  /** Resolves when the port is free to take. */
  prepared(): Promise<void>;
  failed(sentence: string): void;
  /** Says only that the process has not hung. */
  beat(): void;
  countCall: CountCall;
  report(observations: Observation[], residentBytes: number): void;
}

type Call = { id: number; name: keyof Supervisor; args: unknown[] };
type Reply = { id: number; result: unknown };

export function answerCalls(worker: Worker, supervisor: Supervisor): void {
  worker.on("message", async ({ id, name, args }: Call) => {
    // A library may send messages of its own.
    if (!Object.hasOwn(supervisor, name)) return;
    const result = await Reflect.apply(supervisor[name], supervisor, args);
    // One that has died meanwhile needs no answer.
    worker.send({ id, result } satisfies Reply, () => {});
  });
}

/** No call goes unanswered for long: Node ends a process of a cluster as soon as its supervisor is gone. */
export function connectToSupervisor() {
  const unanswered = new Map<number, (result: never) => void>();
  let lastId = 0;
  process.on("message", ({ id, result }: Reply) => {
    unanswered.get(id)?.(result as never);
    unanswered.delete(id);
  });
  return <Name extends keyof Supervisor>(name: Name, ...args: Parameters<Supervisor[Name]>) =>
    new Promise<Awaited<ReturnType<Supervisor[Name]>>>((resolve) => {
      unanswered.set(++lastId, resolve);
      process.send?.({ id: lastId, name, args } satisfies Call, undefined, undefined, () => {});
    });
}
