import type { MeilisearchApiError } from "meilisearch";
import { distanceM } from "@/lib/core/geo";
import type { Database } from "@/lib/platform/database";
import type { Meili } from "@/lib/platform/meili";
import { spotTextChanges } from "../tables";
import type { Candidates, KeywordLookup } from "./candidates";
import { maxTotalHits, type SpotDocument, spotIndex } from "./spot-index";

/** Meilisearch measures along the globe and we on a projection. They differ by less than this. */
const slackM = (metres: number) => 5 + metres / 1000;

/** The nearest `limit` candidates. Undefined when Meilisearch is absent, down, behind or out of its depth. */
export async function meiliCandidates(
  { db, meili }: { db: Database; meili?: Meili },
  { keywords, area, limit }: KeywordLookup & { limit: number },
): Promise<Candidates | undefined> {
  if (!meili || limit > maxTotalHits) return undefined;
  const [unheard] = await db.select().from(spotTextChanges).limit(1);
  if (unheard) return undefined;

  const centre = `${area.centre.latitude}, ${area.centre.longitude}`;
  const radiusM = area.radiusKm * 1000;
  const answer = await meili.ask((client) =>
    client
      .index<SpotDocument>(spotIndex.uid)
      .search(keywords.join(" "), {
        matchingStrategy: "all",
        filter: `_geoRadius(${centre}, ${Math.ceil(radiusM + slackM(radiusM))})`,
        sort: [`_geoPoint(${centre}):asc`],
        attributesToRetrieve: ["id", "_geo"],
        limit,
      })
      // The server is well, so other searches need not keep away from it.
      .catch((error: MeilisearchApiError) =>
        error.cause?.code === "index_not_found" ? undefined : Promise.reject(error),
      ),
  );
  if (!answer) return undefined;

  const spots = answer.hits.map(({ id, _geo }) => ({ id, latitude: _geo.lat, longitude: _geo.lng }));
  const last = spots[limit - 1];
  if (!last) return { spots, completeToM: Infinity };
  const lastM = distanceM(area.centre, last);
  return { spots, completeToM: lastM - slackM(lastM) };
}
