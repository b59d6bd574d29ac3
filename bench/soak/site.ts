import { rm } from "node:fs/promises";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import pg from "pg";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { startInstance } from "@/playwright/support/instance";
import { addSpots } from "@/tests/simulation/town";
import { onHosts, startCluster } from "@/tests/support/cluster";
import { freePorts } from "@/tests/support/ports";
import { temporaryFolder } from "@/tests/support/processes";
import { seededPostgres } from "../seed";
import { createWorld } from "../world";

export const spotsToSearch = 10_000;

/** Two instances behind `balancer`, a primary, its synchronous standby and the sandbox: all on loopback, and all new. */
export async function startSite({ balancer, dice, spotsToBook }, defer) {
  const folder = await temporaryFolder();
  defer(() => rm(folder, { recursive: true }));
  const primary = await startCluster();
  defer(primary.remove);
  const database = await seededPostgres(primary.url, createWorld(spotsToSearch));
  defer(database.close);
  const spots = await addSpots(database, dice, spotsToBook);
  const standby = await startCluster({ follows: primary, settings: ["wal_retrieve_retry_interval=200ms"] });
  defer(standby.remove);
  const standbyUrl = onHosts(database.url, [standby]);
  await database.pool.query("alter system set synchronous_standby_names = '*'");
  await database.pool.query("select pg_reload_conf()");
  await untilRow(database.url, "select from pg_stat_replication where sync_state = 'sync'");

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

  const env = {
    DATABASE_URL: onHosts(database.url, [primary, standby]),
    DATABASE_READ_URL: standbyUrl,
    HOLD_MINUTES: "0.1",
  };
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
  return { primary, standby, standbyUrl, database, sandbox, spots, instances, survivor, victim, addInstance };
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
    return { recoveryMs: await timeUntilServing(instances) };
  });
}

/**
 * The primary crashes for good, and its standby is promoted. What drivers were told is looked for before that, since
 * a server would mend some losses by asking Stripe.
 */
export function promoteStandby({ primary, standby, standbyUrl, instances }, balancer, { told }) {
  return balancer.during(async () => {
    await primary.crash();
    await pause(1000);
    // It asks for more only once it has replayed all that it received.
    await untilRow(
      standbyUrl,
      "select from pg_stat_activity where wait_event = 'RecoveryRetrieveRetryInterval'",
    );
    const confirmed = [...told].filter(([, status]) => status !== "held").map(([token]) => token);
    const kept = await rowsOf(
      standbyUrl,
      "select from bookings where confirmed_at is not null and token = any($1)",
      [confirmed],
    );
    const scans = await rowsOf(
      standbyUrl,
      "select from pg_stat_user_tables where relname = 'spots' and idx_scan > 0",
    );
    await standby.promote();
    return {
      confirmed: confirmed.length,
      lost: confirmed.length - kept.length,
      wasSearched: scans.length > 0,
      recoveryMs: await timeUntilServing(instances),
    };
  });
}

async function timeUntilServing(instances) {
  const started = performance.now();
  await Promise.all(instances.filter(({ child }) => !child.killed).map(({ ready }) => ready()));
  return performance.now() - started;
}

async function rowsOf(url, query, values = []) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(query, values).finally(() => client.end())).rows;
}

async function untilRow(url, query) {
  while ((await rowsOf(url, query)).length === 0) await pause(50);
}
