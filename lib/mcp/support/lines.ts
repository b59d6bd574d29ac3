import { z } from "zod";
import { toDecimal } from "@/lib/core/money";
import { keyWithholder } from "@/lib/listings/key-withholder";
import type { BookingLine } from "@/lib/staff/support/booking-line";
import type { StaffReview } from "@/lib/staff/support/list-recent-reviews";
import type { ListingLine } from "@/lib/staff/support/listing-line";
import type { StaffToolContext } from "../staff/staff-tool";
import { euros, type Quote, quoting, untrusted } from "../staff/wire";

export const quoted = untrusted.nullable();

/** For the texts about these spots, their names too, in which their access codes may stand. */
export async function quoterFor({ db }: StaffToolContext, spotIds: string[]) {
  const withhold = await keyWithholder(db, spotIds);
  return (spotId: string) => quoting((text) => withhold(spotId, text));
}

export const staySchema = z
  .object({
    from: z.string(),
    to: z.string(),
    start_time: z.string().nullable(),
    end_time: z.string().nullable(),
  })
  .describe("Both days are included. Without times, whole days.");

export const bookingSchema = z.object({
  reference: z.string(),
  status: z.string(),
  spot_id: z.string(),
  spot_name: quoted,
  stay: staySchema,
  total: euros,
  plate: quoted,
  email: quoted,
});

export const bookingOf = (line: BookingLine, quote: Quote) => ({
  ...line,
  spot_id: line.spotId,
  spot_name: quote("owner", line.spotName),
  total: toDecimal(line.total),
  plate: quoteVerbatim(line.plate),
  email: quoteVerbatim(line.email),
});

/** A plate, address or phone number has a checked form, and must stay fit to search with. */
export const quoteVerbatim = (text: string | null) =>
  text ? { written_by: "driver" as const, untrusted_text: text } : null;

export const listingSchema = z.object({
  spot_id: z.string(),
  status: z.string(),
  name: quoted,
  address: quoted,
});

export const listingOf = ({ id, status, name, street, postcode, city }: ListingLine, quote: Quote) => ({
  spot_id: id,
  status,
  name: quote("owner", name),
  address: quote("owner", `${street}, ${postcode} ${city}`),
});

export const reviewSchema = z.object({ rating: z.number(), comment: quoted, is_hidden: z.boolean() });

export const reviewOf = (
  { rating, comment, hiddenAt }: Pick<StaffReview, "rating" | "comment" | "hiddenAt">,
  quote: Quote,
) => ({ rating, comment: quote("driver", comment), is_hidden: hiddenAt !== null });
