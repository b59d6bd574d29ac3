import { setTimeout as pause } from "node:timers/promises";
import { z } from "zod";
import { defineJob, enqueue, releaseAbandonedJobs } from "@/lib/platform/queue";
import { unfinishedJobs } from "./read-records";

/** The server mends itself. This only spares it the wait for its next sweep or try, and for dead workers' locks to age. */
export async function letRecover({ db, pool }, server) {
  await releaseAbandonedJobs({ db, clock: { now: () => new Date(Date.now() + 11 * 60_000) } });
  await pool.query("update deliveries set sending_since = sending_since - interval '5 minutes'");
  await pool.query("update graphile_worker._private_jobs set run_at = now() where locked_at is null");
  const sweep = defineJob("sweep-payments", z.object({}));
  for (let look = 0; look < 360 && server.child.exitCode === null; look++) {
    const unsettled = await pool.query(
      "select from payments where status in ('open', 'processing', 'lapsed')",
    );
    if (unsettled.rowCount === 0 && (await pool.query(unfinishedJobs)).rowCount === 0) break;
    await enqueue(db, sweep, {}, { key: sweep.name });
    await pause(500);
  }
  await letBalance({ db, pool }, server);
}

/** Waits for a comparison with Stripe that began after the last payment. The audit judges what it found. */
async function letBalance({ db, pool }, server) {
  const sweep = defineJob("sweep-balance", z.object({}));
  const since = new Date();
  const compared = "select from stripe_balance where read_until >= $1 and compared_at >= read_until";
  for (let look = 0; look < 240 && server.child.exitCode === null; look++) {
    if (look % 20 === 0) await enqueue(db, sweep, {}, { key: sweep.name });
    await pause(250);
    if ((await pool.query(compared, [since])).rowCount > 0) return;
  }
}
