import { randomBytes } from "node:crypto";
import { readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { readArchive } from "@/cli/backup/archive";
import { backUp, dumpDatabase } from "@/cli/backup/back-up";
import { restore } from "@/cli/backup/restore";
import { addMessage } from "@/lib/bookings/messages/add-message";
import { bookings } from "@/lib/bookings/tables";
import { createPhotoStore } from "@/lib/listings/photos/photo-store";
import { closedPeriods } from "@/lib/payments/tables";
import { claimDatabase } from "@/lib/platform/installation";
import { appliedMigrations, applyMigrations, compareMigrations, migrateQueue } from "@/lib/platform/migrate";
import { countInstances } from "@/lib/platform/server-database";
import { bestText, generateStreets } from "../places/generated-best";
import { importText } from "../places/support";
import { fill } from "../stored-data/fill";
import { log, openInstallation } from "../stored-data/installation";
import { testClock } from "../support/clock";
import { runOprit } from "../support/command-line";
import { createDataDir, createTestDatabase, engines, openMigrated } from "../support/database";
import { describeWith } from "../support/describe-with";
import { temporaryFolder } from "../support/processes";
import { addSpot } from "../support/spots";
import { altered, everyRow, inDatabase, newPlace } from "./backup-support";

let used: Awaited<ReturnType<typeof openInstallation>>;
let file: string;

beforeAll(async () => {
  used = await openInstallation({ dataDir: await createDataDir() }, testClock());
  await fill(used);
  // A restore must bring back entries that nobody could book any more.
  await used.db.insert(closedPeriods).values({ lastDay: "2099-12-31", closedAt: used.clock.now() });
  const [booking] = await used.db.select().from(bookings).limit(1);
  for (let sent = 0; sent < 11; sent++)
    await addMessage(used, booking, { author: "guest", photo: randomBytes(10_000), isSilent: true });
  await addSpot(used, { name: 'NULL, "quoted" \\ {x} 🚗', description: "NULL", directions: "a\tb\nc" });
  await importText(used, bestText(generateStreets({ count: 8, towns: 1 })));
  const { dataDir } = used.settings;
  file = path.join(dataDir, "used.tar.gz");
  // Another process, while this one runs the database.
  expect(await runOprit(["backup", file, "--data-dir", dataDir])).toMatchObject({ code: 0 });
}, 180_000);
afterAll(() => used.close().then(() => rm(used.settings.dataDir, { recursive: true })));

async function photosOf({ settings }) {
  const store = createPhotoStore(settings);
  return Promise.all((await store.list("")).sort().map(async (name) => [name, await store.get(name)]));
}
const waitingJobs = async ({ pool }) =>
  (await pool.query("select task_identifier, key, max_attempts from graphile_worker.jobs order by id")).rows;

describeWith("PostgreSQL", "between the two databases", () => {
  test("a used embedded database goes to PostgreSQL and back with every row, job and photo", async () => {
    const rows = await everyRow(used);
    for (const table of [
      "bookings",
      "ledger_lines",
      "transfers",
      "audit_log",
      "street_houses",
      "message_photos",
    ])
      expect(rows[table].length).toBeGreaterThan(3);
    expect((await stat(file)).mode & 0o777).toBe(0o600);

    const [server, back] = [await newPlace("postgres"), await newPlace("embedded")];
    const { dataDir, DATABASE_URL } = server.settings;
    const result = await runOprit(["restore", file, "--data-dir", dataDir], { env: { DATABASE_URL } });
    expect(result).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`bookings: ${rows.bookings.length}`),
    });
    const second = path.join(dataDir, "second.tar.gz");
    await backUp(server, { file: second });
    await restore(back, { file: second });

    for (const place of [server, back]) {
      expect(await photosOf(place)).toEqual(await photosOf(used));
      expect(await photosOf(place)).toHaveLength(12);
      await inDatabase(place, async (database) => {
        expect(await everyRow(database)).toEqual(rows);
        expect(await waitingJobs(database)).toEqual(await waitingJobs(used));
        await expect(database.pool.query("delete from ledger_lines")).rejects.toThrow("append-only");
        await expect(database.pool.query("delete from bookings")).rejects.toThrow("foreign key");
        await expect(claimDatabase(database, "production", log)).rejects.toThrow("belongs to `oprit demo`");
        const next = await database.pool.query(
          "select nextval(pg_get_serial_sequence('ledger_lines', 'id')) > max(id) as is_free from ledger_lines",
        );
        expect(next.rows).toEqual([{ is_free: true }]);
      });
    }
  });

  test("a user that only owns its database can restore, and replace", async () => {
    const place = await newPlace("postgres");
    const url = new URL(place.settings.DATABASE_URL);
    const name = url.pathname.slice(1);
    const superuser = { settings: { ...place.settings } };
    await inDatabase(superuser, ({ pool }) =>
      pool.query(`create role ${name} login password 'test'; alter database ${name} owner to ${name}`),
    );
    onTestFinished(() =>
      inDatabase(superuser, ({ pool }) =>
        pool.query(`reassign owned by ${name} to current_user; drop role ${name}`),
      ),
    );
    place.settings.DATABASE_URL = Object.assign(url, { username: name, password: "test" }).href;
    await restore(place, { file });
    await restore(place, { file, replace: true });
    expect(await inDatabase(place, everyRow)).toEqual(await everyRow(used));
  });

  test("a backup holds the photos that come and go while it reads the tables, and no drawings", async () => {
    const { pool, url, close } = await createTestDatabase("postgres");
    const dataDir = await temporaryFolder();
    onTestFinished(() => close().then(() => rm(dataDir, { recursive: true })));
    const settings = { dataDir, DATABASE_URL: url };
    const [store, own] = [createPhotoStore(settings), path.join(dataDir, "own.tar.gz")];
    for (const key of ["leaving", "drawn-lot-1"]) await store.put(`${key}/320.webp`, Buffer.from(key));

    const blocker = await pool.connect();
    await blocker.query("begin; lock table users");
    const backingUp = backUp({ settings, clock: testClock(), log }, { file: own });
    const blocked = `select from pg_locks join pg_database on oid = database
      where datname = current_database() and not granted`;
    await vi.waitUntil(async () => (await pool.query(blocked)).rowCount > 0, 30_000);
    await store.delete("leaving/320.webp");
    await store.put("arriving/320.webp", Buffer.from("arriving"));
    await blocker.query("commit").finally(() => blocker.release());
    await backingUp;

    const photos = [];
    for await (const { name } of readArchive(own)) if (name.startsWith("photos/")) photos.push(name);
    expect(photos).toEqual(["photos/leaving/320.webp", "photos/arriving/320.webp"]);
  });

  test("a backup is of one moment, and carries a table that it has never heard of", async () => {
    const { db, pool, close } = await createTestDatabase("postgres");
    onTestFinished(close);
    await pool.query(`create table added (a int, twice int generated always as (a * 2) stored);
      insert into added select generate_series(1, 2500)`);
    const batches = [];
    const { rows } = await dumpDatabase(db, async (name, content) => {
      if (name.startsWith("tables/added/")) batches.push(JSON.parse(content));
      await addSpot({ db });
    });
    expect(rows).toMatchObject({ added: 2500, spots: 0, users: 0 });
    expect(batches.map(({ columns, rows }) => [columns, rows.length])).toEqual([
      [["a"], 1000],
      [["a"], 1000],
      [["a"], 500],
    ]);
  });
});

test("a backup of an older schema is migrated", async () => {
  const [old, target] = [await newPlace(), await newPlace()];
  await rm(path.join(old.settings.dataDir, "database"), { recursive: true, force: true });
  const all = compareMigrations([]).missing.map(({ folderMillis }) => folderMillis);
  await inDatabase(old, async ({ db, pool }) => {
    await migrateQueue(pool, log);
    await db.transaction((tx) => applyMigrations(tx, all.slice(0, 2)));
    await db.execute(sql`insert into users (id, email) values ('early', 'early@example.com')`);
  });
  const early = path.join(old.settings.dataDir, "early.tar.gz");
  expect((await backUp(old, { file: early })).migrations).toHaveLength(2);
  await restore(target, { file: early });
  await inDatabase(target, async ({ db }) => {
    expect(await appliedMigrations(db)).toEqual(all);
    expect(await addSpot({ db }, { ownerEmail: "early@example.com" })).toMatchObject({ ownerId: "early" });
  });
});

test("data is replaced only on request, and never by a file that cannot be restored whole", async () => {
  const place = await newPlace();
  const database = await openMigrated(place.settings, log);
  await addSpot(database);
  const before = await everyRow(database).finally(database.close);
  await expect(restore(place, { file })).rejects.toThrow("--replace");

  const bytes = await readFile(file);
  const holding = (content) => writeFile(`${file}.bad`, content).then(() => `${file}.bad`);
  const editing = (entry, edit) => () =>
    altered(file, (name, content) => (name === entry ? edit(String(content)) : content));
  const cases = [
    ["does not exist", async () => `${file}.absent`],
    ["not a backup", () => holding("")],
    ["not a backup", () => holding("name,lat,lng")],
    ["not a backup", () => holding(gzipSync("name,lat,lng"))],
    ["cut short", () => holding(bytes.subarray(0, bytes.length / 2))],
    ["cut short", () => holding(bytes.subarray(0, -4))],
    ["cut short", editing("tables/ledger_lines/1.json", () => undefined)],
    [
      "damaged",
      () =>
        altered(file, (name, content, add) =>
          name === "contents.json" ? add("demo/sandbox/../../x", "x").then(() => content) : content,
        ),
    ],
    ["newer release", editing("oprit.json", (text) => text.replace('"format":1', '"format":2'))],
    ["newer release", editing("contents.json", (text) => text.replace('"migrations": [', "$&1,"))],
    // Sound as a file, so this one fails halfway through the transaction.
    [
      "Failed query",
      editing("tables/users/1.json", (text) => text.replace('"true"', '"x"').replace('"false"', '"x"')),
    ],
  ];
  for (const [sentence, make] of cases)
    await expect(restore(place, { file: await make(), replace: true })).rejects.toThrow(sentence);
  expect(await inDatabase(place, everyRow)).toEqual(before);

  await restore(place, { file, replace: true });
  expect(await inDatabase(place, everyRow)).toEqual(await everyRow(used));
});

test.each(engines)("restore refuses a running server, and a demo over production, on %s", async (engine) => {
  const place = await newPlace(engine);
  const server = await openMigrated(place.settings, log);
  await claimDatabase(server, "production", log);
  server.watch();
  if (engine === "postgres") await vi.waitUntil(() => countInstances(server.db), 10_000);
  await expect(restore(place, { file, replace: true })).rejects.toThrow("Stop every instance");
  await server.close();
  await vi.waitFor(
    () => expect(restore(place, { file, replace: true })).rejects.toThrow("simulated payments"),
    30_000,
  );
});

test("APP_SECRET stays out of the file, and restore says when it differs", async () => {
  const withSecret = (context, APP_SECRET) => ({ ...context, settings: { ...context.settings, APP_SECRET } });
  const [place, secret] = [await newPlace(), "the secret of the old installation"];
  await (await openMigrated(place.settings, log)).close();
  const own = path.join(place.settings.dataDir, "own.tar.gz");
  expect(JSON.stringify(await backUp(withSecret(place, secret), { file: own }))).not.toContain(secret);
  expect(await restore(withSecret(place, secret), { file: own })).toMatchObject({ lacksSecret: false });
  expect(await restore(withSecret(place, "another"), { file: own })).toMatchObject({ lacksSecret: true });
});

test("a backup that cannot be made says why, and leaves no file", async () => {
  const { dataDir } = used.settings;
  const before = await readdir(dataDir);
  await expect(backUp(used, { file: path.join(dataDir, "absent/x.tar.gz") })).rejects.toThrow("Cannot write");
  await expect(backUp(used, { file: dataDir })).rejects.toThrow("is not a file");
  const elsewhere = { ...used, settings: { dataDir: path.join(dataDir, "mistyped") } };
  await expect(backUp(elsewhere, { file })).rejects.toThrow("nothing to back up");
  expect(await readdir(dataDir)).toEqual(before);
});
