import { once } from "node:events";
import { mkdir, rename, rm, stat } from "node:fs/promises";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { latestTerm, succeed } from "@/lib/platform/embedded/ownership";
import { createLogger } from "@/lib/platform/log";
import { openDatabase } from "@/lib/platform/open-database";
import { fromSource, startNode } from "../support/command-line";
import { createDataDir } from "../support/database";
import { temporaryFolder } from "../support/processes";

const open = (dataDir) => openDatabase({ dataDir }, createLogger("silent"));

/** An open database with a table of notes. This process owns it. */
async function openWithNotes(dataDir) {
  onTestFinished(() => rm(dataDir, { recursive: true, force: true }));
  const database = await open(dataDir);
  await database.pool.query("create table notes (writer text, number int)");
  return database;
}

function startWriter(...args) {
  const writer = startNode([...fromSource("tests/platform/writer-process.ts"), ...args.map(String)]);
  onTestFinished(() => writer.stop("SIGKILL"));
  return { ...writer, printed: (line) => writer.until(() => writer.output.stdout.includes(`${line}\n`)) };
}

async function countNotes({ pool }) {
  const { rows } = await pool.query("select writer, count(*)::int from notes group by writer");
  return Object.fromEntries(rows.map(({ writer, count }) => [writer, count]));
}

test("pooled connections keep their transactions apart, also through errors and large values", async () => {
  const database = await openWithNotes(await createDataDir());
  const { pool } = database;
  await Promise.all(
    Array.from({ length: 40 }, async (_, number) => {
      const client = await pool.connect();
      await client.query("begin");
      await client.query("insert into notes values ($1, $2)", [number % 2 ? "undone" : "kept", number]);
      if (number % 2)
        await expect(client.query("select 1 / $1::int", [0])).rejects.toThrow("division by zero");
      await client.query("commit");
      client.release();
    }),
  );
  expect(await countNotes(database)).toEqual({ kept: 20 });

  const large = "é".repeat(2_000_000);
  expect((await pool.query("select $1::text as echo", [large])).rows[0].echo === large).toBe(true);

  await pool.query("create extension if not exists pg_trgm; create extension if not exists unaccent");
  expect((await pool.query("select similarity(unaccent('Liège'), 'Liege')")).rows).toEqual([
    { similarity: 1 },
  ]);

  const listener = await pool.connect();
  await listener.query("listen news");
  const [[heard]] = await Promise.all([once(listener, "notification"), pool.query("notify news, 'hello'")]);
  expect(heard.payload).toBe("hello");
  listener.release();
  await database.close();
});

test("processes that start together take over from each other and lose nothing", async () => {
  const dataDir = await createDataDir();
  await (await openWithNotes(dataDir)).close();
  const results = await Promise.all(
    Object.entries({ a: 20, b: 200, c: 400 }).map(
      ([name, count]) => startWriter(dataDir, name, count).exited,
    ),
  );
  expect(results.map(({ code, stderr }) => [code, stderr])).toEqual(Array(3).fill([0, ""]));
  const database = await open(dataDir);
  expect(await countNotes(database)).toEqual({ a: 20, b: 200, c: 400 });
  await database.close();
});

test("a client carries on unharmed when the owner leaves in the middle of its work", async () => {
  const dataDir = await createDataDir();
  const owner = await openWithNotes(dataDir);
  const client = startWriter(dataDir, "client", 1000);
  await client.printed(5);
  await owner.close();
  expect(await client.exited).toMatchObject({ code: 0, stderr: "" });
  const database = await open(dataDir);
  expect(await countNotes(database)).toEqual({ client: 1000 });
  await database.close();
});

test("kill -9 of the owner keeps every commit, and leaves no lock behind", async () => {
  const dataDir = await createDataDir();
  await (await openWithNotes(dataDir)).close();
  const owner = startWriter(dataDir, "owner", Infinity);
  await owner.printed(50);
  const client = await open(dataDir);
  const { stdout } = await owner.stop("SIGKILL");
  const acknowledged = stdout.trim().split("\n").length;
  expect((await countNotes(client)).owner).toBeGreaterThanOrEqual(acknowledged);
  await client.close();
});

test("kill -9 of a client rolls its open transaction back", async () => {
  const dataDir = await createDataDir();
  const owner = await openWithNotes(dataDir);
  const client = startWriter(dataDir, "client", 3, "hold");
  await client.printed("holding");
  await client.stop("SIGKILL");
  expect(await countNotes(owner)).toEqual({ client: 3 });
  await owner.close();
});

test("a path too long for a socket works, and only this user can enter the socket's folder", async () => {
  const parent = await temporaryFolder();
  onTestFinished(() => rm(parent, { recursive: true }));
  const dataDir = path.join(parent, "Mijn documenten é ".repeat(10), "data");
  await mkdir(path.dirname(dataDir));
  await rename(await createDataDir(), dataDir);
  const owner = await openWithNotes(dataDir);
  await startWriter(dataDir, "client", 2).exited;
  expect(await countNotes(owner)).toEqual({ client: 2 });
  expect((await stat(path.join(dataDir, "run"))).mode & 0o777).toBe(0o700);
  await owner.close();
});

test("of those who saw one owner die, one succeeds it, however late the others act", async () => {
  const folder = await temporaryFolder();
  onTestFinished(() => rm(folder, { recursive: true }));
  const seen = latestTerm(folder);
  expect([succeed(folder, seen, "first"), succeed(folder, seen, "rival")]).toEqual([true, false]);
  expect(succeed(folder, latestTerm(folder), "second")).toBe(true);
  expect(succeed(folder, seen, "sleeper")).toBe(false);
  expect(latestTerm(folder)).toEqual({ number: 2, socketName: "second" });
});
