import { sql } from "drizzle-orm";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { onJob, startWorker } from "@/lib/jobs/worker";
import { checkHealth } from "@/lib/platform/check-health";
import { createLogger } from "@/lib/platform/log";
import { migrateQueue } from "@/lib/platform/migrate";
import { openDatabase } from "@/lib/platform/open-database";
import { splitByHost } from "@/lib/platform/postgres/hosts";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { hasReplayed, openReplica, writtenPosition } from "@/lib/platform/replica";
import { environmentSchema } from "@/lib/platform/settings";
import { findPostgres } from "@/scripts/find-program";
import { onHosts, startCluster } from "../support/cluster";
import { startRelay } from "../support/relay";

const log = createLogger("silent");
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

test.each([
  ["postgres://u:p,@w@a/db?options=a,b", ["postgres://u:p,@w@a/db?options=a,b"]],
  [
    "postgres://u:p,w@a:1,[::1]:2,c/db?sslmode=require",
    ["a:1", "[::1]:2", "c"].map((host) => `postgres://u:p,w@${host}/db?sslmode=require`),
  ],
  [
    "postgres://u@/db?host=a,b&port=1,2",
    ["a&port=1", "b&port=2"].map((end) => `postgres://u@/db?host=${end}`),
  ],
  ["postgres://u@/db?host=a,b&port=1", ["a&port=1", "b&port=1"].map((end) => `postgres://u@/db?host=${end}`)],
])("%s is a setting, with an address for each host", (address, expected) => {
  expect(environmentSchema.shape.DATABASE_URL.parse(address)).toBe(address);
  expect(splitByHost(address)).toEqual(expected);
});

describe.skipIf(!findPostgres() && !process.env.CI)("a promotion (needs PostgreSQL's programs)", () => {
  test("moves writes, jobs and search away from a primary that still runs, and never back", async () => {
    const closing = [];
    onTestFinished(async () => {
      for (const close of closing) await close();
    });
    async function open(DATABASE_URL) {
      const { db, pool, watch, isReadOnly, close } = await openDatabase({ DATABASE_URL }, log);
      closing.unshift(close);
      return { db, pool, isAway: watch(), isDatabaseReadOnly: isReadOnly, log };
    }
    const portOf = async (db) => (await db.execute(sql`show port`)).rows[0].port;
    const expectOn = (server, { db }) =>
      eventually(async () => expect(await portOf(db)).toBe(new URL(server.url).port));

    const first = await startCluster({ settings: ["fsync=off"] });
    closing.push(first.remove);
    const onFirst = await open(first.url);
    await migrateQueue(onFirst.pool, log);
    const second = await startCluster({ follows: first, settings: ["fsync=off"] });
    const address = await startRelay(first.url);
    closing.push(second.remove, address.close);
    const listed = await open(`${onHosts(first.url, [second, first])}?target_session_attrs=read-write`);
    const [moving, onSecond] = [await open(address.url), await open(second.url)];
    const replica = openReplica(second.url, listed.db, log);
    const [job, ran] = [defineJob("note", z.null()), vi.fn(async () => {})];
    const worker = await startWorker(listed, listed.pool, [{ workers: 2, tasks: [onJob(job, ran)] }]);
    closing.unshift(worker.stop, replica.close);
    for (const each of [listed, moving]) await expectOn(first, each);
    await expect(checkHealth(onSecond)).rejects.toThrow("read-only");

    const sleep = ({ db }) => db.transaction((tx) => tx.execute(sql`select pg_sleep(60)`));
    const underWay = Promise.allSettled([listed, moving].map(sleep));
    await second.promote();
    address.moveTo(second.url);
    expect(await underWay).toMatchObject([{ status: "rejected" }, { status: "rejected" }]);
    for (const each of [listed, moving]) await expectOn(second, each);
    for (const each of [listed, moving, onSecond]) await eventually(() => checkHealth(each));
    await enqueue(moving.db, job, null);
    await eventually(() => expect(ran).toHaveBeenCalled());
    const position = await writtenPosition(listed.db);
    expect([await hasReplayed(onSecond.db, position), await hasReplayed(onFirst.db, position)]).toEqual([
      true,
      false,
    ]);
    await eventually(async () => expect(await replica.ask(portOf)).toBe(new URL(second.url).port));
    await expectOn(second, await open(onHosts(first.url, [first, second])));

    await worker.stop();
    address.moveTo(first.url);
    await second.crash();
    for (const { db, isAway } of [listed, moving]) {
      await eventually(() => expect(isAway()).toBe(true));
      await expect(portOf(db)).rejects.toThrow();
    }
  }, 90_000);
});
