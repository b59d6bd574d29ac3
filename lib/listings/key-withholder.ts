import { inArray } from "drizzle-orm";
import { withoutKeys } from "@/lib/core/withhold";
import type { Database } from "@/lib/platform/database";
import { keptAccess, spotSecrets } from "./tables";

/**
 * Gives a function that takes passes, and the access codes of one of these spots, out of a text. Whatever
 * a person wrote goes through it on its way to another, so that it also holds for what was stored before.
 */
export async function keyWithholder(db: Database, spotIds: string[]) {
  const rows = await db
    .select({ spotId: spotSecrets.spotId, code: spotSecrets.accessCode })
    .from(spotSecrets)
    .where(inArray(spotSecrets.spotId, spotIds))
    .union(
      db
        .select({ spotId: keptAccess.spotId, code: keptAccess.accessCode })
        .from(keptAccess)
        .where(inArray(keptAccess.spotId, spotIds)),
    );
  const codesOf = (spotId: string) => rows.filter((row) => row.spotId === spotId).map(({ code }) => code);
  return <Text extends string | null | undefined>(spotId: string, text: Text) =>
    (text &&
      [null, ...codesOf(spotId)].reduce<string>((rest, code) => withoutKeys(rest, code), text)) as Text;
}

/** The same for the texts about one spot. */
export async function keyWithholderAt(db: Database, spotId: string) {
  const withhold = await keyWithholder(db, [spotId]);
  return <Text extends string | null | undefined>(text: Text) => withhold(spotId, text);
}
