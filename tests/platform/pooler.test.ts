import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { backUp } from "@/cli/backup/back-up";
import { restore } from "@/cli/backup/restore";
import { createAppContext } from "@/lib/app-context";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { lanes, serverPoolSize } from "@/lib/jobs/tasks";
import { onJob, startWorker } from "@/lib/jobs/worker";
import { executePrepared } from "@/lib/platform/database";
import { createLogger } from "@/lib/platform/log";
import { migrate } from "@/lib/platform/migrate";
import { openDatabase } from "@/lib/platform/open-database";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { countInstances } from "@/lib/platform/server-database";
import { createPublicContext } from "@/lib/public-context";
import { searchSpots } from "@/lib/search/search-spots";
import { paidBooking, reload, thursday } from "../support/bookings";
import { createServerDatabase, createTestDatabase } from "../support/database";
import { describeWith } from "../support/describe-with";
import { startPgBouncer } from "../support/pgbouncer";
import { createSandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";

const silent = createLogger("silent");
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

describeWith("PostgreSQL", "a server", () => {
  test("that is reached directly keeps its prepared statements", async () => {
    const server = await createServerDatabase();
    const { db, close } = await openDatabase({ DATABASE_URL: server.url }, silent, 1);
    onTestFinished(() => close().then(server.drop));
    expect(await executePrepared(db, sql`select name from pg_prepared_statements`)).toHaveLength(1);
  });

  describeWith("PgBouncer", "behind a pooler in transaction mode", () => {
    test("is migrated, searched, booked, refunded, backed up and restored, and its sessions stay clean", async () => {
      const [base, server] = await Promise.all([
        createSandboxContext({ skipSmtp: true }),
        createServerDatabase(),
      ]);
      const pooler = await startPgBouncer(server.url);
      onTestFinished(() => Promise.all([base.close(), pooler.stop().then(server.drop)]));
      const { log, sandbox, inbox, mailer } = base;
      const settings = { ...base.settings, DATABASE_URL: pooler.url };
      const { db, pool, watch, close } = await openDatabase(settings, log, serverPoolSize);
      await Promise.all([migrate(pool, log), migrate(pool, log)]);
      watch();
      const context = { ...createAppContext(createPublicContext({ ...base, settings, db })), mailer };
      const worker = await startWorker(context, pool, lanes);

      const spot = await addSpot(context);
      const search = () => searchSpots(context, { destination: "Bruxelles-Midi", from: thursday });
      for (const { spots } of await Promise.all(Array.from({ length: 12 }, search)))
        expect(spots).toMatchObject([{ id: spot.id }]);
      const booking = await paidBooking(context, { spot });
      await eventually(() => expect(inbox.mails(booking.email)).toHaveLength(1));
      await cancelBooking(context, booking);
      await eventually(() => expect(sandbox.refunds()).toMatchObject([{ amount: 1200 }]));
      await eventually(() => expect(inbox.mails(booking.email).length).toBeGreaterThan(1));

      const file = path.join(settings.dataDir, "backup");
      await backUp({ ...context, settings }, { file });
      expect(await countInstances(db)).toBe(1);
      await expect(restore(context, { file, replace: true })).rejects.toThrow("Oprit is running");
      const leftBehind = "select name from pg_prepared_statements union all select pg_listening_channels()";
      for (let turn = 0; turn < 8; turn++) expect((await pool.query(leftBehind)).rows).toEqual([]);
      await worker.stop().then(close);

      const later = await openDatabase(settings, log);
      await eventually(async () => expect(await countInstances(later.db)).toBe(0));
      await restore(context, { file, replace: true });
      expect(await reload(later, booking).finally(later.close)).toMatchObject({ status: "cancelled" });
    }, 60_000);

    test("wakes a worker for a job, without waiting for the worker's own look", async () => {
      const server = await createTestDatabase("postgres");
      const pooler = await startPgBouncer(server.url);
      const { db, pool, close } = await openDatabase({ DATABASE_URL: pooler.url }, silent);
      const [job, ran] = [defineJob("note", z.null()), vi.fn(async () => {})];
      // The workers' own timers stand still.
      vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
      const worker = await startWorker({ db, log: silent }, pool, [{ workers: 1, tasks: [onJob(job, ran)] }]);
      onTestFinished(() => worker.stop().then(close).then(pooler.stop).then(server.close));
      await pause(300).finally(vi.useRealTimers);
      await enqueue(server.db, job, null);
      await eventually(() => expect(ran).toHaveBeenCalled());
    });
  });
});
