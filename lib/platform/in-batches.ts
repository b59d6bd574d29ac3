import { type SQLWrapper, sql } from "drizzle-orm";
import type { Database } from "./database";
import { givingWay } from "./giving-way";

/**
 * Reads the keys that a query selects, and then their rows a few at a time, so that a slow download holds no
 * connection. `read` must put its rows in the same order.
 */
export async function* inBatches<Key, Row>(
  db: Database,
  keys: SQLWrapper & PromiseLike<{ key: Key }[]>,
  read: (keys: Key[]) => PromiseLike<Row[]>,
  size = 250,
): AsyncGenerator<Row> {
  const { rows } = await db.execute<{ keys: Key[] }>(sql`select to_json(array(${keys.getSQL()})) as keys`);
  const all = rows[0]?.keys ?? [];
  for (let start = 0; start < all.length; start += size)
    yield* givingWay(await read(all.slice(start, start + size)));
}
