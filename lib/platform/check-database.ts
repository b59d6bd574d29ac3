import { sql } from "drizzle-orm";
import type { Platform } from "./context";

/** Rejects while the database is away. */
export async function checkDatabase({ db }: Pick<Platform, "db">): Promise<void> {
  await db.execute(sql`select`);
}
