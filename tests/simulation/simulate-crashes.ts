import { rm } from "node:fs/promises";
import { setTimeout as pause } from "node:timers/promises";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { createLogger } from "@/lib/platform/log";

import { seededRandom } from "@/lib/platform/seeded-random";
import { startOprit } from "@/playwright/support/demo";
import { createDataDir, createServerDatabase, openMigrated } from "../support/database";
import { freePorts } from "../support/ports";
import { audit } from "./audit";
import { driveOverHttp } from "./drive-over-http";
import { letRecover } from "./let-recover";
import { readRecords } from "./read-records";
import { addSpots, countRecords, createWitness } from "./town";

const drivers = 6;

/** Drives the built demo over HTTP, and kills it with SIGKILL `kills` times on the way to `bookings`. */
export async function simulateCrashes({ bookings, kills, seed, engine }) {
  const dice = seededRandom(`${seed}:kills`);
  const [dataDir, port] = await Promise.all([createDataDir(), freePorts(2)]);
  const postgres = engine === "postgres" ? await createServerDatabase() : undefined;
  const env = { RATE_LIMITS: "off", HOLD_MINUTES: "0.1", ...(postgres && { DATABASE_URL: postgres.url }) };
  const start = () => startOprit(["demo", "--empty", "--port", String(port), "--data-dir", dataDir], { env });
  // Never open during a kill: this process would take over the embedded database, and spare it the crash.
  async function withDatabase(work) {
    const database = await openMigrated({ ...env, dataDir }, createLogger("silent"));
    return work(database).finally(database.close);
  }

  const witness = createWitness();
  const spots = await withDatabase((database) => addSpots(database, dice, Math.ceil(bookings / 6)));
  const traffic = { url: `http://127.0.0.1:${port}`, spots, witness, isOver: false };
  let server = start();
  const driving = Array.from({ length: drivers }, (_, driver) =>
    driveOverHttp(traffic, seededRandom(`${seed}:${driver}`)),
  );
  try {
    const reach = (paid) =>
      server.until(() => witness.surprises.size > 0 || (witness.counts.payments ?? 0) >= paid);
    for (let kill = 1; kill <= kills; kill++) {
      // Mostly amid traffic, and now and then while it is starting again.
      if (kill % 4 > 0)
        await reach(Math.max((bookings * kill) / (kills + 1), (witness.counts.payments ?? 0) + 1));
      await pause(dice.between(0, kill % 4 > 0 ? 300 : 2500));
      await server.stop("SIGKILL");
      witness.count("kills");
      server = start();
    }
    await reach(Math.max(bookings, (witness.counts.payments ?? 0) + 1));
    traffic.isOver = true;
    await Promise.all(driving);
    await withDatabase((database) => letRecover(database, server));
    await server.stop();

    const { control: sandbox, inbox, close } = await startSandbox({ port: 0, dataDir });
    const records = await withDatabase(({ pool }) => readRecords({ pool, sandbox, inbox })).finally(close);
    return {
      counts: { ...countRecords(records), ...witness.counts },
      breaches: [...audit(records, witness), ...witness.surprises],
    };
  } finally {
    traffic.isOver = true;
    await server.stop("SIGKILL");
    await Promise.all([postgres?.drop(), rm(dataDir, { recursive: true, force: true })]);
  }
}
