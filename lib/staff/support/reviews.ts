import { and, desc, eq } from "drizzle-orm";
import { z } from "zod";
import { recordEvent } from "@/lib/bookings/record-event";
import { bookings } from "@/lib/bookings/tables";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput, text } from "@/lib/core/input";
import { keyWithholder } from "@/lib/listings/key-withholder";
import { reviews } from "@/lib/listings/tables";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";
import { defineAction } from "../define-action";
import type { Effect } from "../wording";
import {
  bookingLine,
  findByReference,
  lockByReference,
  referenceInput,
  referencesOf,
  spotIdsOf,
} from "./booking-by-reference";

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

export const hideReview = defineAction({
  name: "hide_review",
  role: "support",
  input: referenceInput.extend({ ground: z.enum(["personal_data", "abusive", "off_topic"]) }),
  lock: lockByReference,
  plan: async (context, input) => ({
    ...(await planChange(context, input, "review_hidden")),
    details: { ground: input.ground },
  }),
});

export const showReview = defineAction({
  name: "show_review",
  role: "support",
  input: referenceInput,
  lock: lockByReference,
  plan: (context, input) => planChange(context, input, "review_shown"),
});

/** A trigger keeps the spot's rating in step. */
async function planChange(
  context: StaffContext,
  input: { reference: string },
  kind: "review_hidden" | "review_shown",
) {
  const { id, reference, place } = await findByReference(context, input);
  const isIt = eq(reviews.bookingId, id);
  const [review] = await context.db.select().from(reviews).where(isIt);
  if (!review) throw new AppError("not_found", "review");
  const hiddenAt = kind === "review_hidden" ? context.clock.now() : null;
  if (Boolean(review.hiddenAt) === Boolean(hiddenAt)) throw new AppError("invalid_input", "already_done");
  return {
    subjects: [reference, review.spotId],
    effects: [{ kind, values: { reference, name: place.name, rating: review.rating } }] satisfies Effect[],
    async apply() {
      await context.db.update(reviews).set({ hiddenAt }).where(isIt);
      await recordEvent(context, id, kind);
    },
  };
}
