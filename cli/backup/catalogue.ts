import { type SQLChunk, sql } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";

export interface Table {
  name: string;
  /** Without generated columns, which the database computes again. */
  columns: { name: string; type: string }[];
}

export const ourSchema = sql`(select oid from pg_namespace where nspname = current_schema())`;

/** Asks the database itself, so that a backup needs no word about a new table or column. */
export async function listTables(db: Database): Promise<Table[]> {
  const { rows } = await db.execute<Table & Record<string, unknown>>(sql`
    select relname as name,
      json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum) as columns
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = ${ourSchema} and relkind = 'r' and relname <> 'schema_migrations'
      and attnum > 0 and not attisdropped and attgenerated = ''
    group by relname order by relname`);
  return rows;
}

/** Makes values read and write as the same text on every server. */
export async function fixTextForms(tx: Database): Promise<void> {
  await tx.execute(sql`
    select set_config(name, value, true) from (values ('datestyle', 'ISO, YMD'), ('intervalstyle', 'postgres'),
      ('timezone', 'UTC'), ('extra_float_digits', '3'), ('bytea_output', 'hex')) as fixed (name, value)`);
}

export const commaList = (parts: SQLChunk[]) => sql.join(parts, sql`, `);
