import { wholeDays } from "@/lib/core/stay";
import { systemClock } from "@/lib/platform/clock";
import { createLogger } from "@/lib/platform/log";
import { seededRandom } from "@/lib/platform/seeded-random";
import { environmentSchema } from "@/lib/platform/settings";
import { createPublicContext } from "@/lib/public-context";
import { searchLimits } from "@/lib/search/search-input";
import { searchSpots } from "@/lib/search/search-spots";
import { createBaseline } from "./baseline";
import { checkAnswer, missesASpot, rightAnswer } from "./check";
import { interleave } from "./timing";
import { anyCommute, anyQuery, cases } from "./world";

export function contextOn({ db }, more = {}) {
  const settings = environmentSchema.parse({
    PUBLIC_URL: "https://oprit.test",
    APP_SECRET: "s".repeat(32),
    ...more,
  });
  return createPublicContext({
    db,
    settings: { ...settings, dataDir: "." },
    clock: systemClock,
    log: createLogger("warn"),
  });
}

function ours(database) {
  const context = contextOn(database);
  return {
    run: ({ centre, stay }) =>
      searchSpots(context, { destination: `${centre.latitude}, ${centre.longitude}`, ...stay }),
    judge: (answer, { expected }) => checkAnswer(answer, expected),
  };
}

async function baseline(database, meilisearch, world) {
  const context = contextOn(database, meilisearch.settings);
  return {
    run: await createBaseline(context, context.meili.patient, world),
    judge: (answer, { expected }) => missesASpot(answer, expected),
  };
}

/** One row for each case, size and design. Within a case, all sizes and designs take turns. */
export async function timeSearches(sites, meilisearch, rounds) {
  const entrants = [];
  for (const { world, postgres, pglite } of sites) {
    const designs = {
      PostgreSQL: ours(postgres),
      PGlite: ours(pglite),
      Baseline: await baseline(postgres, meilisearch, world),
    };
    entrants.push({ world, designs });
  }

  const rows = [];
  for (const name of cases) {
    console.error(`Timing the ${name} case`);
    const contenders = entrants.flatMap(({ world, designs }) => {
      const random = seededRandom(5);
      const queries = Array.from({ length: rounds }, () => anyQuery(name, random)).map((query) => ({
        ...query,
        expected: rightAnswer(world, query, searchLimits.defaultPageSize),
      }));
      const labels = { case: name, size: world.length, prepare: (round) => queries[round] };
      return Object.entries(designs).map(([design, contender]) => ({ ...labels, design, ...contender }));
    });
    rows.push(...(await interleave(contenders, { warmUp: name === cases[0] ? 200 : 3, rounds })));
  }
  return rows;
}

/** A commuter's pattern and one whole day take turns, at the same places. */
export function timePatterns({ world, postgres }, rounds) {
  console.error("Timing patterns");
  const stays = { day: ({ stay }) => wholeDays(stay.from), pattern: (_, random) => anyCommute(random) };
  const contenders = Object.entries(stays).map(([name, stayFor]) => {
    const [places, random] = [seededRandom(5), seededRandom(6)];
    const prepare = () => {
      const ordinary = anyQuery("ordinary", places);
      const query = { ...ordinary, stay: stayFor(ordinary, random) };
      return { ...query, expected: rightAnswer(world, query, searchLimits.defaultPageSize) };
    };
    return { case: name, prepare, ...ours(postgres) };
  });
  return interleave(contenders, { warmUp: 200, rounds });
}
