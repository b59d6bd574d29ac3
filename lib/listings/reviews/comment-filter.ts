import { eq } from "drizzle-orm";
import { withoutHouseNumber, withoutKeys } from "@/lib/core/withhold";
import type { Database } from "@/lib/platform/database";
import { spotSecrets } from "../tables";

/** A comment stands beside the name of the street, so it loses the house number as well as the keys. */
export async function commentFilter(db: Database, spotId: string): Promise<(comment: string) => string> {
  const [secrets] = await db.select().from(spotSecrets).where(eq(spotSecrets.spotId, spotId));
  const { accessCode = null, houseNumber = null } = secrets ?? {};
  return (comment) => withoutHouseNumber(withoutKeys(comment, accessCode), houseNumber);
}
