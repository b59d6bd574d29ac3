import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import type { RawInput } from "@/lib/core/input";
import { numeric, optional, parseInput, text } from "@/lib/core/input";
import { commentFilter } from "@/lib/listings/reviews";
import { reviews } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import { readAccess } from "../booked-place";
import { withPass } from "../find-booking";
import { recordEvent } from "../record-event";
import { isRateable } from "../terms";

const ratingInput = z.object({
  rating: numeric(z.int().min(1).max(5)),
  comment: optional(text(1000)),
});

/** One rating for each stay, once she has used it. */
export async function rateStay(
  context: Store,
  input: { pass: unknown } & RawInput<typeof ratingInput>,
): Promise<void> {
  const { rating, comment } = parseInput(ratingInput, input);
  await withPass(context, input.pass, async (store, booking) => {
    const now = store.clock.now();
    const { id: bookingId, spotId, language } = booking;
    if (!isRateable(booking, now)) {
      throw new AppError(
        "invalid_input",
        booking.status === "cancelled" ? "booking_cancelled" : "rating_too_early",
      );
    }
    if (!(await readAccess(store.db, spotId))) throw new AppError("not_found", "spot");
    // Also before it is stored, for the day that the listing has another code.
    const filter = await commentFilter(store.db, spotId);
    const added = await store.db
      .insert(reviews)
      .values({ bookingId, spotId, rating, comment: comment && filter(comment), language, createdAt: now })
      .onConflictDoNothing()
      .returning({ rating: reviews.rating });
    if (added.length === 0) throw new AppError("invalid_input", "already_rated");
    await recordEvent(store, bookingId, "reviewed", { rating });
  });
}
