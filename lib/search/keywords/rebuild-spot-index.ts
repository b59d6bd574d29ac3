import type { Platform } from "@/lib/platform/context";
import type { Meili } from "@/lib/platform/meili";
import { OperatorError } from "@/lib/platform/operator-error";
import { spotTexts } from "../tables";
import { askForNewIndex, sendChanges } from "./send-changes";

/** Builds a new index beside the old one and swaps them. PostgreSQL answers searches meanwhile. */
export async function rebuildSpotIndex({
  db,
  meili,
}: Pick<Platform, "db"> & { meili?: Meili }): Promise<{ indexed: number }> {
  if (!meili)
    throw new OperatorError("MEILI_URL is not set, and without Meilisearch there is no index to rebuild.");
  await askForNewIndex(db);
  const finished = await sendChanges(db, meili).catch((error: Error) => {
    throw new OperatorError(`The index was not rebuilt. Check MEILI_URL and MEILI_KEY. ${error.message}`);
  });
  if (!finished) throw new OperatorError("Another process is rebuilding the index. Let it finish.");
  return { indexed: await db.$count(spotTexts) };
}
