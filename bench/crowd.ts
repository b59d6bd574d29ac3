// Visitors of the results page, light enough to share two cores with the server.
import { setTimeout as pause } from "node:timers/promises";
import { Agent } from "undici";
import { searchPath } from "@/lib/core/links";
import { connect } from "@/lib/platform/database";
import { createLogger } from "@/lib/platform/log";
import { inDays } from "@/playwright/support/bookings";
import { addSpot } from "@/tests/support/spots";

/** Sixty garages around the Gare du Midi. Gives them, and a connection to their database. */
export async function addGarages(site, defer, { amongOthers = false } = {}) {
  const { db, pool } = connect({ connectionString: site.databaseUrl, max: 2 }, createLogger("silent"));
  defer(() => pool.end());
  const spots = [];
  for (let index = 0; index < 60; index++)
    spots.push(await addSpot({ db }, { latitude: 50.83 + index / 5000, spaces: 20 }));
  const page = await (await fetch(site.url + resultsPath(0))).text();
  const shown = amongOthers ? page.match(/<article/g) : spots.filter(({ id }) => page.includes(`-${id}?`));
  if (!shown || shown.length < 10)
    throw new Error(`The results page shows too few spots.\n${site.output.stderr}`);
  return { pool, spots };
}

/** 3,600 searches in turn, so that no page is asked for again soon. */
function resultsPath(number) {
  const first = 1 + (Math.floor(number / 4) % 100);
  const stay = { from: inDays(first), to: inDays(first + (Math.floor(number / 400) % 9)) };
  return searchPath(["nl", "fr", "de", "en"][number % 4], "Gare du Midi", undefined, stay);
}

const paths = Array.from({ length: 3600 }, (_, number) => resultsPath(number));
let asked = 0;

/** Sorts each answer into served, refused as it should be, or failed. It reads pages without unpacking them. */
async function visitResults(site, seconds, visit, { reconnect = false } = {}) {
  const agent = new Agent();
  const tally = { sent: 0, served: [], refused: [], failed: 0 };
  const headers = { accept: "text/html", "accept-encoding": "gzip" };
  async function ask() {
    tally.sent++;
    const started = performance.now();
    try {
      const path = paths[asked++ % paths.length];
      const answer = await agent.request({
        origin: site.url,
        path,
        method: "GET",
        headers,
        reset: reconnect,
      });
      const { byteLength } = await answer.body.arrayBuffer();
      const ms = performance.now() - started;
      if (answer.statusCode === 200 && byteLength > 5000) tally.served.push(ms);
      else if (answer.statusCode === 503 && answer.headers["retry-after"]) tally.refused.push(ms);
      else tally.failed++;
    } catch {
      tally.failed++;
    }
  }
  const started = performance.now();
  await visit(ask, () => performance.now() - started < seconds * 1000);
  const perSecond = (tally.served.length * 1000) / (performance.now() - started);
  await agent.close();
  return { ...tally, perSecond };
}

/** Each connection asks again as soon as it has an answer, also a refusal. */
export function keepAsking(site, { connections, seconds }) {
  return visitResults(site, seconds, (ask, goesOn) =>
    Promise.all(
      Array.from({ length: connections }, async () => {
        while (goesOn()) await ask();
      }),
    ),
  );
}

/** Visitors arrive at this rate, whatever became of the earlier ones. */
export function keepArriving(site, { perSecond, seconds, reconnect }) {
  async function arrive(ask, goesOn) {
    const [visits, started] = [[], performance.now()];
    for (; goesOn(); await pause(5))
      while (visits.length < ((performance.now() - started) / 1000) * perSecond) visits.push(ask());
    await Promise.all(visits);
  }
  return visitResults(site, seconds, arrive, { reconnect });
}
