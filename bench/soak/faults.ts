import { setTimeout as pause } from "node:timers/promises";

export const outageSeconds = 5;

/** SIGKILL, and another instance in its place. */
export async function killInstance({ victim, addInstance }, balancer) {
  await balancer.during(() => victim.stop("SIGKILL").then(() => pause(1000)));
  await addInstance();
}

/** A crash of the primary. Gives how long after its return every instance served again. */
export function restartDatabase({ primary, instances }, balancer) {
  return balancer.during(async () => {
    await primary.crash();
    await pause(outageSeconds * 1000);
    await primary.start();
    const back = performance.now();
    await Promise.all(instances.filter(({ child }) => !child.killed).map(({ ready }) => ready()));
    return { recoveryMs: performance.now() - back };
  });
}
