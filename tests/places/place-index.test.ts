import { createServer } from "node:http";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { meiliCandidates, placeIndex } from "@/lib/places/find-candidates";
import { createGazetteer, readRevision } from "@/lib/places/gazetteer";
import { updatePlaceIndex } from "@/lib/places/update-place-index";
import { createMeili, rebuildIndex } from "@/lib/platform/meili";
import { suiteContext } from "../support/context";
import { describeWith } from "../support/describe-with";
import { runJobs } from "../support/jobs";
import { startMeilisearch } from "../support/servers";
import { importText, nameOf } from "./support";

const addPlace = (context, name) => importText(context, `name,lat,lng\n${name},51.1,4.5`);
const letPass = ({ clock }, seconds) => clock.set(new Date(clock.now().getTime() + seconds * 1000));

describeWith("Meilisearch", "the place index", () => {
  let server = null;
  const context = suiteContext(async () => {
    server = await startMeilisearch();
    return { settings: server.settings };
  });
  afterAll(() => server?.stop());

  /** What Meilisearch itself offers for a word; undefined while PostgreSQL has to stand in. */
  async function indexed(word) {
    const found = await meiliCandidates(context.meili, await readRevision(context.db), [
      { words: word, joined: word },
    ]);
    return found?.map(({ names }) => names.local);
  }

  test("follows an import through a job, and PostgreSQL answers until then", async () => {
    await addPlace(context, "Anemoonhal");
    await runJobs(context);
    await addPlace(context, "Boterbloemzaal");
    expect(await indexed("boterbloemzaal")).toBeUndefined();
    expect(await nameOf(context, "Boterbloemzaal")).toBe("Boterbloemzaal");
    await runJobs(context);
    expect(await indexed("boterbloemzaal")).toEqual(["Boterbloemzaal"]);
  });

  test("keeps answering during a rebuild, and after one that fails", async () => {
    async function* failing() {
      yield [{ id: "draft" }];
      expect(await indexed("anemoonhal")).toEqual(["Anemoonhal"]);
      throw new Error("Interrupted");
    }
    await expect(rebuildIndex(context.meili, placeIndex, failing())).rejects.toThrow("Interrupted");
    expect(await indexed("anemoonhal")).toEqual(["Anemoonhal"]);
    const { results } = await context.meili.patient.getRawIndexes();
    expect(results.map(({ uid }) => uid)).toEqual([placeIndex.uid]);
  });

  test("may stop amid searches, and catches up when it returns empty", async () => {
    const searches = Array.from({ length: 40 }, (_, number) => nameOf(context, `Anemoonhal ${number + 1}`));
    await server.stop();
    searches.push(nameOf(context, "anemonhal"));
    expect(new Set(await Promise.all(searches))).toEqual(new Set(["Anemoonhal"]));

    await addPlace(context, "Chrysantenhof");
    await runJobs(context);
    expect(await nameOf(context, "Chrysantenhof")).toBe("Chrysantenhof");

    server = await startMeilisearch({ port: server.port });
    await updatePlaceIndex(context);
    letPass(context, 30);
    expect(await indexed("chrysantenhof")).toEqual(["Chrysantenhof"]);
  });
});

describe("a Meilisearch that never answers", () => {
  const context = suiteContext();

  test("fails no search, and is left alone for longer each time", async () => {
    let requests = 0;
    const silent = createServer(() => requests++);
    await new Promise((listening) => silent.listen(0, "127.0.0.1", listening));
    onTestFinished(() => silent.close().closeAllConnections());
    const meili = createMeili({
      ...context,
      settings: { MEILI_URL: `http://127.0.0.1:${silent.address().port}` },
    });
    const site = { gazetteer: createGazetteer({ ...context, meili }) };
    await addPlace(context, "Dahliazaal");

    const requestsAfter = async (seconds, destination) => {
      letPass(context, seconds);
      expect(await nameOf(site, destination)).toBe("Dahliazaal");
      return requests;
    };
    expect(await requestsAfter(0, "Dahliazaal 1")).toBe(1);
    expect(await requestsAfter(1, "Dahliazaal 2")).toBe(2);
    expect(await requestsAfter(1, "Dahliazaal 3")).toBe(2);
  });
});
