import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import { setPeriods } from "@/lib/listings/availability/occupancy";

/** Takes a space for a booking of which nothing else matters, and gives that booking's id. */
export async function takeSpace(db, { spotId, during }) {
  const id = randomUUID();
  await db.execute(sql`
    insert into bookings (id, reference, token, pass, status, spot_id, owner_id, place, stay, rates,
      starts_at, ends_at, commission_percent, email, plate, language, created_at)
    values (${id}, ${id}, ${id}, ${id}, 'held', ${spotId}, '', '{}', '{}', '{}',
      ${during.start}, ${during.end}, 15, '', '', 'en', now())`);
  await setPeriods(db, { id, spotId }, [during]);
  return id;
}
