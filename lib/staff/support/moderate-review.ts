import { eq } from "drizzle-orm";
import { z } from "zod";
import { recordEvent } from "@/lib/bookings/record-event";
import { AppError } from "@/lib/core/app-error";
import { reviews } from "@/lib/listings/tables";
import type { StaffContext } from "../context";
import { defineAction } from "../define-action";
import type { Effect } from "../effect";
import { findByReference, lockByReference, referenceInput } from "./booking-by-reference";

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
