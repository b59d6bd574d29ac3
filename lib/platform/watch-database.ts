import { sql } from "drizzle-orm";
import pg from "pg";
import type { Database } from "./database";
import { repeat } from "./repeat";

/** How a running instance shows in `pg_stat_activity`. */
const watcherName = "oprit-server";

const patienceMs = 2000;
const pauseMs = 500;

/**
 * Asks the server whether it is there, on a connection of its own, so that a busy pool or a slow
 * query never looks like an outage. `onChange` gets the failure, and nothing once the server is back.
 */
export function watchDatabase(url: string, onChange: (failure?: Error) => void) {
  const probe = new pg.Pool({
    connectionString: url,
    application_name: watcherName,
    max: 1,
    connectionTimeoutMillis: patienceMs,
    query_timeout: patienceMs,
  });
  const ask = () =>
    probe.query("select").then(
      () => undefined,
      (error: Error) => error,
    );
  let isAway = false;
  const watching = repeat(pauseMs, async () => {
    // A lost connection or a stall of our own proves nothing. A new connection failing as well does.
    const failure = (await ask()) && (await ask());
    if (probe.ending || isAway === Boolean(failure)) return;
    isAway = !isAway;
    onChange(failure);
  });
  probe.on("error", watching.hurry);
  return {
    stop() {
      watching.stop();
      return probe.end();
    },
  };
}

/** How many servers are running on this PostgreSQL database. */
export async function countInstances(db: Database): Promise<number> {
  const { rows } = await db.execute(
    sql`select from pg_stat_activity where datname = current_database() and application_name = ${watcherName}`,
  );
  return rows.length;
}
