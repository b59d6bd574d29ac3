import { parseStay } from "@/lib/core/parse-stay";
import { completed } from "@/lib/platform/meili";
import { compareRanks } from "@/lib/search/cursor";
import { matchOf, stayFilter } from "@/lib/search/find-spots";
import { offeredAmong } from "@/lib/search/nearby-spots";
import { searchLimits } from "@/lib/search/search-input";
import { foundSpot } from "@/lib/search/understood-search";

/** A small page is enough for most searches. The last ends at Meilisearch's own limit of 1,000 hits. */
const pages = [
  { offset: 0, limit: 100 },
  { offset: 100, limit: 900 },
];

/**
 * The usual design: Meilisearch picks the nearest spots, then PostgreSQL says which are free. It gets
 * an index of nothing but points, and our own summary column for the second step.
 */
export async function createBaseline(context, client, world) {
  const index = client.index(`points-${world.length}`);
  await completed(
    index.updateSettings({
      searchableAttributes: ["id"],
      filterableAttributes: ["_geo"],
      sortableAttributes: ["_geo"],
      rankingRules: ["sort"],
    }),
  );
  const points = world.map(({ id, latitude, longitude }) => ({
    id,
    _geo: { lat: latitude, lng: longitude },
  }));
  await completed(index.addDocuments(points, { primaryKey: "id" }));

  return async ({ centre, stay: given }) => {
    const { defaultRadiusKm: radiusKm, defaultPageSize } = searchLimits;
    const now = context.clock.now();
    const stay = parseStay(given, now);
    const when = stayFilter(stay, now);
    const { availability } = when;
    const point = `${centre.latitude}, ${centre.longitude}`;
    const free = [];
    for (const page of pages) {
      const { hits } = await index.search("", {
        filter: `_geoRadius(${point}, ${radiusKm * 1000})`,
        sort: [`_geoPoint(${point}):asc`],
        attributesToRetrieve: ["id"],
        ...page,
      });
      const ids = hits.map(({ id }) => id);
      free.push(...(await offeredAmong(context.db, { area: { centre, radiusKm }, availability, ids })));
      if (free.length > defaultPageSize || hits.length < page.limit) break;
    }
    const matches = free.map((found) => matchOf(found, when));
    const page = matches.sort(compareRanks.distance).slice(0, defaultPageSize);
    const link = { stay };
    return { spots: page.map((match) => foundSpot(context.settings, link, match)) };
  };
}
