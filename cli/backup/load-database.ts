import { type SQL, sql } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import { applyMigrations } from "@/lib/platform/migrate";
import type { Batch, Contents } from "./archive";
import { commaList, fixTextForms, listTables, ourSchema, type Table } from "./catalogue";

interface Loader {
  addRows(table: string, batch: Batch): Promise<void>;
  addJobs(json: string): Promise<void>;
}

/**
 * Replaces everything, within the caller's transaction: builds the schema that the backup had, lets
 * `load` fill it, and migrates it to this release. It needs to own the tables, and no superuser.
 */
export async function loadDatabase(
  tx: Database,
  { migrations, sequences }: Contents,
  load: (loader: Loader) => Promise<void>,
): Promise<void> {
  await runEach(tx, droppingEverything);
  await applyMigrations(tx, migrations);
  await fixTextForms(tx);
  const tables = await listTables(tx);
  const names = tables.map(({ name }) => sql.identifier(name));

  // The rows already hold what the triggers wrote, and come in no particular order.
  const addingKeys = await statements(tx, foreignKeys(sql`'add constraint %I %s'`));
  await runEach(tx, foreignKeys(sql`'drop constraint %I'`));
  for (const name of names) await tx.execute(sql`alter table ${name} disable trigger user`);
  await tx.execute(sql`truncate ${commaList(names)}`);
  await tx.execute(sql`truncate graphile_worker._private_jobs, graphile_worker._private_job_queues`);

  await load({
    addRows: (name, batch) => insertRows(tx, tables, name, batch),
    addJobs: (json) => queueJobs(tx, json),
  });

  for (const name of names) await tx.execute(sql`alter table ${name} enable trigger user`);
  for (const statement of addingKeys) await tx.execute(sql.raw(statement));
  for (const [name, value] of Object.entries(sequences))
    await tx.execute(sql`select setval(quote_ident(${name}), ${value})`);
  await applyMigrations(tx);
  await tx.execute(sql`analyze ${commaList((await listTables(tx)).map(({ name }) => sql.identifier(name)))}`);
}

/** What extensions brought stays, and so does the schema itself with its grants. */
const droppingEverything = sql`
  select format('drop %s if exists %s cascade', type, identity) as statement
  from pg_depend ours, pg_identify_object(classid, objid, 0)
  where refclassid = 'pg_namespace'::regclass and refobjid = ${ourSchema}
    and classid in ('pg_class'::regclass, 'pg_proc'::regclass, 'pg_type'::regclass)
    and not exists (select from pg_depend where (classid, objid) = (ours.classid, ours.objid) and deptype in ('e', 'i'))`;

const foreignKeys = (change: SQL) => sql`
  select format('alter table %s ' || ${change}, conrelid::regclass, conname, pg_get_constraintdef(oid)) as statement
  from pg_constraint where contype = 'f' and connamespace = ${ourSchema}`;

async function statements(tx: Database, query: SQL): Promise<string[]> {
  return (await tx.execute<{ statement: string }>(query)).rows.map(({ statement }) => statement);
}

async function runEach(tx: Database, query: SQL): Promise<void> {
  for (const statement of await statements(tx, query)) await tx.execute(sql.raw(statement));
}

/** Names and types come from the database, so nothing in the file is ever run as SQL. */
async function insertRows(tx: Database, tables: Table[], name: string, batch: Batch): Promise<void> {
  const known = tables.find((table) => table.name === name)?.columns;
  const values = batch.columns.map((column, index) => {
    const type = known?.find((candidate) => candidate.name === column)?.type;
    if (!type) throw new Error(`The backup holds ${name}.${column}, which no migration of Oprit makes.`);
    return sql.raw(`(item->>${index})::${type}`);
  });
  await tx.execute(sql`
    insert into ${sql.identifier(name)} (${commaList(batch.columns.map((column) => sql.identifier(column)))})
    overriding system value
    select ${commaList(values)} from jsonb_array_elements(${JSON.stringify(batch.rows)}) as item`);
}

async function queueJobs(tx: Database, json: string): Promise<void> {
  await tx.execute(sql`
    select count(graphile_worker.add_job(task, coalesce(payload, 'null'), queue, run_at, max_attempts, key, priority))
    from json_to_recordset(${json})
      as job (task text, payload json, queue text, run_at timestamptz, max_attempts int, key text, priority int)`);
}
