import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { hasOpenCase } from "@/lib/bookings/is-share-frozen";
import { readHeldBack, readRefundable } from "@/lib/bookings/refunds/refundable";
import { bookings } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import { text } from "@/lib/core/input";
import { spots } from "@/lib/listings/tables";
import { defineAction } from "../define-action";
import type { Effect } from "../effect";
import { referencesOf } from "./booking-line";
import { findListing, isAheadAt, listingInput, lockListing } from "./listing-by-id";
import { queueListingMail } from "./mail-listing-status";
import { suspensions } from "./tables";

export const suspendListing = defineAction({
  name: "suspend_listing",
  role: "support",
  input: listingInput.extend({
    reason: text(500).min(1).describe("Mailed to the owner."),
    future_bookings: z
      .enum(["keep", "cancel"])
      .describe("`cancel` refunds each in full, also one under way."),
  }),
  async lock(context, input) {
    // Bookings before their spot, as everywhere. One that slips in between changes the effect.
    await context.db
      .select({ id: bookings.id })
      .from(bookings)
      .where(isAheadAt(context, input.spot_id))
      .orderBy(bookings.id)
      .for("no key update");
    await lockListing(context, input);
  },
  async plan(context, input) {
    const { db, clock } = context;
    const { id: spotId, name, status } = await findListing(context, input);
    if (status === "suspended") throw new AppError("invalid_input", "already_suspended");
    const { reason, future_bookings } = input;
    const ahead = await db
      .select({ id: bookings.id, reference: bookings.reference })
      .from(bookings)
      .where(and(isAheadAt(context, spotId), eq(bookings.status, "confirmed")))
      .orderBy(bookings.startsAt, bookings.id);
    const cancelled = future_bookings === "cancel" ? ahead : [];
    const refunds: Effect[] = [];
    const unsettled: Effect[] = [];
    for (const { id, reference } of cancelled) {
      const values = { reference };
      const heldBack = await readHeldBack(db, id);
      refunds.push({
        kind: "cancelled_and_refunded",
        amount: (await readRefundable(db, id)) + heldBack,
        values,
      });
      if (heldBack > 0) unsettled.push({ kind: "refund_waits_for_dispute", amount: heldBack, values });
      if (await hasOpenCase(db, id)) unsettled.push({ kind: "case_stays_open", values });
    }

    return {
      subjects: [spotId, ...referencesOf(cancelled)],
      details: {
        amount: cancelled.length > 0 ? refunds.reduce((sum, { amount = 0 }) => sum + amount, 0) : null,
      },
      effects: [
        { kind: "listing_suspended", values: { name } },
        { kind: "owner_told_why" },
        ...refunds,
        ...unsettled,
        cancelled.length === 0 && { kind: "bookings_stand", values: { count: ahead.length } },
      ],
      async apply(actor) {
        await db
          .update(spots)
          .set({ status: "suspended", updatedAt: clock.now() })
          .where(eq(spots.id, spotId));
        await db
          .insert(suspensions)
          .values({ spotId, earlierStatus: status, reason, suspendedAt: clock.now() });
        for (const { id } of cancelled)
          await cancelWithFullRefund(context, { actor, booking_id: id, reason });
        await queueListingMail(db, spotId);
      },
    };
  },
});
