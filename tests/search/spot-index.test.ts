import { eq } from "drizzle-orm";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { spots } from "@/lib/listings/tables";
import { spotTextChanges } from "@/lib/search/tables";
import { checkSpotIndex, rebuildSpotIndex, updateSpotIndex } from "@/lib/search/update-spot-index";
import { runOprit } from "../support/command-line";
import { createTestDatabase } from "../support/database";
import { describeWith } from "../support/describe-with";
import { runJobs } from "../support/jobs";
import { startMeilisearch } from "../support/servers";
import { addSpot } from "../support/spots";
import { addRow, idsOf, meiliContext, searchAt } from "./support";

const leuven = { latitude: 50.88, longitude: 4.7 };

describeWith("Meilisearch", "the spot index", () => {
  const context = meiliContext();
  const index = () => context.meili.patient.index("spots");
  const indexed = async (words) => (await index().search(words, { limit: 100 })).hits.map(({ id }) => id);
  const rename = (id, name) => context.db.update(spots).set({ name }).where(eq(spots.id, id));
  let row = [];

  beforeAll(async () => {
    row = await addRow(context, { prefix: "l", ...leuven, count: 40 }, () => ({ name: "Begijnhof" }));
    await runJobs(context);
  });

  /** Four drivers search without a pause. `more` waits for twenty more answers; `stop` throws any failure. */
  function startLoad() {
    let [answers, running] = [0, true];
    const drivers = Array.from({ length: 4 }, async () => {
      for (; running; answers++)
        expect(idsOf(await searchAt(context, leuven, { keywords: "begijnhof" }))).toEqual(row.slice(0, 20));
    });
    const done = Promise.all(drivers);
    return {
      more(until = answers + 20) {
        const enough = vi.waitUntil(() => answers >= until, { timeout: 30_000 });
        return Promise.race([enough, done]);
      },
      stop() {
        running = false;
        return done;
      },
    };
  }

  test("stopping Meilisearch under load fails no search, and the index catches up when it returns", async () => {
    const ask = vi.spyOn(context.meili, "ask");
    const lastAnswer = () => ask.mock.results.at(-1).value;
    const load = startLoad();
    await load.more();
    expect(await lastAnswer()).toBeDefined();

    await context.server.stop();
    await load.more();
    expect(await lastAnswer()).toBeUndefined();
    const { id } = await addSpot(context, { ...leuven, name: "Brouwerij" });
    await runJobs(context);
    expect(idsOf(await searchAt(context, leuven, { keywords: "brouwerij" }))).toEqual([id]);

    context.server = await startMeilisearch({ port: context.server.port });
    context.clock.advance({ minutes: 1 });
    await checkSpotIndex(context);
    expect(await indexed("brouwerij")).toEqual([id]);
    await load.more();
    await load.stop();
    expect(await lastAnswer()).toBeDefined();
  });

  test("a rebuild under load fails no search, and loses no change made meanwhile", async () => {
    const load = startLoad();
    const swap = context.meili.patient.swapIndexes.bind(context.meili.patient);
    vi.spyOn(context.meili.patient, "swapIndexes").mockImplementationOnce((indexes) => ({
      async waitTask() {
        await rename(row[39], "Vaartkom");
        await updateSpotIndex(context);
        return swap(indexes).waitTask();
      },
    }));
    await rebuildSpotIndex(context);
    await load.more();
    await load.stop();
    expect(await indexed("vaartkom")).toEqual([row[39]]);
  });

  test("runs at the same time leave the newest text in the index", async () => {
    const runs = [];
    for (const name of ["Abdij", "Molen", "Kazerne", "Zwembad"]) {
      await rename(row[38], name);
      runs.push(updateSpotIndex(context));
    }
    await Promise.all(runs);
    await runJobs(context);
    expect(await indexed("zwembad")).toEqual([row[38]]);
    expect(await context.db.$count(spotTextChanges)).toBe(0);
  });

  test("a search passes over an index that is gone, and the check restores one that lost a document", async () => {
    await index().deleteDocument(row[0]).waitTask();
    await checkSpotIndex(context);
    expect(await indexed("begijnhof")).toContain(row[0]);
    await index().delete().waitTask();
    expect(idsOf(await searchAt(context, leuven, { keywords: "begijnhof" }))).toEqual(row.slice(0, 20));
  });

  test("changes made while MEILI_URL was unset reach the index once it is set", async () => {
    await checkSpotIndex(context);
    await rename(row[37], "Sportkot");
    await runJobs({ ...context, meili: undefined });
    await updateSpotIndex(context);
    expect(await indexed("sportkot")).toEqual([row[37]]);
  });

  test("`oprit search reindex` rebuilds the index, or says what it lacks", async () => {
    await expect(rebuildSpotIndex({ db: context.db })).rejects.toThrow("MEILI_URL");
    const database = await createTestDatabase();
    onTestFinished(database.close);
    const { code, stdout } = await runOprit(
      ["search", "reindex", "--data-dir", database.dataDir ?? context.settings.dataDir],
      {
        env: { ...context.server.settings, DATABASE_URL: database.url },
      },
    );
    expect([code, stdout]).toEqual([0, "Spots in the new index: 0.\n"]);
    expect(await indexed("")).toEqual([]);
  });
});
