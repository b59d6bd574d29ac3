import { type SQL, sql } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import { databaseMode } from "@/lib/platform/installation";
import { appliedMigrations } from "@/lib/platform/migrate";
import type { AddEntry } from "./archive";
import { commaList, fixTextForms, listTables } from "./catalogue";
import type { Contents } from "./format";

const batchRows = 1000;

/** Every table and the unfinished jobs, all as of one moment. */
export function dumpDatabase(db: Database, add: AddEntry): Promise<Omit<Contents, "photos">> {
  return db.transaction(
    async (tx) => {
      await fixTextForms(tx);
      const rows: Contents["rows"] = {};
      for (const table of await listTables(tx)) {
        const columns = table.columns.map(({ name }) => name);
        const values = commaList(columns.map((name) => sql`${sql.identifier(name)}::text`));
        const query = sql`select array[${values}] as item from ${sql.identifier(table.name)}`;
        rows[table.name] = await inBatches(tx, query, (batch, number) =>
          add(`tables/${table.name}/${number}.json`, JSON.stringify({ columns, rows: batch })),
        );
      }
      const jobs = await inBatches(tx, unfinishedJobs, (batch, number) =>
        add(`jobs/${number}.json`, JSON.stringify(batch)),
      );
      const [migrations, mode] = [await appliedMigrations(tx), await databaseMode(tx)];
      return { migrations, mode, rows, jobs, sequences: await readSequences(tx) };
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}

/** As the arguments that queue them again, since the queue's own tables change with its releases. */
const unfinishedJobs = sql`
  select json_build_object('task', job.task_identifier, 'payload', stored.payload, 'queue', job.queue_name,
    'run_at', job.run_at, 'max_attempts', job.max_attempts, 'key', job.key, 'priority', job.priority) as item
  from graphile_worker.jobs job join graphile_worker._private_jobs stored using (id)
  where job.attempts < job.max_attempts order by id`;

/** A cursor rather than COPY, which the embedded database cannot stream. Gives the number of rows. */
async function inBatches(
  tx: Database,
  query: SQL,
  take: (items: unknown[], number: number) => Promise<void>,
): Promise<number> {
  await tx.execute(sql`declare dump no scroll cursor for ${query}`);
  let count = 0;
  for (let number = 1; ; number++) {
    const { rows } = await tx.execute(sql.raw(`fetch ${batchRows} from dump`));
    if (rows.length === 0) break;
    count += rows.length;
    await take(
      rows.map(({ item }) => item),
      number,
    );
  }
  await tx.execute(sql`close dump`);
  return count;
}

async function readSequences(tx: Database): Promise<Contents["sequences"]> {
  const { rows } = await tx.execute<{ name: string; value: string }>(sql`
    select sequencename as name, last_value::text as value from pg_sequences
    where schemaname = current_schema() and last_value is not null`);
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]));
}
