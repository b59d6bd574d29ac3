import type { Platform } from "./context";

/** Gives a row on a managed database whose own disk is full, and on an old primary after a failover. */
export const whereReadOnly = "select where current_setting('transaction_read_only')::boolean";

type Context = Pick<Platform, "db" | "isDiskFull" | "isDatabaseReadOnly">;

/** Rejects while a booking could not be stored. A server need not ask, and so never waits for a connection. */
export async function checkHealth({ db, isDiskFull, isDatabaseReadOnly }: Context): Promise<void> {
  if (isDiskFull?.()) throw new Error("The disk of the data directory is full");
  const isReadOnly = isDatabaseReadOnly?.() ?? (await db.execute(whereReadOnly)).rows.length > 0;
  if (isReadOnly) throw new Error("The database is read-only");
}
