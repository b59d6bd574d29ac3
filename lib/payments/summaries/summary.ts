import { and, getTableColumns, inArray, isNotNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { Database } from "@/lib/platform/database";
import { unsummed } from "./tables";

// A summary stores what a query says of each booking, and may add those parts up. It is never out of date: triggers
// note each booking that changes, and a reader counts those afresh, in the same statement. The sweep only keeps them
// few. After a change to what `count` gives, a migration must note every booking in `unsummed` again.

export interface Summary {
  table: PgTable;
  /** The parts of the bookings in an array of ids, with the table's column names. */
  count(db: Database, bookingIds: SQL): SQLWrapper;
  /** The columns to add up, if the table also keeps sums. Parts that agree in the others become one sum. */
  figures?: PgColumn[];
}

/** Everyone's, if undefined. */
export type Owners = string[] | undefined;

export const ownedBy = (owners: Owners) => (owners ? inArray(sql`owner_id`, owners) : sql`true`);

/** An array, which the planner takes for short, so that it reaches each booking by an index. */
const changedIds = (owners: Owners) =>
  sql`array(select distinct booking_id from ${unsummed} where ${and(ownedBy(owners), isNotNull(unsummed.bookingId))})`;

/** Each booking's parts as they are now. Select from it as from the summary's table. */
export function currentParts(db: Database, summary: Summary, owners: Owners): SQL {
  return sql`(${unchangedParts(summary, owners)} union all ${counted(db, summary, changedIds(owners))}) as ${summary.table}`;
}

/**
 * Rows to add up, to select from as from the summary's table. Some take back an earlier part, so a group is empty if
 * its `parts` come to zero. The month around `now` comes part by part, so that `countsAt` can be compared with it.
 */
export function currentSums(db: Database, summary: Summary, owners: Owners, now: Date): SQL {
  const { table } = summary;
  const start = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth()));
  const end = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + 1));
  const isThisMonth = sql`(counts_at >= ${start} and counts_at < ${end})`;
  return sql`(
    select ${columnsOf(summary)} from ${table} where booking_id is null and ${ownedBy(owners)} and not ${isThisMonth}
    union all ${unchangedParts(summary, owners)} and ${isThisMonth}
    union all select ${negated(summary)} from ${table} where booking_id = any(${changedIds(owners)}) and not ${isThisMonth}
    union all ${counted(db, summary, changedIds(owners))}
  ) as ${table}`;
}

/** Replaces the stored parts of these bookings, and moves the sums by the difference. One caller at a time. */
export async function recount(tx: Database, summary: Summary, bookingIds: string[]): Promise<void> {
  const { table } = summary;
  const ids = sql`array(select unnest(${sql.param(bookingIds)}::uuid[]))`;
  const columns = columnsOf(summary);
  const replace = sql`
    with gone as (delete from ${table} where booking_id = any(${ids}) returning *),
    fresh as (insert into ${table} (${columns}) ${counted(tx, summary, ids)} returning *)`;
  if (!summary.figures) return void (await tx.execute(sql`${replace} select`));

  const summed = eachColumn(summary, (name, isFigure) => {
    if (isFigure) return `sum(${name})`;
    return { booking_id: "null::uuid", counts_at: "date_trunc('month', counts_at, 'UTC')" }[name] ?? name;
  });
  const keys = namesOf(summary).flatMap(({ isFigure }, index) => (isFigure ? [] : index + 1));
  await tx.execute(sql`${replace},
    moved as (select ${negated(summary)} from gone union all select ${columns} from fresh),
    earlier as (
      delete from ${table} where booking_id is null and (owner_id, period) in (select owner_id, period from moved)
      returning ${columns})
    insert into ${table} (${columns})
    select ${summed} from (table moved union all table earlier) as each
    group by ${sql.raw(keys.join())} having sum(parts) > 0`);
}

/** The plain query, with the table's columns in their order. */
export const counted = (db: Database, summary: Summary, bookingIds: SQL) =>
  sql`select ${columnsOf(summary)} from (${summary.count(db, bookingIds).getSQL()}) as counted`;

/** `not in` a short list is always hashed, whatever the statistics say of a table that fills and empties each minute. */
const unchangedParts = (summary: Summary, owners: Owners) => sql`
  select ${columnsOf(summary)} from ${summary.table}
  where booking_id is not null and ${ownedBy(owners)}
    and booking_id not in (select unnest(${changedIds(owners)}))`;

const namesOf = ({ table, figures = [] }: Summary) =>
  Object.entries(getTableColumns(table)).map(([key, column]) => ({
    name: toSnakeCase(key),
    isFigure: key === "parts" || figures.includes(column),
  }));

const eachColumn = (summary: Summary, write: (name: string, isFigure: boolean) => string) =>
  sql.raw(
    namesOf(summary)
      .map(({ name, isFigure }) => write(name, isFigure))
      .join(", "),
  );

const columnsOf = (summary: Summary) => eachColumn(summary, (name) => name);

const negated = (summary: Summary) =>
  eachColumn(summary, (name, isFigure) => (isFigure ? `-${name} as ${name}` : name));

export const sumOf = (figure: SQLWrapper) => sql`coalesce(sum(${figure}), 0)`.mapWith(Number);

/** For `having`, on `currentSums`. */
export const hasParts = sql`sum(parts) > 0`;
