import { rm } from "node:fs/promises";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { startInstance } from "@/playwright/support/instance";
import { addSpots } from "@/tests/simulation/town";
import { startCluster } from "@/tests/support/cluster";
import { freePorts } from "@/tests/support/ports";
import { temporaryFolder } from "@/tests/support/processes";
import { seededPostgres } from "../seed";
import { createWorld } from "../world";

export const spotsToSearch = 10_000;

/** Two instances behind `balancer`, a primary, its replica and the sandbox: all on loopback, and all new. */
export async function startSite({ balancer, dice, spotsToBook }, defer) {
  const folder = await temporaryFolder();
  defer(() => rm(folder, { recursive: true }));
  const primary = await startCluster();
  defer(primary.remove);
  const database = await seededPostgres(primary.url, createWorld(spotsToSearch));
  defer(database.close);
  const spots = await addSpots(database, dice, spotsToBook);
  const replica = await startCluster({ follows: primary });
  defer(replica.remove);
  const replicaUrl = Object.assign(new URL(database.url), { port: new URL(replica.url).port }).href;

  const sandbox = await startSandbox({
    port: 0,
    dataDir: folder,
    webhookUrl: ({ body, signature }) =>
      balancer.request("/api/stripe/webhook", {
        method: "POST",
        body,
        headers: { "stripe-signature": signature },
      }),
  });
  defer(sandbox.close);

  const env = { DATABASE_URL: database.url, DATABASE_READ_URL: replicaUrl, HOLD_MINUTES: "0.1" };
  const instances = [];
  async function addInstance() {
    const port = await freePorts();
    const instance = startInstance({ port, dataDir: path.join(folder, String(port)), sandbox, env });
    instances.push(instance);
    defer(() => instance.stop("SIGKILL"));
    await instance.ready();
    balancer.add(instance);
    return instance;
  }
  const [survivor, victim] = await Promise.all([addInstance(), addInstance()]);
  return { primary, replicaUrl, database, sandbox, spots, instances, survivor, victim, addInstance };
}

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
