import { z } from "zod";
import { numeric, optional, parseInput, type RawInput, text } from "@/lib/core/input";
import { Refusal } from "@/lib/core/refusal";
import { reviews } from "@/lib/listings/reviews/tables";
import { readAccess } from "../booked-place";
import type { Store } from "../context";
import { withPass } from "../find-booking";
import { recordEvent } from "../record-event";
import { isRateable } from "../terms";

const ratingInput = z.object({
  rating: numeric(z.int().min(1).max(5)),
  comment: optional(text(1000)),
});

/** One rating for each stay, once it is over. */
export async function rateStay(
  context: Store,
  input: { pass: unknown } & RawInput<typeof ratingInput>,
): Promise<void> {
  const { rating, comment } = parseInput(ratingInput, input);
  await withPass(context, input.pass, async (store, booking) => {
    const now = store.clock.now();
    const { id: bookingId, spotId, language } = booking;
    if (!isRateable(booking, now)) {
      throw new Refusal(
        "invalid_input",
        booking.status === "cancelled" ? "booking_cancelled" : "rating_too_early",
      );
    }
    const access = await readAccess(store.db, spotId);
    if (!access) throw new Refusal("not_found", "spot");
    // Only for a guest who has seen the code: to anyone else the refusal would give it away.
    if (
      booking.codeShownAt &&
      access.accessCode &&
      comment?.toLowerCase().includes(access.accessCode.toLowerCase())
    ) {
      throw new Refusal("invalid_input", "comment_holds_code", { field: "comment" });
    }
    const added = await store.db
      .insert(reviews)
      .values({ bookingId, spotId, rating, comment, language, createdAt: now })
      .onConflictDoNothing()
      .returning({ rating: reviews.rating });
    if (added.length === 0) throw new Refusal("invalid_input", "already_rated");
    await recordEvent(store, bookingId, "reviewed", { rating });
  });
}
