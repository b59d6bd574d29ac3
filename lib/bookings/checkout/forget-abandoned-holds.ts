import { sql } from "drizzle-orm";
import { dayMs } from "@/lib/core/brussels-time";
import type { Store } from "@/lib/platform/context";

const keptDays = 30;

/** A checkout that was never paid is no money record, so its address and plate are not kept. */
export async function eraseAbandonedHolds({ db, clock }: Store): Promise<void> {
  const cutoff = new Date(clock.now().getTime() - keptDays * dayMs);
  await db.execute(sql`
    with abandoned as (
      select id from bookings b
      where confirmed_at is null and created_at < ${cutoff}
        and not exists (select from payments where booking_id = b.id and status not in ('expired', 'declined'))
        and not exists (select from staff_alerts where booking_id = b.id)
    ),
    events as (delete from booking_events where booking_id in (select id from abandoned)),
    attempts as (delete from payments where booking_id in (select id from abandoned))
    delete from bookings where id in (select id from abandoned)`);
}
