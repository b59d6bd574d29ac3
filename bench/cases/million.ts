import { loadavg } from "node:os";
import { publicLocation } from "@/lib/listings/public-spot";
import { seededRandom } from "@/lib/platform/seeded-random";
import { searchLimits } from "@/lib/search/search-input";
import { searchSpots } from "@/lib/search/search-spots";
import { checkAnswer, rightAnswer } from "../check";
import { count, machine, postgresVersion, table } from "../markdown";
import { contextOn } from "../searches";
import { seededPostgres } from "../seed";
import { interleave } from "../timing";
import { anyQuery, cases, createWorld } from "../world";

const target = 1.3;

/** Degrees north and east by which each of ten copies of the world is moved. All the cities stay around Belgium. */
const shifts = [0, -0.25].flatMap((north) => [0, -0.5, -0.25, 0.25, 0.5].map((east) => ({ north, east })));

const moved = ({ latitude, longitude }, { north, east }) => ({
  latitude: Number((latitude + north).toFixed(4)),
  longitude: Number((longitude + east).toFixed(4)),
});

export async function measure({ serverUrl, rounds, defer }) {
  const world = createWorld(100_000);
  const copies = shifts
    .slice(1)
    .map((shift, index) =>
      world.map((spot) => ({ ...spot, id: `${spot.id}${index}`, ...publicLocation(moved(spot, shift)) })),
    );
  const small = await seededPostgres(serverUrl, world);
  defer(small.close);
  const large = await seededPostgres(serverUrl, world, "million");
  defer(large.close);
  await addCopies(large.pool, copies);

  const sites = [
    { spots: world, shifts: shifts.slice(0, 1), context: contextOn(small) },
    { spots: world.concat(...copies), shifts, context: contextOn(large) },
  ];
  const rows = [];
  for (const name of cases) {
    console.error(`Timing the ${name} case`);
    const contenders = sites.map((site) => contenderFor(name, site));
    const [few, many] = await interleave(contenders, { warmUp: 300, rounds });
    const ratio = many.p50 / few.p50;
    const times = [few, many].map(({ p50, p95 }) => `${p50.toFixed(1)} / ${p95.toFixed(1)}`);
    rows.push([name, ...times, `${ratio.toFixed(2)}×${ratio > target ? " (missed)" : ""}`]);
  }
  const sizes = sites.map(({ spots }) => `${count(spots.length)} spots`);
  return [
    table(["Milliseconds, median / 95th percentile", ...sizes, `The target is at most ${target}×`], rows),
    machine({ load: loadavg()[0], versions: [await postgresVersion(large)] }),
  ].join("\n\n");
}

function contenderFor(name, { spots, shifts, context }) {
  const random = seededRandom(5);
  return {
    prepare(round) {
      const { centre, stay } = anyQuery(name, random);
      const query = { centre: moved(centre, shifts[round % shifts.length]), stay };
      return { ...query, expected: rightAnswer(spots, query, searchLimits.defaultPageSize) };
    },
    run: ({ centre, stay }) =>
      searchSpots(context, { destination: `${centre.latitude}, ${centre.longitude}`, ...stay }),
    judge: (answer, { expected }) => checkAnswer(answer, expected),
  };
}

async function addCopies(pool, copies) {
  if ((await pool.query("select from spots where length(id) > 6 limit 1")).rowCount > 0) return;
  console.error("Copying the spots");
  const client = await pool.connect();
  await client.query("begin; set local session_replication_role = replica");
  // Only a search for a street reads it, and it would double the time.
  await client.query("drop index spots_by_street");
  await client.query("create temporary table originals on commit drop as table spots");
  await client.query(
    "create temporary table booked on commit drop as select o.* from occupancies o join spots s on s.id = spot_id where spaces > 2",
  );
  const { fields } = await client.query("select * from spots limit 0");
  const given = {
    id: "c.id",
    reference: "c.id",
    latitude: "c.latitude",
    longitude: "c.longitude",
    position: "point(x, y)",
  };
  for (const [index, copy] of copies.entries()) {
    const columns = [
      (spot) => spot.id,
      (spot) => spot.latitude,
      (spot) => spot.longitude,
      (spot) => spot.position.x,
      (spot) => spot.position.y,
    ];
    await client.query(
      `insert into spots select ${fields.map(({ name }) => given[name] ?? `o.${name}`)}
      from unnest($1::text[], $2::float8[], $3::float8[], $4::float8[], $5::float8[]) as c (id, latitude, longitude, x, y)
      join originals o on o.id = left(c.id, 6)`,
      columns.map((column) => copy.map(column)),
    );
    // A search reads bookings only for a spot with over two spaces. The others' rows say when they are full.
    await client.query(
      "insert into occupancies (id, spot_id, kind, during) select gen_random_uuid(), spot_id || $1, kind, during from booked",
      [String(index)],
    );
  }
  await client.query("commit");
  await client.query("vacuum analyze spots, occupancies");
  client.release();
}
