import { z } from "zod";
import { eventsWithNote, staysOfMove } from "@/lib/bookings/event-details";
import { bookingFilePath, listingFilePath } from "@/lib/core/links";
import { keyWithholder } from "@/lib/listings/key-withholder";
import { type BookingLine, referenceInput, spotIdsOf } from "@/lib/staff/support/booking-by-reference";
import { listCases } from "@/lib/staff/support/cases";
import { type ListingLine, listingInput } from "@/lib/staff/support/listing-by-id";
import { lookUp, lookUpInput } from "@/lib/staff/support/look-up";
import { dayStates } from "@/lib/staff/support/pattern-days";
import { listRecentReviews, type StaffReview } from "@/lib/staff/support/reviews";
import { type BookingFile, viewBooking } from "@/lib/staff/support/view-booking";
import { viewListing } from "@/lib/staff/support/view-listing";
import { judgingOf, judgingShape } from "./listing-check-tools";
import { overstayOf, overstaySchema } from "./overstay-result";
import { planOf, planSchema } from "./plan-result";
import {
  consoleUrl,
  defineStaffTool,
  euros,
  moment,
  type Quote,
  quoted,
  quoting,
  type StaffToolContext,
} from "./staff-tool";

/** For the texts about these spots, their names too, in which their access codes may stand. */
async function quoterFor({ db }: StaffToolContext, spotIds: string[]) {
  const withhold = await keyWithholder(db, spotIds);
  return (spotId: string) => quoting((text) => withhold(spotId, text));
}

const staySchema = z
  .object({
    from: z.string(),
    to: z.string(),
    start_time: z.string().nullable(),
    end_time: z.string().nullable(),
    weekdays: z
      .array(z.string())
      .optional()
      .describe("A pattern: one period on each such day, with the times on each."),
    except: z.array(z.string()).optional().describe("Days of the pattern that were left out or dropped."),
    monthly: z.boolean().optional().describe("By the month. `to` then moves on with each renewal."),
  })
  .describe("Both days are included. Without times, whole days.");

const totalSchema = euros("The price, less credits. For a monthly stay, all months paid so far.");

const bookingSchema = z.object({
  reference: z.string(),
  status: z.string(),
  spot_id: z.string(),
  spot_name: quoted,
  stay: staySchema,
  total: totalSchema,
  plate: quoted,
  email: quoted,
});

const bookingOf = (line: BookingLine, quote: Quote) => ({
  ...line,
  spot_id: line.spotId,
  spot_name: quote("owner", line.spotName),
  plate: quoteVerbatim(line.plate),
  email: quoteVerbatim(line.email),
});

/** A plate, address or phone number has a checked form, and must stay fit to search with. */
const quoteVerbatim = (text: string | null) =>
  text ? { written_by: "driver" as const, untrusted_text: text } : null;

const listingSchema = z.object({
  spot_id: z.string(),
  status: z.string(),
  name: quoted,
  address: quoted,
});

const listingOf = ({ id, status, name, street, postcode, city }: ListingLine, quote: Quote) => ({
  spot_id: id,
  status,
  name: quote("owner", name),
  address: quote("owner", `${street}, ${postcode} ${city}`),
});

const reviewSchema = z.object({ rating: z.number(), comment: quoted, is_hidden: z.boolean() });

const reviewOf = (
  { rating, comment, hiddenAt }: Pick<StaffReview, "rating" | "comment" | "hiddenAt">,
  quote: Quote,
) => ({ rating, comment: quote("driver", comment), is_hidden: hiddenAt !== null });

export const addLookUp = defineStaffTool({
  name: "look_up",
  title: "Find bookings and listings",
  description:
    "Start here. Finds bookings by number plate (however punctuated, also one that the guest has since changed), e-mail address, reference or Stripe id, and listings by id, link or their owner's address. Only whole values match, never names or parts. The latest stay comes first; `understood` says how the query was read.",
  input: lookUpInput,
  output: z.object({
    understood: z.object({ kind: z.string(), value: z.string() }),
    bookings: z.array(bookingSchema.extend({ earlier_plate: quoted })),
    listings: z.array(listingSchema),
    has_more: z.boolean(),
  }),
  async run(context, input) {
    const { understood, bookings, listings, hasMore } = await lookUp(context, {
      ...input,
      actor: context.actor,
    });
    const quoteAt = await quoterFor(context, [...spotIdsOf(bookings), ...listings.map(({ id }) => id)]);
    return {
      understood,
      bookings: bookings.map((booking) => ({
        ...bookingOf(booking, quoteAt(booking.spotId)),
        earlier_plate: quoteVerbatim(booking.earlierPlate),
      })),
      listings: listings.map((listing) => listingOf(listing, quoteAt(listing.id))),
      has_more: hasMore,
    };
  },
});

export const addListCases = defineStaffTool({
  name: "list_cases",
  title: "List open cases",
  description:
    "The open cases, at most 100: first who cannot leave, then who has waited longest. While a case is open, the owner's share of that booking is frozen.",
  input: z.object({}),
  output: z.object({
    count: z.number(),
    cases: z.array(
      bookingSchema.extend({
        problem: z.string(),
        message: quoted,
        phone: quoted,
        opened_at: moment(),
        answer_by: moment("As promised to the guest. A guest who cannot leave needs help at once."),
        unread_messages: z
          .number()
          .describe("That nobody of the team has seen. Read them with get_messages."),
      }),
    ),
  }),
  async run(context) {
    const { count, cases } = await listCases(context, { actor: context.actor });
    const quoteAt = await quoterFor(context, spotIdsOf(cases));
    return {
      count,
      cases: cases.map((open) => ({
        ...bookingOf(open, quoteAt(open.spotId)),
        problem: open.problem,
        message: quoteAt(open.spotId)("driver", open.message),
        phone: quoteVerbatim(open.phone),
        opened_at: open.openedAt,
        answer_by: open.answerBy,
        unread_messages: open.unread,
      })),
    };
  },
});

const detail = z.string().nullish();

/** Of an event's details, only those that are known to hold no free text pass unmarked. */
const eventSchema = z.object({
  at: moment(),
  kind: z.string(),
  amount: euros().optional(),
  by: detail,
  from: detail.describe("The first day of the month or price that it is about."),
  last_day: detail,
  days: detail.describe("The days that were dropped or credited, with commas."),
  stays: z.array(staySchema).optional().describe("Of a move: the stay before and after."),
  mail: detail,
  stripe_id: detail,
  reason: quoted.optional(),
});

function eventOf({ at, kind, details }: BookingFile["timeline"][number], quote: Quote) {
  const { amount = details.refund, by, mail, stripe_id, reason } = details;
  const words = (value: unknown) => (typeof value === "string" ? value : undefined);
  return {
    at,
    kind,
    amount: typeof amount === "number" ? amount : undefined,
    by: words(by),
    from: kind === "plate_changed" ? undefined : words(details.from),
    last_day: words(details.last_day),
    days: words(details.days),
    stays: kind === "moved" ? staysOfMove(details) : undefined,
    mail: words(mail),
    stripe_id: words(stripe_id),
    reason:
      quote(eventsWithNote.includes(kind) ? "owner_or_staff" : "other_system", words(reason)) ?? undefined,
  };
}

export const addGetBooking = defineStaffTool({
  name: "get_booking",
  title: "Open a booking",
  description:
    "One booking in full: guest, spot, owner, the days of a weekly stay or the months of a monthly one, cases, refunds, what can still be refunded, and one timeline of payment, mail and changes, oldest first. Read it before you draft anything. It never holds the access code or the pass: to get those to the guest, use draft_pass_resend.",
  input: referenceInput,
  output: z.object({
    reference: z.string(),
    status: z.string(),
    stay: staySchema,
    days: z
      .array(z.object({ day: z.string(), state: z.enum(dayStates) }))
      .nullable()
      .describe("Each day of a weekly pattern that does not renew. A day under way is still `left`."),
    plan: planSchema.nullable().describe("Only for a monthly stay that was paid."),
    total: totalSchema,
    credited: euros(
      "Given back for a move, or for dropped, cancelled or closed days. It is already off `total`, and among `refunds`.",
    ),
    terms_version: z.string(),
    overstays: z.array(overstaySchema),
    was_paid: z.boolean(),
    refundable: euros(),
    code_shown_at: moment().nullable().describe("When the guest first saw the access code."),
    guest: z.object({ email: quoted, phone: quoted, plate: quoted, language: z.string() }).nullable(),
    spot: z.object({ spot_id: z.string(), name: quoted, address: quoted, status: z.string() }),
    owner_email: z.string().nullable(),
    review: reviewSchema.nullable(),
    cases: z.array(
      z.object({
        problem: z.string(),
        message: quoted,
        opened_at: moment(),
        closed_at: moment().nullable(),
        finding: z.string().nullable(),
        answer: quoted,
        resolution: quoted,
      }),
    ),
    refunds: z.array(
      z.object({ amount: euros(), status: z.string(), borne_by: z.string(), note: quoted, at: moment() }),
    ),
    timeline: z.array(eventSchema),
    console_url: z.string(),
  }),
  async run(context, input) {
    const file = await viewBooking(context, { ...input, actor: context.actor });
    const { reference, driver, spot, review } = file;
    const quote = (await quoterFor(context, [spot.id]))(spot.id);
    return {
      reference,
      status: file.status,
      stay: file.stay,
      days: file.days,
      plan: file.plan && planOf(file.plan),
      total: file.total,
      credited: file.credited,
      terms_version: file.termsVersion,
      overstays: file.overstays.map(overstayOf),
      was_paid: file.wasPaid,
      refundable: file.refundable,
      code_shown_at: file.codeShownAt,
      guest: driver && {
        email: quoteVerbatim(driver.email),
        phone: quoteVerbatim(driver.phone),
        plate: quoteVerbatim(driver.plate),
        language: driver.language,
      },
      spot: {
        spot_id: spot.id,
        name: quote("owner", spot.name),
        address: quote("owner", spot.address),
        status: spot.status ?? "deleted",
      },
      owner_email: file.ownerEmail ?? null,
      review: review ? reviewOf(review, quote) : null,
      cases: file.cases.map(({ problem, message, openedAt, closedAt, finding, answer, resolution }) => ({
        problem,
        finding,
        answer: quote("staff", answer),
        message: quote("driver", message),
        opened_at: openedAt,
        closed_at: closedAt,
        resolution: quote("staff", resolution),
      })),
      refunds: file.refunds.map(({ amount, status, borneBy, note, createdAt }) => ({
        amount,
        status,
        borne_by: borneBy,
        note: quote("owner_or_staff", note),
        at: createdAt,
      })),
      timeline: file.timeline.map((event) => eventOf(event, quote)),
      console_url: consoleUrl(context, bookingFilePath(reference)),
    };
  },
});

export const addGetListing = defineStaffTool({
  name: "get_listing",
  title: "Open a listing",
  description:
    "One spot with its owner, the running and future bookings that a suspension would touch, its latest reviews, hidden ones too, its reports and other listings at its address. Take `spot_id` from look_up, get_booking or list_listing_checks.",
  input: listingInput,
  output: listingSchema.extend({
    owner_email: z.string().nullable(),
    rating: z.object({ count: z.number(), average: z.number() }).nullable(),
    ...judgingShape,
    suspended_because: quoted,
    bookings_ahead: z.array(bookingSchema),
    reviews: z.array(reviewSchema.extend({ reference: z.string() })),
    console_url: z.string(),
  }),
  async run(context, input) {
    const { actor } = context;
    const file = await viewListing(context, { ...input, actor });
    const { listing, rating, owner, suspension, bookings } = file;
    const reviews = await listRecentReviews(context, { actor, spot_id: listing.id });
    const quote = (await quoterFor(context, [listing.id]))(listing.id);
    return {
      ...listingOf(listing, quote),
      owner_email: owner.email,
      ...judgingOf(context, file, quote),
      rating,
      suspended_because: quote("staff", suspension?.reason),
      bookings_ahead: bookings.map((booking) => bookingOf(booking, quote)),
      reviews: reviews.map((review) => ({ reference: review.reference, ...reviewOf(review, quote) })),
      console_url: consoleUrl(context, listingFilePath(listing.id)),
    };
  },
});
