import { z } from "zod";
import { listingFilePath } from "@/lib/core/links";
import { listRecentReviews } from "@/lib/staff/support/list-recent-reviews";
import { listingInput } from "@/lib/staff/support/listing-by-id";
import { viewListing } from "@/lib/staff/support/view-listing";
import { defineStaffTool } from "../staff/staff-tool";
import { consoleUrl } from "../staff/wire";
import {
  bookingOf,
  bookingSchema,
  listingOf,
  listingSchema,
  quoted,
  quoterFor,
  reviewOf,
  reviewSchema,
} from "./lines";

export const addGetListing = defineStaffTool({
  name: "get_listing",
  title: "Open a listing",
  description:
    "One spot with its owner, the running and future bookings that a suspension would touch, and its latest reviews, hidden ones too. Take `spot_id` from look_up or get_booking.",
  input: listingInput,
  output: listingSchema.extend({
    owner_email: z.string().nullable(),
    rating: z.object({ count: z.number(), average: z.number() }).nullable(),
    suspended_because: quoted,
    bookings_ahead: z.array(bookingSchema),
    reviews: z.array(reviewSchema.extend({ reference: z.string() })),
    console_url: z.string(),
  }),
  async run(context, input) {
    const { actor } = context;
    const { listing, rating, ownerEmail, suspension, bookings } = await viewListing(context, {
      ...input,
      actor,
    });
    const reviews = await listRecentReviews(context, { actor, spot_id: listing.id });
    const quote = (await quoterFor(context, [listing.id]))(listing.id);
    return {
      ...listingOf(listing, quote),
      owner_email: ownerEmail ?? null,
      rating,
      suspended_because: quote("staff", suspension?.reason),
      bookings_ahead: bookings.map((booking) => bookingOf(booking, quote)),
      reviews: reviews.map((review) => ({ reference: review.reference, ...reviewOf(review, quote) })),
      console_url: consoleUrl(context, listingFilePath(listing.id)),
    };
  },
});
