import type { Database } from "./database";
import { OperatorError } from "./operator-error";
import type { Settings } from "./settings";
import { installation } from "./tables";

type Mode = Settings["mode"];

const refusals: Record<Mode, string> = {
  demo: "This database belongs to `oprit start`, and the demo would put simulated payments in it. Unset DATABASE_URL or name another database.",
  production:
    "This database belongs to `oprit demo` and may hold simulated payments. Point DATABASE_URL at a new, empty database.",
};

/** Undefined until a server has run on this database. */
export async function databaseMode(db: Database): Promise<Mode | undefined> {
  const [row] = await db.select().from(installation);
  return row?.mode;
}

/** The first server marks the database as its own, so real and simulated money never share one. */
export async function claimDatabase(db: Database, mode: Mode): Promise<void> {
  await db.insert(installation).values({ mode }).onConflictDoNothing();
  if ((await databaseMode(db)) !== mode) throw new OperatorError(refusals[mode]);
}
