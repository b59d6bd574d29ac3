import { readdirSync } from "node:fs";
import { is } from "drizzle-orm";
import { CasingCache } from "drizzle-orm/casing";
import { getTableConfig, PgTable } from "drizzle-orm/pg-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { claimDatabase } from "@/lib/platform/installation";
import { createLogger } from "@/lib/platform/log";
import { migrate } from "@/lib/platform/migrate";
import { openDatabase } from "@/lib/platform/open-database";
import journal from "@/migrations/meta/_journal.json";
import { suiteContext } from "../support/context";
import { createServerDatabase, engines } from "../support/database";
import { describeWith } from "../support/describe-with";

const log = createLogger("silent");

const tables = Object.values(import.meta.glob("../../lib/**/tables.ts", { eager: true }))
  .flatMap(Object.values)
  .filter((value) => is(value, PgTable));

test("the journal lists every migration, in order", () => {
  const files = readdirSync("migrations").filter((name) => name.endsWith(".sql"));
  expect(journal.entries.map(({ tag }) => `${tag}.sql`)).toEqual(files.sort());
  expect(new Set(journal.entries.map(({ when }) => when)).size).toBe(files.length);
});

describe.each(engines)("on %s", (engine) => {
  const context = suiteContext({ engine });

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
    await claimDatabase(context.db, "demo");
    await claimDatabase(context.db, "demo");
    await expect(claimDatabase(context.db, "production")).rejects.toThrow("belongs to `oprit demo`");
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
      Array.from({ length: 6 }, () => openDatabase({ DATABASE_URL: url }, log)),
    );
    const { rowCount } = await instances[0].pool.query("select from schema_migrations");
    await Promise.all(instances.map(({ close }) => close()));
    expect(rowCount).toBe(journal.entries.length);
  });
});
