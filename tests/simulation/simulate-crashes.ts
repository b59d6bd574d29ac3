import { rm } from "node:fs/promises";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { withCleanup } from "@/cli/cleanup";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { createLogger } from "@/lib/platform/log";
import { seededRandom } from "@/lib/platform/seeded-random";
import { startOprit } from "@/playwright/support/demo";
import { startInstance } from "@/playwright/support/instance";
import { createDataDir, createServerDatabase, openMigrated } from "../support/database";
import { freePorts } from "../support/ports";
import { audit } from "./audit";
import { driveOverHttp } from "./drive-over-http";
import { letRecover } from "./let-recover";
import { readRecords } from "./read-records";
import { addSpots, countRecords, createWitness } from "./town";

const drivers = 6;
const quick = { RATE_LIMITS: "off", HOLD_MINUTES: "0.1" };

/**
 * Drives the built product over HTTP, and kills a server with SIGKILL `kills` times on the way to `bookings`: on
 * PostgreSQL two instances in turn, and on the embedded database the demo with its sandbox.
 */
export function simulateCrashes({ bookings, kills, seed, engine }) {
  return withCleanup(async (defer) => {
    const dice = seededRandom(`${seed}:kills`);
    const dataDir = await createDataDir();
    defer(() => rm(dataDir, { recursive: true, force: true }));
    const site = await (engine === "postgres" ? twoInstances : oneDemo)(dataDir, defer);
    // Never open during a kill: this process would take over the embedded database, and spare it the crash.
    async function withDatabase(work) {
      const database = await openMigrated({ ...site.env, dataDir }, createLogger("silent"));
      return work(database).finally(database.close);
    }

    const witness = createWitness();
    const spots = await withDatabase((database) => addSpots(database, dice, Math.ceil(bookings / 6)));
    const traffic = { request: site.request, spots, witness, isOver: false };
    const servers = site.ports.map(site.start);
    const stopAll = (signal = undefined) => Promise.all(servers.map((server) => server.stop(signal)));
    defer(() => stopAll("SIGKILL"));
    defer(() => Object.assign(traffic, { isOver: true }));
    const driving = Array.from({ length: drivers }, (_, driver) =>
      driveOverHttp(traffic, seededRandom(`${seed}:${driver}`)),
    );

    const paid = () => witness.counts.payments ?? 0;
    const reach = (count) => servers[0].until(() => witness.surprises.size > 0 || paid() >= count);
    for (let kill = 1; kill <= kills; kill++) {
      // Mostly amid traffic, and now and then while it is starting again.
      const isAmidTraffic = kill % 4 > 0;
      if (isAmidTraffic) await reach(Math.max((bookings * kill) / (kills + 1), paid() + 1));
      await pause(dice.between(0, isAmidTraffic ? 300 : 2500));
      const victim = (isAmidTraffic ? kill : kill - 1) % servers.length;
      await servers[victim].stop("SIGKILL");
      witness.count("kills");
      servers[victim] = site.start(site.ports[victim]);
    }
    await reach(Math.max(bookings, paid() + 1));
    traffic.isOver = true;
    await Promise.all(driving);
    await withDatabase((database) => letRecover(database, servers[0]));
    await stopAll();

    const { control: sandbox, inbox } = await site.openSandbox();
    const records = await withDatabase(({ pool }) => readRecords({ pool, sandbox, inbox }));
    return {
      records,
      counts: { ...countRecords(records), ...witness.counts },
      breaches: [...audit(records, witness), ...witness.surprises],
    };
  });
}

function takingTurns(ports) {
  let turn = 0;
  return (address, init) => fetch(`http://127.0.0.1:${ports[turn++ % ports.length]}${address}`, init);
}

async function oneDemo(dataDir, defer) {
  const ports = [await freePorts(2)];
  return {
    ports,
    env: quick,
    request: takingTurns(ports),
    start: (port) =>
      startOprit(["demo", "--empty", "--port", String(port), "--data-dir", dataDir], { env: quick }),
    async openSandbox() {
      const sandbox = await startSandbox({ port: 0, dataDir });
      defer(sandbox.close);
      return sandbox;
    },
  };
}

async function twoInstances(dataDir, defer) {
  const [postgres, first] = await Promise.all([createServerDatabase(), freePorts(2)]);
  defer(postgres.drop);
  const ports = [first, first + 1];
  const request = takingTurns(ports);
  const sandbox = await startSandbox({
    port: 0,
    dataDir,
    webhookUrl: ({ body, signature }) =>
      request("/api/stripe/webhook", { method: "POST", body, headers: { "stripe-signature": signature } }),
  });
  defer(sandbox.close);
  const env = { ...quick, DATABASE_URL: postgres.url };
  return {
    ports,
    env,
    request,
    start: (port) => startInstance({ port, dataDir: path.join(dataDir, String(port)), sandbox, env }),
    openSandbox: () => sandbox,
  };
}
