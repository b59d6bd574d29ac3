import type { Connection, Database } from "./database";
import type { Logger } from "./log";
import { appliedMigrations, migrate, pendingMigrations } from "./migrate";
import { OperatorError } from "./operator-error";
import type { Settings } from "./settings";
import { installation } from "./tables";

type Mode = Settings["mode"];

const belongsToTheOther: Record<Mode, string> = {
  demo: "This database belongs to `oprit start`, and the demo would put simulated payments in it. Unset DATABASE_URL or name another database.",
  production:
    "This database belongs to `oprit demo` and may hold simulated payments. Point DATABASE_URL at a new, empty database.",
};

/** Undefined until a server has run on this database. */
export async function databaseMode(db: Database): Promise<Mode | undefined> {
  if ((await appliedMigrations(db)).length === 0) return undefined;
  const [row] = await db.select({ mode: installation.mode }).from(installation);
  return row?.mode;
}

/** A server migrates its own database only. The first one marks it, so real and simulated money never share one. */
export async function claimDatabase({ db, pool }: Connection, mode: Mode, log: Logger): Promise<void> {
  async function refuseTheOthers() {
    if (((await databaseMode(db)) ?? mode) !== mode) throw new OperatorError(belongsToTheOther[mode]);
  }
  await refuseTheOthers();
  await migrate(pool, log);
  await db.insert(installation).values({ mode }).onConflictDoNothing();
  // The other kind may have started at the same moment.
  await refuseTheOthers();
}

/** For any other command. Servers may be running on a production database, so its schema is left alone. */
export async function visitDatabase({ db, pool }: Connection, log: Logger): Promise<void> {
  if ((await databaseMode(db)) !== "production") return migrate(pool, log);
  if ((await pendingMigrations(db)).length > 0)
    throw new OperatorError(
      "This production database is from an earlier release, and was left as it is. Use that release, or upgrade: `oprit backup`, stop the servers, then `oprit migrate`.",
    );
}
