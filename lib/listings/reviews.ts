import { and, desc, eq, isNull } from "drizzle-orm";
import { today } from "@/lib/core/brussels-time";
import type { Language } from "@/lib/core/language";
import { withoutHouseNumber, withoutKeys } from "@/lib/core/withhold";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { findPublishedSpot } from "./public-spot";
import { reviews, spotSecrets } from "./tables";

const shown = 20;

export interface PublicReview {
  rating: number;
  comment: string | null;
  language: Language;
  /** `YYYY-MM`. The day would say who wrote it. */
  month: string;
}

/** A spot's latest visible reviews. */
export async function listReviews(
  { db }: Pick<Platform, "db">,
  input: { spot_id: unknown },
): Promise<PublicReview[]> {
  const spot = await findPublishedSpot(db, input.spot_id);
  const rows = await db
    .select()
    .from(reviews)
    .where(and(eq(reviews.spotId, spot.id), isNull(reviews.hiddenAt)))
    .orderBy(desc(reviews.createdAt))
    .limit(shown);
  const filter = await commentFilter(db, spot.id);
  return rows.map(({ rating, comment, language, createdAt }) => ({
    rating,
    comment: comment && filter(comment),
    language,
    month: today(createdAt).slice(0, 7),
  }));
}

/** A comment stands beside the name of the street, so it loses the house number as well as the keys. */
export async function commentFilter(db: Database, spotId: string): Promise<(comment: string) => string> {
  const [secrets] = await db.select().from(spotSecrets).where(eq(spotSecrets.spotId, spotId));
  const { accessCode = null, houseNumber = null } = secrets ?? {};
  return (comment) => withoutHouseNumber(withoutKeys(comment, accessCode), houseNumber);
}
