import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { is } from "drizzle-orm";
import { CasingCache } from "drizzle-orm/casing";
import { getTableConfig, PgTable } from "drizzle-orm/pg-core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { claimDatabase } from "@/lib/platform/installation";
import { createLogger } from "@/lib/platform/log";
import { applyMigrations, migrate, migrateQueue } from "@/lib/platform/migrate";
import { openDatabase } from "@/lib/platform/open-database";
import { countInstances } from "@/lib/platform/server-database";
import journal from "@/migrations/meta/_journal.json";
import { describeSchema } from "@/scripts/describe-schema";
import { runOprit } from "../support/command-line";
import { suiteContext } from "../support/context";
import { createServerDatabase, engines, openMigrated } from "../support/database";
import { describeWith } from "../support/describe-with";
import { freePorts } from "../support/ports";
import { temporaryFolder } from "../support/processes";

const log = createLogger("silent");

const tables = Object.values(import.meta.glob("../../lib/**/tables.ts", { eager: true }))
  .flatMap(Object.values)
  .filter((value) => is(value, PgTable));

/** The migrations up to this one are numbered by topic. */
const lastNumbered = "0262_case_findings";

function expectMigrationsInOrder(folder) {
  const { entries } = JSON.parse(readFileSync(path.join(folder, "meta/_journal.json"), "utf8"));
  const files = readdirSync(folder).filter((name) => name.endsWith(".sql"));
  expect(entries.map(({ tag }) => `${tag}.sql`)).toEqual(files.sort());
  const times = entries.map(({ when }) => when);
  expect(times).toEqual([...new Set(times)].sort((one, other) => one - other));
  for (const { tag, when } of entries.filter(({ tag }) => tag > lastNumbered)) {
    const named = tag.replace(
      /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)_[a-z][a-z0-9_]*$/,
      "$1-$2-$3T$4:$5:$6.000Z",
    );
    expect(named).toBe(new Date(when).toISOString());
  }
  expect(entries.findIndex(({ tag }) => tag === lastNumbered)).toBe(30);
  return entries;
}

test("the journal lists every migration in order, and each after the numbered ones is named by its time", () => {
  expectMigrationsInOrder("migrations");
});

test("`npm run migration` adds one that keeps those rules", async () => {
  const cwd = await temporaryFolder();
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  cpSync("migrations", path.join(cwd, "migrations"), { recursive: true });
  const began = Date.now() - 1000;
  const script = path.resolve("scripts/new-migration.ts");
  execFileSync(path.resolve("node_modules/.bin/tsx"), [script, "weekly_patterns"], { cwd });
  const added = expectMigrationsInOrder(path.join(cwd, "migrations")).slice(journal.entries.length);
  expect(added).toMatchObject([{ tag: expect.stringMatching(/^\d{14}_weekly_patterns$/) }]);
  expect(added[0].when).toBeGreaterThan(began);
});

describe.each(engines)("on %s", (engine) => {
  const context = suiteContext({ engine });

  if (engine === "embedded")
    test("schema.sql is current; `npm run schema` writes it", async () => {
      expect(readFileSync("schema.sql", "utf8")).toBe(await describeSchema(context.pool));
    });

  test("every column that Drizzle knows is in the database, with its type, and none that an insert needs is left out", async () => {
    const casing = new CasingCache("snake_case");
    const declared = [];
    for (const table of new Set(tables)) {
      const { name, columns } = getTableConfig(table);
      for (const column of columns) {
        const type = column.getSQLType().replace("bigserial", "bigint").replace("serial", "integer");
        const { rows } = await context.pool.query("select $1::regtype::text as type", [type]);
        declared.push(
          `${name}.${casing.getColumnCasing(column)} ${rows[0].type}${column.notNull ? " not null" : ""}`,
        );
      }
    }
    const { rows } = await context.pool.query(
      `
      select relname || '.' || attname || ' ' || atttypid::regtype::text
        || case when attnotnull then ' not null' else '' end as line,
        attnotnull and not atthasdef and relname = any($1) as needed
      from pg_attribute join pg_class on pg_class.oid = attrelid
      where relnamespace = 'public'::regnamespace and relkind = 'r' and attnum > 0 and not attisdropped`,
      [tables.map((table) => getTableConfig(table).name)],
    );
    expect(declared.length).toBeGreaterThan(0);
    expect(declared.filter((line) => !rows.some((row) => row.line === line))).toEqual([]);
    expect(rows.filter(({ line, needed }) => needed && !declared.includes(line))).toEqual([]);
  });

  test("the first kind of server keeps the database, and the other is refused", async () => {
    await claimDatabase(context, "demo", log);
    await claimDatabase(context, "demo", log);
    await expect(claimDatabase(context, "production", log)).rejects.toThrow("belongs to `oprit demo`");
  });

  test("a database from a newer release is refused", async () => {
    await context.pool.query("insert into schema_migrations select max(id) + 1 from schema_migrations");
    await expect(migrate(context.pool, log)).rejects.toThrow("A newer release");
  });
});

describeWith("PostgreSQL", "instances that start together", () => {
  test("all come up on an empty database, which is migrated once", async () => {
    const { url, drop } = await createServerDatabase();
    onTestFinished(drop);
    const instances = await Promise.all(
      Array.from({ length: 6 }, () => openMigrated({ DATABASE_URL: url }, log)),
    );
    const { rowCount } = await instances[0].pool.query("select from schema_migrations");
    await Promise.all(instances.map(({ close }) => close()));
    expect(rowCount).toBe(journal.entries.length);
  });
});

describeWith("PostgreSQL", "a production database of an earlier release", () => {
  test("is migrated by `oprit migrate`, and left as it is by the demo and other commands", async () => {
    const { url, drop } = await createServerDatabase();
    const { db, pool, close } = await openDatabase({ DATABASE_URL: url }, log);
    onTestFinished(() => close().then(drop));
    const earlier = journal.entries.slice(0, -1).map(({ when }) => when);
    await migrateQueue(pool, log);
    await db.transaction((tx) => applyMigrations(tx, earlier));
    await pool.query("insert into installation (mode) values ('production')");
    const env = { DATABASE_URL: url, PUBLIC_URL: "https://oprit.test", APP_SECRET: "s".repeat(32) };
    const run = (...args) => runOprit(args, { env });

    const [demo, tokens] = [
      await run("demo", "--port", String(await freePorts(2))),
      await run("tokens", "list"),
    ];
    expect(demo).toMatchObject({ code: 1, stderr: expect.stringContaining("belongs to `oprit start`") });
    expect(tokens).toMatchObject({ code: 1, stderr: expect.stringContaining("`oprit migrate`") });
    const server = await openDatabase({ DATABASE_URL: url }, log);
    server.watch();
    await vi.waitUntil(() => countInstances(db), 10_000);
    expect(await run("migrate")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Stop every instance"),
    });
    await server.close();
    expect((await pool.query("select from schema_migrations")).rowCount).toBe(earlier.length);

    expect(await run("migrate")).toMatchObject({ code: 0, stdout: expect.stringMatching(/applied.*: 1\./) });
    expect((await run("tokens", "list")).code).toBe(0);
  });
});
