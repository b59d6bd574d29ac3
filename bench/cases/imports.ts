import { equal } from "node:assert/strict";
import { loadavg } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import { withCleanup } from "@/cli/cleanup";
import { importLimits } from "@/lib/owners/spreadsheet/import-listings";
import { connect } from "@/lib/platform/database";
import { createLogger } from "@/lib/platform/log";
import { sessionCookie } from "@/playwright/support/sign-in";
import { bystanderTable, listingFile, startWatchedSite } from "../bystander";
import { count, machine, postgresVersion } from "../markdown";
import { sandboxedContext } from "../sandboxed-context";

const flanders = { latitude: 50.85, longitude: 4.4 };

/** Fewer `rounds` than 100 make the files smaller by as much. */
export async function measure({ serverUrl, present, earlier, rounds }) {
  const [imported, uploaded] = [50_000, importLimits.maxRows].map(
    (rows) => (rows * Math.min(rounds, 100)) / 100,
  );
  const rows = [];
  const versions = [];
  for (const build of earlier ? [earlier, present] : [present]) {
    const note = (name, watched) =>
      rows.push({ name: build === present ? name : `${name}, at ${build.name}`, ...watched });
    await withCleanup(async (defer) => {
      const site = await startWatchedSite(build, { serverUrl, defer });
      const file = listingFile(imported, flanders, 0.3);
      note(
        `The command, ${count(imported)} spots`,
        await site.watch(() => site.importFile("command@example.com", file)),
      );

      // The server then compares their addresses, which is part of the import's cost.
      note("Comparing their addresses", await watchComparing(site));

      const owner = await signIn(site, defer);
      const body = listingFile(uploaded, flanders, 0.3);
      note(`An upload's preview, ${count(uploaded)} spots`, await site.watch(() => owner.upload(body)));
      note("Saving that upload", await site.watch(owner.confirm));
      const { rows: stored } = await site.pool.query("select count(*)::integer from spots");
      equal(stored[0].count, 2000 + imported + uploaded);
      versions[0] = await postgresVersion(site);
    });
  }
  return [bystanderTable(rows), machine({ load: loadavg()[0], versions })].join("\n\n");
}

function watchComparing({ pool, watch }) {
  return watch(async () => {
    await pool.query("select graphile_worker.add_job('compare-addresses')");
    do await pause(500);
    while ((await pool.query("select from addresses_to_compare limit 1")).rowCount > 0);
  });
}

/** An owner in a browser without scripts. */
async function signIn(site, defer) {
  const database = connect({ connectionString: site.databaseUrl }, createLogger("warn"));
  defer(() => database.pool.end());
  const context = () => sandboxedContext(database, site.sandbox);
  const headers = { cookie: await sessionCookie({ context }, "upload@example.com"), origin: site.url };
  let preview = "";
  return {
    async upload(body) {
      const response = await fetch(`${site.url}/api/uploads/spreadsheet?language=en`, {
        method: "POST",
        headers,
        body,
      });
      equal(response.status, 200);
      preview = site.url + (await response.json()).path;
    },
    async confirm() {
      const page = await (await fetch(preview, { headers })).text();
      const form = page.split("<form").find((markup) => markup.includes('name="id"'));
      const body = new FormData();
      for (const [input] of form.matchAll(/<input[^>]*type="hidden"[^>]*>/g)) {
        const read = (name) =>
          new RegExp(` ${name}="([^"]*)"`).exec(input)?.[1].replaceAll("&quot;", '"') ?? "";
        body.append(read("name"), read("value"));
      }
      equal((await fetch(preview, { method: "POST", headers, body, redirect: "manual" })).status, 303);
    },
  };
}
