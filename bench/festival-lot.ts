import { addDays, minuteMs, today } from "@/lib/core/brussels-time";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { seededRandom } from "@/lib/platform/seeded-random";

export const lotSpaces = 5000;
export const lotBookings = 45_000;
export const festivalDay = addDays(today(new Date()), 30);

/** One in fifteen is for the festival. Over five months, the rest are days, or hours from any quarter of an hour. */
function anyStay(index, random) {
  if (index % 15 === 0) return wholeDays(festivalDay);
  const from = addDays(festivalDay, random.between(-25, 125));
  if (random.chance(0.5)) return wholeDays(from, addDays(from, random.between(0, 2)));
  const clock = (quarter) => new Date(quarter * 15 * minuteMs).toISOString().slice(11, 16);
  const start = random.between(24, 72);
  return { from, to: from, start_time: clock(start), end_time: clock(start + random.between(4, 23)) };
}

/** Gives a lot paid bookings, on the schema of any commit. Returns their periods. */
export async function fillLot(pool, spotId, count) {
  const random = seededRandom(count);
  const stays = Array.from({ length: count }, (_, index) => anyStay(index, random));
  const periods = stays.map((stay) => periodOf(stay));
  const rows = stays.map((stay, index) => ({ stay, starts: periods[index].start, ends: periods[index].end }));
  const client = await pool.connect();
  await client.query("begin; set local session_replication_role = replica");
  await client.query(
    `with sold as (
      select gen_random_uuid() as id, * from json_to_recordset($2) as sold (stay jsonb, starts timestamptz, ends timestamptz)
    ), booked as (
      insert into bookings (id, reference, token, pass, status, spot_id, owner_id, place, stay, rates, starts_at, ends_at,
        commission_percent, email, plate, language, created_at, confirmed_at)
      select id, id, id, id, 'confirmed', $1, (select owner_id from spots where id = $1), '{}', stay, '{}', starts, ends,
        15, id || '@example.com', left(id::text, 8), 'en', now(), now() from sold
    ), ordered as (
      insert into orders (id, booking_id, kind, stay, total, commission, created_at, paid_at, position)
      select id, id, 'stay', stay, 1200, 180, now(), now(), 1 from sold
    ), paid as (
      insert into payments (id, booking_id, order_id, status, amount, received, return_key, created_at, hold_until, check_at)
      select id, id, id, 'paid', 1200, 1200, id, now(), now(), now() from sold
    )
    insert into occupancies (spot_id, booking_id, kind, during) select $1, id, 'booking', tstzrange(starts, ends) from sold`,
    [spotId, JSON.stringify(rows)],
  );
  await client.query("commit");
  // The triggers were off. A change of capacity makes them count again.
  for (const spaces of [1, lotSpaces])
    await client.query("update spots set spaces = $2 where id = $1", [spotId, spaces]);
  await client.query("vacuum analyze");
  client.release();
  return periods;
}

/** By brute force. */
export function freeDuring(periods, { start, end }) {
  const touching = periods.filter((period) => period.start < end && start < period.end);
  const carsAt = (moment) =>
    touching.filter((period) => period.start <= moment && moment < period.end).length;
  const arrivals = new Set(touching.map((period) => Math.max(period.start, start)));
  return lotSpaces - Math.max(0, ...[...arrivals].map(carsAt));
}
