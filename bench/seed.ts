import { mkdir, readdir, rm } from "node:fs/promises";
import path from "node:path";
import pg from "pg";
import { readOpeningHours } from "@/lib/core/typed-hours";
import { createLogger } from "@/lib/platform/log";
import { packageFile } from "@/lib/platform/package-files";
import { sourceHash } from "@/scripts/source-hash";
import { schedules } from "@/tests/search/brute-force";
import { openMigrated } from "@/tests/support/database";
import { firstDay } from "./world";

const log = createLogger("warn");
const batchSize = 5000;

/** Seeded databases are kept until the schema, the data or the month changes. */
const sources = ["migrations", "bench/world.ts", "bench/seed.ts"].map((name) => packageFile(name));
const prefix = "oprit_bench_";
const edition = `${prefix}${sourceHash(sources).slice(0, 8)}_${firstDay.replaceAll("-", "")}`;
const isStale = (name) => name.startsWith(prefix) && !name.startsWith(edition);

/** A world that differs from the usual one of its size needs a `label`. */
export async function seededPostgres(serverUrl, world, label = world.length) {
  const name = `${edition}_${label}`;
  const server = new pg.Client(serverUrl);
  await server.connect();
  const names = (await server.query("select datname from pg_database")).rows.map(({ datname }) => datname);
  for (const stale of names.filter(isStale)) await server.query(`drop database ${stale}`);
  if (!names.includes(name)) await server.query(`create database ${name} template template0`);
  await server.end();
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return { ...(await seeded({ DATABASE_URL: url }, world)), url };
}

export async function seededPglite(world) {
  const cache = packageFile("node_modules/.cache/oprit");
  const dataDir = path.join(cache, `${edition}_${world.length}`);
  await mkdir(dataDir, { recursive: true });
  for (const stale of (await readdir(cache)).filter(isStale))
    await rm(path.join(cache, stale), { recursive: true });
  return seeded({ dataDir }, world);
}

async function seeded(settings, world) {
  const database = await openMigrated(settings, log);
  const client = await database.pool.connect();
  if ((await client.query("select from spots limit 1")).rowCount === 0) {
    await client.query("begin");
    // The triggers guard one booking at a time. The summaries that they keep are worked out below.
    await client.query("set local session_replication_role = replica");
    await client.query("insert into users (id, email) values ('owner', 'owner@example.com')");
    for (let start = 0; start < world.length; start += batchSize)
      await insertBookings(client, world.slice(start, start + batchSize), start);
    for (let start = 0; start < world.length; start += batchSize)
      await insertSpots(client, world.slice(start, start + batchSize));
    await client.query("commit");
    await client.query("vacuum analyze spots, occupancies");
  }
  client.release();
  return database;
}

function insertBookings(client, spots, start) {
  const rows = spots.flatMap(({ id, occupancies }) => occupancies.map(({ during }) => ({ id, ...during })));
  return client.query(
    `insert into occupancies (id, spot_id, kind, during)
    select lpad(to_hex($4::bigint * 100 + n), 32, '0')::uuid, spot, 'booking', tstzrange(to_timestamp(s), to_timestamp(e))
    from unnest($1::text[], $2::bigint[], $3::bigint[]) with ordinality as booking (spot, s, e, n)`,
    [
      rows.map(({ id }) => id),
      rows.map(({ start }) => start / 1000),
      rows.map(({ end }) => end / 1000),
      start,
    ],
  );
}

const notations = Object.keys(schedules);

function insertSpots(client, spots) {
  const rows = spots.map(({ occupancies, position, openingHours, ...spot }) => ({
    ...spot,
    ...position,
    hours: notations.indexOf(openingHours) + 1,
  }));
  return client.query(
    `insert into spots (id, owner_id, reference, status, name, type, description, street, postcode, city,
      latitude, longitude, position, spaces, day_price, hour_price, weekend_price, week_price, weekly_hours,
      features, month_price, date_prices, max_height_cm, booked_during, full_during)
    select id, 'owner', id, 'published', coalesce(name, 'Quiet ' || type || ' near the centre'), type,
      coalesce(description, repeat('Easy to reach, with room to open both doors. ', 4)),
      'Stationsstraat', '3000', 'Leuven',
      latitude, longitude, point(x, y), spaces, "dayPrice", "hourPrice", "weekendPrice", "weekPrice",
      ($2::bit(672)[])[hours], coalesce(features, '{covered,lit}'), "monthPrice", "datePrices", "maxHeightCm",
      booked_periods(id, spaces),
      case spaces when 1 then (select range_agg(during) from occupancies where spot_id = spot.id)
        else full_periods(id, spaces, '(,)') end
    from json_to_recordset($1) as spot (id text, type text, latitude float8, longitude float8, x float8, y float8,
      spaces int, "dayPrice" int, "hourPrice" int, "weekendPrice" int, "weekPrice" int, hours int, name text,
      description text, features text[], "monthPrice" int, "datePrices" jsonb, "maxHeightCm" int)`,
    [JSON.stringify(rows), notations.map(readOpeningHours)],
  );
}
