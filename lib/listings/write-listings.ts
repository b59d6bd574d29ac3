import { type SQL, sql } from "drizzle-orm";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { randomId } from "@/lib/platform/random-id";
import { publicLocation } from "./public-location";
import type { StoredListing } from "./stored-listings";
import { spots } from "./tables";

/** Ids that no spot has. They are short, so a large import does draw some twice. */
export async function unusedSpotIds(db: Database, count: number): Promise<string[]> {
  const ids = new Set<string>();
  while (ids.size < count) {
    while (ids.size < count) ids.add(randomId(6));
    const taken = await db
      .select({ id: spots.id })
      .from(spots)
      .where(sql`${spots.id} = any(${sql.param([...ids])}::text[])`);
    for (const { id } of taken) ids.delete(id);
  }
  return [...ids];
}

/** Only the writing, by owner and reference. `saveListings` holds the rules, and is the one to call. */
export async function writeListings(
  { db, clock }: Pick<Platform, "db" | "clock">,
  { ownerId, listings, publish }: { ownerId: string; listings: StoredListing[]; publish: boolean },
): Promise<void> {
  const now = clock.now();
  const publicRows = listings.map(({ house_number, directions, access_code, opening_hours, ...listing }) => {
    const { position, ...point } = publicLocation(listing);
    return {
      ...listing,
      ...point,
      position: `(${position.x},${position.y})`,
      weekly_hours: opening_hours,
      owner_id: ownerId,
      created_at: now,
      updated_at: now,
    };
  });
  await upsert(db, "spots", publicRows, sql`owner_id, reference`, {
    id: sql`spots.id`,
    created_at: sql`spots.created_at`,
    // Decided on the locked row: staff may have suspended the spot since it was read.
    status: publish
      ? sql`case spots.status when 'suspended' then 'suspended' else 'published' end`
      : sql`spots.status`,
  });
  const secretRows = listings.map(({ id, house_number, latitude, longitude, directions, access_code }) => ({
    spot_id: id,
    house_number,
    latitude,
    longitude,
    directions,
    access_code,
  }));
  await upsert(db, "spot_secrets", secretRows, sql`spot_id`);
}

/** Sends the rows as one JSON value, where the query builder would make a parameter of every cell. */
async function upsert(
  db: Database,
  name: string,
  rows: object[],
  key: SQL,
  onUpdate: Record<string, SQL> = {},
) {
  if (!rows[0]) return;
  const table = sql.identifier(name);
  const names = Object.keys(rows[0]);
  const columns = sql.join(names.map(sql.identifier), sql`, `);
  const updates = names.map(
    (column) =>
      sql`${sql.identifier(column)} = ${onUpdate[column] ?? sql`excluded.${sql.identifier(column)}`}`,
  );
  await db.execute(sql`
    insert into ${table} (${columns})
    select ${columns} from json_populate_recordset(null::${table}, ${JSON.stringify(rows)}::json)
    on conflict (${key}) do update set ${sql.join(updates, sql`, `)}`);
}
