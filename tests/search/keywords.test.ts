import { eq } from "drizzle-orm";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { spots } from "@/lib/listings/tables";
import { listSpots } from "@/lib/search/list-spots";
import { suiteContext } from "../support/context";
import { describeWith } from "../support/describe-with";
import { runJobs } from "../support/jobs";
import { addSpot } from "../support/spots";
import { addRow, allPages, idsOf, meiliContext, searchAt } from "./support";

const ghent = { latitude: 51.05, longitude: 3.72 };
const namur = { latitude: 50.3, longitude: 4.86 };
const needsNotice = { noticeMinutes: 100_000 };

function keywordTests(context) {
  const found = async (keywords, more) => idsOf(await searchAt(context, ghent, { keywords, ...more }));
  let row = [];

  beforeAll(async () => {
    const add = (id, metres, columns) =>
      addSpot(context, {
        id,
        ...ghent,
        latitude: ghent.latitude + metres / 111_000,
        city: "Gent",
        ...columns,
      });
    await add("court", 110, {
      name: "Binnenkoer",
      type: "driveway",
      description: "Rustige plek, près de l’Église",
    });
    await add("charge", 220, {
      name: "Box Dampoort",
      street: "Kasteellaan",
      features: ["charger", "step_free"],
    });
    await add("secret", 330, {
      name: "Große Einfahrt",
      type: "carport",
      description: `Гараж 🚗 ${Array.from({ length: 1900 }, (_, index) => String.fromCodePoint(0x4e00 + index)).join("")}`,
      ownerEmail: "marker@example.com",
      reference: "marker",
      houseNumber: "marker",
      directions: "marker",
      accessCode: "marker",
    });
    await add("notice", 0, { name: "Binnenkoer", ...needsNotice });
    await add("draft", 0, { name: "Binnenkoer", status: "draft" });
    await add("far", 5000, { name: "Binnenkoer met zwembad" });
    row = await addRow(context, { prefix: "n", ...namur, count: 1100 }, (index) => ({
      name: index % 2 === 0 ? "Citadelle atelier" : "Citadelle",
      ...(index < 450 && needsNotice),
    }));
    await runJobs(context);
  });

  test.each([
    ["binnenkoer", ["court"]],
    ["BINNENKOER rustige", ["court"]],
    ["binnenkeor", ["court"]],
    ["rustge plek", ["court"]],
    ["binnenkuur", ["court"]],
    ["dampoot", ["charge"]],
    ["dampoos", []],
    ["plak", []],
    ["lpek", []],
    ["grsose", ["secret"]],
    ["binnen", ["court"]],
    ["eglise", ["court"]],
    ["grosse", ["secret"]],
    ["гараж", ["secret"]],
    ["kasteellaan gent", ["charge"]],
    ["garage met laadpaal", ["charge"]],
    ["borne de recharge", ["charge"]],
    ["rolstoel", ["charge"]],
    ["mérode", ["court", "secret"]],
    ["binnenkoer laadpaal", []],
    ["marker", []],
    ['"binnenkoer" -rustige %', ["court"]],
    ["?!", ["court", "charge", "secret"]],
  ])("“%s” finds %j", async (keywords, ids) => {
    expect(await found(keywords)).toEqual(ids);
  });

  test("the alternatives keep the keywords, and say that they are the cause", async () => {
    const { alternatives } = await searchAt(context, ghent, { keywords: "zwembad" });
    expect(alternatives.further).toMatchObject({ radius_km: 6, spot: { id: "far" } });
    expect(alternatives.further.url).toContain("keywords=zwembad");
    expect(alternatives.without_filters.spot.id).toBe("court");
  });

  test("no free match is missed behind full ones, or past the engine's limit", async () => {
    const pagesOf = (keywords) =>
      allPages((cursor) => searchAt(context, namur, { keywords, radius_km: 20, limit: 50, cursor }));
    expect((await pagesOf("citadelle")).flatMap(idsOf)).toEqual(row.slice(450));
    expect((await pagesOf("atelier")).flatMap(idsOf)).toEqual(
      row.slice(450).filter((_, index) => index % 2 === 0),
    );
  });

  test("the list finds spots by keyword anywhere, free or not", async () => {
    const pages = await allPages((cursor) =>
      listSpots(context, { keywords: "binnenkoer", limit: 2, cursor }),
    );
    expect(pages.flatMap(idsOf).sort()).toEqual(["court", "far", "notice"]);
  });

  test("a change counts at once, and still once the jobs have run", async () => {
    const { id } = await addSpot(context, { ...ghent, name: "Hangar" });
    for (const [change, keywords, ids] of [
      [{ name: "Schuur" }, "schuur", [id]],
      [{ status: "suspended" }, "schuur", []],
      [{ status: "published", description: "Naast de bakker" }, "bakker", [id]],
      [{ status: "paused" }, "bakker", []],
    ]) {
      await context.db.update(spots).set(change).where(eq(spots.id, id));
      expect(await found(keywords)).toEqual(ids);
      await runJobs(context);
      expect(await found(keywords)).toEqual(ids);
    }
  });
}

describe("without Meilisearch", () => keywordTests(suiteContext()));

describeWith("Meilisearch", "with Meilisearch", () => {
  const context = meiliContext();
  keywordTests(context);

  test("it is Meilisearch that answers, and it holds nothing private or unpublished", async () => {
    const ask = vi.spyOn(context.meili, "ask");
    await searchAt(context, ghent, { keywords: "binnenkoer" });
    expect((await ask.mock.results[0].value).hits.map(({ id }) => id)).toEqual(["notice", "court"]);
    const { results, total } = await context.meili.patient.index("spots").getDocuments({ limit: 5000 });
    expect(total).toBe(await context.db.$count(spots, eq(spots.status, "published")));
    expect(JSON.stringify(results)).not.toContain("marker");
  });
});
