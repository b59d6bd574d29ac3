import { sql } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import { areaArguments } from "../nearby-spots";
import type { Candidates, KeywordLookup } from "./candidates";
import { synonyms } from "./synonyms";

/** Every candidate in the area at once: a trigram index cannot stop at the nearest. */
export async function postgresCandidates(
  db: Database,
  { keywords, area }: KeywordLookup,
): Promise<Candidates> {
  const forEachKeyword = keywords.map((keyword) => {
    const spellings = [keyword, synonyms.get(keyword) ?? []].flat();
    return sql`select spot_id as id, latitude, longitude
      from spot_texts_like(${sql.param(spellings)}, ${areaArguments(area)})`;
  });
  const { rows } = await db.execute<{ id: string; latitude: number; longitude: number }>(
    sql.join(forEachKeyword, sql` intersect `),
  );
  return { spots: rows, completeToM: Infinity };
}
