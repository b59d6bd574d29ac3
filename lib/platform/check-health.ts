import { sql } from "drizzle-orm";
import type { Platform } from "./context";

/** Rejects while a booking could not be stored. */
export async function checkHealth({ db, isDiskFull }: Pick<Platform, "db" | "isDiskFull">): Promise<void> {
  if (isDiskFull?.()) throw new Error("The disk of the data directory is full");
  // As a managed database is when its own disk is full, and an old primary after a failover.
  const { rows } = await db.execute(sql`select where current_setting('transaction_read_only')::boolean`);
  if (rows.length > 0) throw new Error("The database is read-only");
}
