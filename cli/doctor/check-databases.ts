import { setTimeout as pause } from "node:timers/promises";
import { and, count, isNull, lt, sql } from "drizzle-orm";
import { minuteMs } from "@/lib/core/brussels-time";
import type { Database } from "@/lib/platform/database";
import { hasEmbeddedDatabase } from "@/lib/platform/embedded/embedded-database";
import { databaseMode } from "@/lib/platform/installation";
import { appliedMigrations, compareMigrations } from "@/lib/platform/migrate";
import { openDatabase } from "@/lib/platform/open-database";
import { hasReplayed, longestLagMs, writtenPosition } from "@/lib/platform/replica";
import { countInstances, serverDatabase } from "@/lib/platform/server-database";
import { hasFailed, jobs } from "@/lib/staff/finance/failed-jobs";
import { connectionsOf } from "../server/processes/count-processes";
import { checkStreets } from "./check-places";
import type { DoctorContext, Finding } from "./finding";
import { type Diagnosis, fault, ok, orFault, reasonOf, warning } from "./finding";

/** The database, its migrations, its replica and its jobs. */
export async function checkDatabases(
  context: DoctorContext,
): Promise<{ isDemo: boolean; findings: Diagnosis }> {
  const { settings, log } = context;
  const isEmbedded = !settings.DATABASE_URL;
  if (isEmbedded && !hasEmbeddedDatabase(settings.dataDir))
    return {
      isDemo: true,
      findings: { Database: [ok(`None yet. The demo makes one in ${settings.dataDir}.`)] },
    };
  try {
    const { db, close } = await openDatabase(settings, log);
    return await examineOpen(context, db, isEmbedded).finally(close);
  } catch (error) {
    const reason = reasonOf(error as Error);
    const fix = isEmbedded
      ? "Restore a backup into a new --data-dir."
      : connectionFix(reason, "DATABASE_URL");
    return { isDemo: isEmbedded, findings: { Database: [fault(reason, fix)] } };
  }
}

async function examineOpen(context: DoctorContext, db: Database, isEmbedded: boolean) {
  const isUsed = (await appliedMigrations(db)).length > 0;
  const mode = await databaseMode(db);
  const isDemo = mode ? mode === "demo" : isEmbedded;
  return {
    isDemo,
    findings: {
      Database: isEmbedded ? [ok(`Embedded, in ${context.settings.dataDir}.`)] : await checkPostgres(db),
      Migrations: await checkMigrations(db),
      Replica: await checkReplica(context, db),
      Jobs: isUsed ? await checkJobs(context, db) : [],
      Places: isDemo ? [] : await checkStreets(context, db, isUsed),
    },
  };
}

/** Multiranges came with 14. */
const oldestPostgres = 14;

function connectionFix(reason: string, setting: string): string {
  if (/certificate|altnames/i.test(reason))
    return `The server signs with an authority of its own. Download its certificate and add sslrootcert=FILE to ${setting}, or write sslmode=require.`;
  if (/no encryption|SSL off|SSL.* required/i.test(reason)) return `Add sslmode=require to ${setting}.`;
  if (/does not support SSL/i.test(reason))
    return `Turn on TLS at the server, or take sslmode out of ${setting}.`;
  if (/timeout|ETIMEDOUT/i.test(reason))
    return "Nothing answers. Let this machine through the database's firewall, which DigitalOcean calls trusted sources.";
  if (/too many clients|connection slots/i.test(reason))
    return `Raise max_connections: an instance needs ${connectionsOf(1)} with one process, and ${connectionsOf(4)} with four.`;
  return `Check that PostgreSQL runs, and the host, port, database, user and password in ${setting}.`;
}

async function checkPostgres(db: Database): Promise<Finding[]> {
  const { rows } = await db.execute(sql`
    select current_setting('server_version_num')::int / 10000 as version, pg_is_in_recovery() as is_standby,
      current_setting('server_encoding') = 'UTF8' as is_unicode,
      coalesce(has_schema_privilege(current_schema(), 'create'), false)
        and has_database_privilege(current_database(), 'create') as may_create,
      exists (select from pg_available_extensions where name = 'pg_trgm') as has_trigrams`);
  const { version, is_standby, is_unicode, may_create, has_trigrams } = rows[0] ?? {};
  const faults = [
    Number(version) < oldestPostgres &&
      fault(`PostgreSQL ${version} is too old.`, `Use ${oldestPostgres} or later.`),
    is_standby && fault("This is a read-only standby.", "Point DATABASE_URL at the primary."),
    !is_unicode && fault("The database is not UTF-8.", "Create one with `createdb --encoding UTF8`."),
    !may_create && fault("This user cannot create tables.", "Make it the owner of the database."),
    !has_trigrams && fault("The extension pg_trgm is missing.", "Install PostgreSQL's contrib package."),
  ].filter((finding): finding is Finding => Boolean(finding));
  if (faults.length > 0) return faults;
  return [ok(`PostgreSQL ${version}. Running instances: ${await countInstances(db)}.`)];
}

async function checkMigrations(db: Database): Promise<Finding[]> {
  const applied = await appliedMigrations(db);
  const { missing, isNewer } = compareMigrations(applied);
  if (isNewer)
    return [fault("A newer release has used this database.", "Install that release or a later one.")];
  if (applied.length === 0) return [ok("The database is new. The first start makes its tables.")];
  if (missing.length === 0) return [ok("Up to date.")];
  return [
    warning(
      `Still to apply: ${missing.length}.`,
      "Run `oprit backup`, stop the servers, then `oprit migrate`.",
    ),
  ];
}

export async function checkReplica({ settings, log }: DoctorContext, primary: Database): Promise<Finding[]> {
  const { DATABASE_URL, DATABASE_READ_URL } = settings;
  if (!DATABASE_READ_URL) return [ok("None. Search reads the primary.")];
  if (!DATABASE_URL) return [warning("The embedded database has no replica.", "Unset DATABASE_READ_URL.")];
  const replica = serverDatabase(DATABASE_READ_URL, log, 1, "replica");
  const fix = (reason: string) =>
    `${connectionFix(reason, "DATABASE_READ_URL")} Until then search reads the primary.`;
  return orFault(fix, async () => {
    const position = await writtenPosition(primary);
    for (let waited = 0; !(await hasReplayed(replica.db, position)); waited += 250) {
      if (waited >= longestLagMs)
        return [
          fault("It is behind, so search reads the primary.", "See `pg_stat_replication` on the primary."),
        ];
      await pause(250);
    }
    if (String(await appliedMigrations(replica.db)) !== String(await appliedMigrations(primary)))
      return [fault("It is no copy of the primary.", "Name the same database on a streaming standby.")];
    return [ok("Up to date with the primary.")];
  }).finally(replica.close);
}

const overdueMinutes = 5;

async function checkJobs({ clock }: DoctorContext, db: Database): Promise<Finding[]> {
  const dueBefore = new Date(clock.now().getTime() - overdueMinutes * minuteMs);
  const isOverdue = and(
    lt(jobs.runAt, dueBefore),
    isNull(jobs.lockedAt),
    lt(jobs.attempts, jobs.maxAttempts),
  );
  const overdue = await db.$count(jobs, isOverdue);
  const failing = await db
    .select({ task: jobs.task, jobs: count() })
    .from(jobs)
    .where(hasFailed)
    .groupBy(jobs.task);
  const findings = failing.map(({ task, jobs }) =>
    warning(
      `Failing and being retried: ${jobs} × ${task}.`,
      "The log says why, as does “To resolve” in the staff console.",
    ),
  );
  if (overdue > 0)
    findings.push(
      warning(
        `Waiting for over ${overdueMinutes} minutes: ${overdue}.`,
        "Start a server: each one runs jobs.",
      ),
    );
  return findings.length > 0 ? findings : [ok("Nothing is overdue or failing.")];
}
