import { isDeepStrictEqual } from "node:util";
import { isNotNull } from "drizzle-orm";
import type { Platform } from "@/lib/platform/context";
import type { Meili } from "@/lib/platform/meili";
import { spotTextChanges, spotTexts } from "../tables";
import { askForNewIndex, sendChanges } from "./send-changes";
import { spotIndex } from "./spot-index";

type Context = Pick<Platform, "db" | "log"> & { meili?: Meili };

/** A failure needs no retry of its own: the changes wait in their table for the check of each minute. */
export async function updateSpotIndex({ db, log, meili }: Context): Promise<void> {
  if (!meili) {
    // Nobody is listening, so one row stands for all changes until somebody does.
    await askForNewIndex(db);
    await db.delete(spotTextChanges).where(isNotNull(spotTextChanges.spotId));
    return;
  }
  try {
    if (!(await hasOurIndex(meili))) await askForNewIndex(db);
    await sendChanges(db, meili);
  } catch (error) {
    log.warn({ err: error }, "The spot index could not be updated, and will be tried again");
  }
}

/** How a server catches up that was down, or came back empty or from an old copy. */
export async function checkSpotIndex(context: Context): Promise<void> {
  const { db, meili } = context;
  const stats = await meili?.ask((client) => client.getStats());
  const isQuiet = stats && (await db.$count(spotTextChanges)) === 0;
  if (isQuiet && stats.indexes[spotIndex.uid]?.numberOfDocuments !== (await db.$count(spotTexts)))
    await askForNewIndex(db);
  await updateSpotIndex(context);
}

/** The synonyms tell it from an index that an earlier release made, or that a write created bare. */
async function hasOurIndex({ patient }: Meili): Promise<boolean> {
  const { results } = await patient.getRawIndexes({ limit: 1000 });
  return (
    results.some(({ uid }) => uid === spotIndex.uid) &&
    isDeepStrictEqual(await patient.index(spotIndex.uid).getSynonyms(), spotIndex.settings.synonyms)
  );
}
