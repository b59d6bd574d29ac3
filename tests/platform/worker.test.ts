import { sql } from "drizzle-orm";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { lanes } from "@/lib/jobs/tasks";
import { onJob, startWorker } from "@/lib/jobs/worker";
import { deletePhotosJob } from "@/lib/listings/photos/store-photo";
import { createLogger } from "@/lib/platform/log";
import { defineJob, enqueue, releaseAbandonedJobs } from "@/lib/platform/queue";
import { updateSpotIndexJob } from "@/lib/search/update-spot-index";
import { holdBooking, paidBooking, reload } from "../support/bookings";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";
import { sandboxContext } from "../support/sandbox";

const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

describe.each(engines)("on %s", (engine) => {
  const context = suiteContext({ engine });
  const waiting = async ({ name }) =>
    (await context.pool.query("select * from graphile_worker.jobs where task_identifier = $1", [name])).rows;

  test("a job runs only if its transaction commits, and stopping waits for it", async () => {
    const job = defineJob("greet", z.string());
    const events = [];
    const greet = async (_, name) => {
      events.push(`began ${name}`);
      await eventually(() => expect(events).toContain("stopping"));
      events.push(`ended ${name}`);
    };
    const worker = await startWorker(context, context.pool, [{ workers: 4, tasks: [onJob(job, greet)] }]);
    const undone = context.db.transaction((tx) => enqueue(tx, job, "undone").then(() => tx.rollback()));
    await expect(undone).rejects.toThrow("Rollback");
    await context.db.transaction((tx) => enqueue(tx, job, "kept"));
    await eventually(() => expect(events).toHaveLength(1));
    events.push("stopping");
    await worker.stop();
    expect(events).toEqual(["began kept", "stopping", "ended kept"]);
    expect(await waiting(job)).toEqual([]);
  });

  test("a failure goes to our log, without the values of its query", async () => {
    const job = defineJob("fail", z.null());
    const lines = [];
    const log = createLogger("warn", { write: (line) => lines.push(line) });
    const fail = ({ db }) => db.execute(sql`select ${"code-0614"}::text, 1 / 0`);
    const worker = await startWorker({ ...context, log }, context.pool, [
      { workers: 4, tasks: [onJob(job, fail)] },
    ]);
    onTestFinished(worker.stop);
    await enqueue(context.db, job, null);
    await eventually(() => expect(lines.join()).toContain("division by zero"));
    await fail(context).catch((err) => log.error({ err }, "A request failed"));
    expect(lines.join()).not.toContain("code-0614");
  });

  test("the job of a killed instance is freed after ten minutes", async () => {
    const job = defineJob("abandoned", z.null());
    await enqueue(context.db, job, null);
    const lock = "update graphile_worker._private_jobs set locked_by = 'killed', locked_at = $1";
    await context.pool.query(lock, [context.clock.now()]);
    for (const [minutes, lockedBy] of [
      [10, "killed"],
      [1, null],
    ]) {
      context.clock.advance({ minutes });
      await releaseAbandonedJobs(context);
      expect(await waiting(job)).toMatchObject([{ locked_by: lockedBy }]);
    }
  });
});

describe("while the mail server, Meilisearch and the photo store hang", () => {
  const context = sandboxContext();

  test("a lapsed hold frees its space and a refund leaves", async () => {
    let release = () => {};
    const released = new Promise((resolve) => (release = resolve));
    const hang = vi.fn(() => released);
    const hanging = {
      mailer: { send: hang },
      photos: { delete: hang },
      meili: { patient: { getRawIndexes: hang } },
    };
    for (let count = 0; count < 4; count++) {
      await paidBooking(context);
      await enqueue(context.db, deletePhotosJob, { keys: ["k7m2p9k7m2p9k7m2"] });
      await enqueue(context.db, updateSpotIndexJob, {});
    }
    const [held, paid] = [await holdBooking(context), await paidBooking(context)];
    const worker = await startWorker({ ...context, ...hanging }, context.pool, lanes);
    onTestFinished(() => Promise.all([worker.stop(), release()]));
    await eventually(() => expect(hang.mock.calls.length).toBeGreaterThanOrEqual(4));

    await cancelBooking(context, paid);
    context.clock.advance({ minutes: 16 });
    await enqueue(context.db, { name: "sweep-payments" }, {});
    await eventually(async () => {
      expect(context.sandbox.refunds()).toHaveLength(1);
      expect(await reload(context, held)).toMatchObject({ status: "expired" });
    });
  });
});
