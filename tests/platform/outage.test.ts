import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { serverPoolSize } from "@/lib/jobs/tasks";
import { onJob, startWorker } from "@/lib/jobs/worker";
import { checkHealth } from "@/lib/platform/check-health";
import { createLogger } from "@/lib/platform/log";
import { openDatabase } from "@/lib/platform/open-database";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { createTestDatabase } from "../support/database";
import { describeWith } from "../support/describe-with";
import { startRelay } from "../support/relay";

const log = createLogger("silent");
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

describeWith("PostgreSQL", "a database that goes away", () => {
  let server: Awaited<ReturnType<typeof createTestDatabase>>;
  beforeAll(async () => {
    server = await createTestDatabase("postgres");
  });
  afterAll(() => server.close());

  async function openThroughRelay() {
    const relay = await startRelay(server.url);
    const database = await openDatabase({ DATABASE_URL: relay.url }, log, serverPoolSize);
    onTestFinished(() => database.close().then(relay.close));
    return { ...database, relay, isAway: database.watch() };
  }

  describe.each(["refusing", "hanging"])("by %s", (state) => {
    test("fails the queries under way and in line, and the whole pool works afterwards", async () => {
      const { db, pool, relay, isAway } = await openThroughRelay();
      const rush = (size) =>
        Promise.allSettled(
          Array.from({ length: size }, () => db.transaction((tx) => tx.execute(sql`select pg_sleep(0.05)`))),
        ).then((results) => [...new Set(results.map(({ status }) => status))]);
      await rush(pool.options.max);

      relay.set(state);
      expect(await rush(pool.options.max * 20)).toEqual(["rejected"]);
      await eventually(() => expect(isAway()).toBe(true));
      expect(pool.totalCount).toBe(0);

      relay.set("open");
      await eventually(() => expect(isAway()).toBe(false));
      expect(await rush(pool.options.max)).toEqual(["fulfilled"]);
    });
  });

  test("a slow query on every connection is no outage", async () => {
    const { pool, isAway } = await openThroughRelay();
    await Promise.all(Array.from({ length: pool.options.max }, () => pool.query("select pg_sleep(5)")));
    expect(isAway()).toBe(false);
  });

  test("health is known while every connection is taken", async () => {
    const { db, pool, isReadOnly } = await openThroughRelay();
    const taken = await Promise.all(Array.from({ length: pool.options.max }, () => pool.connect()));
    await eventually(() => expect(isReadOnly()).toBe(false));
    await checkHealth({ db, isDatabaseReadOnly: isReadOnly });
    for (const client of taken) client.release();

    const url = `${server.url}?options=-c%20default_transaction_read_only%3Don`;
    const readOnly = await openDatabase({ DATABASE_URL: url }, log);
    onTestFinished(readOnly.close);
    readOnly.watch();
    await eventually(() => expect(readOnly.isReadOnly()).toBe(true));
    await expect(checkHealth({ db, isDatabaseReadOnly: readOnly.isReadOnly })).rejects.toThrow("read-only");
  });

  test("a job that ends during the outage runs again, and so do later ones", async () => {
    const { db, pool, relay, isAway } = await openThroughRelay();
    const job = defineJob("note", z.string());
    const noted = [];
    async function note(_, text) {
      if (noted.push(text) === 1) relay.set("refusing");
    }
    const worker = await startWorker({ db, log }, pool, [{ workers: 4, tasks: [onJob(job, note)] }]);
    onTestFinished(worker.stop);
    await enqueue(server.db, job, "during");
    await eventually(() => expect(isAway()).toBe(true));
    await enqueue(server.db, job, "after");
    relay.set("open");
    await eventually(() => expect(noted.toSorted()).toEqual(["after", "during", "during"]));
  });
});
