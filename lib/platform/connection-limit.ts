import { sql } from "drizzle-orm";
import type { Database } from "./database";

/** How many connections this user may have to this PostgreSQL database, whoever holds them now. */
export async function countAllowedConnections(db: Database): Promise<number> {
  const { rows } = await db.execute<{ allowed: number }>(sql`
    select least(
      current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int,
      (select nullif(rolconnlimit, -1) from pg_roles where rolname = current_user),
      (select nullif(datconnlimit, -1) from pg_database where datname = current_database())) as allowed`);
  return rows[0]?.allowed ?? 0;
}
