import { and, desc, eq } from "drizzle-orm";
import { z } from "zod";
import { requireStaff } from "@/lib/bookings/staff";
import { bookings } from "@/lib/bookings/tables";
import { optional, parseInput, text } from "@/lib/core/input";
import { keyWithholder } from "@/lib/listings/key-withholder";
import { reviews } from "@/lib/listings/tables";
import { recordAudit } from "../audit/record-audit";
import type { StaffContext, StaffInput } from "../context";
import { referenceInput } from "./booking-by-reference";
import { bookingLine, referencesOf, spotIdsOf } from "./booking-line";

const reviewsInput = z.object({
  spot_id: optional(text(32)),
  reference: optional(referenceInput.shape.reference),
});

export type StaffReview = Awaited<ReturnType<typeof listRecentReviews>>[number];

/** The latest 50 reviews, hidden ones too, of one booking, one spot or all. */
export async function listRecentReviews(context: StaffContext, input: StaffInput<"spot_id" | "reference">) {
  requireStaff(input.actor, "support");
  const only = parseInput(reviewsInput, input);
  const { reference, spotId, spotName } = bookingLine;
  const { rating, comment, createdAt, hiddenAt } = reviews;
  const found = await context.db
    .select({ reference, spotId, spotName, rating, comment, createdAt, hiddenAt })
    .from(reviews)
    .innerJoin(bookings, eq(bookings.id, reviews.bookingId))
    .where(
      and(
        only.spot_id ? eq(reviews.spotId, only.spot_id) : undefined,
        only.reference ? eq(reference, only.reference) : undefined,
      ),
    )
    .orderBy(desc(createdAt))
    .limit(50);
  const subjects = referencesOf(found.filter((review) => review.hiddenAt));
  if (subjects.length > 0)
    await recordAudit(context, input.actor, { action: "read_hidden_reviews", area: "support", subjects });
  const withhold = await keyWithholder(context.db, spotIdsOf(found));
  return found.map(({ spotId, ...review }) => ({ ...review, comment: withhold(spotId, review.comment) }));
}
