import { deepEqual, equal } from "node:assert/strict";
import { loadavg } from "node:os";
import { withCleanup } from "@/cli/cleanup";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { bystanderTable, listingFile, startWatchedSite } from "../bystander";
import { festivalDay, fillLot, lotBookings } from "../festival-lot";
import { count, machine, postgresVersion } from "../markdown";
import { startSite } from "../site";

const werchter = { latitude: 50.9686, longitude: 4.6844 };
const rushSize = 100;
const lastSale = { buyers: 2000, spaces: 500 };

export async function measure({ serverUrl, present, earlier, defer }) {
  const rows = [];
  if (earlier) {
    const rush = await withCleanup(async (defer) =>
      watchRush(await startWatchedSite(earlier, { serverUrl, defer }), 1),
    );
    rows.push({ name: `${rushSize} checkouts at ${earlier.name}`, ...rush });
  }
  const site = await startWatchedSite(present, { serverUrl, defer });
  rows.push({ name: `${rushSize} checkouts`, ...(await watchRush(site, 3)) });

  console.error("Selling out a lot");
  const second = await startSite(present, { serverUrl, defer, env: { DATABASE_URL: site.databaseUrl } });
  const seconds = await sellOut(site, second);
  return [
    bystanderTable(rows),
    `Over two instances, ${count(lastSale.buyers)} simultaneous buyers got exactly the ${lastSale.spaces} spaces of one lot. The others ` +
      `heard that it was taken, and the last answer came after ${seconds.toFixed(0)} s.`,
    machine({ load: loadavg()[0], versions: [await postgresVersion(site)] }),
  ].join("\n\n");
}

async function addLot({ importFile, pool }) {
  const owner = `${randomId(8).toLowerCase()}@example.com`;
  await importFile(owner, listingFile(1, werchter, 0));
  const hers = "select spots.id from spots join users on users.id = owner_id where email = $1";
  return (await pool.query(hers, [owner])).rows[0].id;
}

async function watchRush(site, times) {
  const spotId = await addLot(site);
  await fillLot(site.pool, spotId, lotBookings);
  const rush = async (buyers) => deepEqual(await checkOutAtOnce([site], spotId, buyers), { held: buyers });
  await rush(20);
  return site.watch(() => rush(rushSize), times);
}

async function sellOut(site, second) {
  const { buyers, spaces } = lastSale;
  const spotId = await addLot(site);
  await site.pool.query("update spots set spaces = $2 where id = $1", [spotId, spaces]);
  const started = performance.now();
  deepEqual(await checkOutAtOnce([site, second], spotId, buyers), {
    held: spaces,
    spot_unavailable: buyers - spaces,
  });
  const seconds = (performance.now() - started) / 1000;
  for (const stored of ["bookings", "occupancies"])
    equal((await site.pool.query(`select from ${stored} where spot_id = $1`, [spotId])).rowCount, spaces);
  return seconds;
}

/** Sends them to each site in turn, and counts the answers. */
async function checkOutAtOnce(sites, spotId, buyers) {
  const answers = {};
  await Promise.all(
    Array.from({ length: buyers }, async (_, buyer) => {
      const order = { spot_id: spotId, from: festivalDay, plate: "1-ABC-123", expected_total: "12.00" };
      const response = await fetch(`${sites[buyer % sites.length].url}/api/v1/checkouts`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ ...order, email: `${randomId(12)}@example.com` }),
      });
      const { code = "held" } = await response.json();
      answers[code] = (answers[code] ?? 0) + 1;
    }),
  );
  return answers;
}
