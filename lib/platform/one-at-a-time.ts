import { singleton } from "./singleton";

/** Runs `work` once all earlier work of this name has ended, in this process. */
export function oneAtATime<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const queue = singleton(`queue:${name}`, () => ({ last: Promise.resolve() }));
  const result = queue.last.then(work);
  // The queue must not keep the result in memory.
  queue.last = Promise.allSettled([result]).then(() => {});
  return result;
}
