import { z } from "zod";
import { spotIdsOf } from "@/lib/staff/support/booking-line";
import { listCases } from "@/lib/staff/support/list-cases";
import { lookUp, lookUpInput } from "@/lib/staff/support/look-up";
import { defineStaffTool } from "../staff/staff-tool";
import { moment } from "../staff/wire";
import {
  bookingOf,
  bookingSchema,
  listingOf,
  listingSchema,
  quoted,
  quoterFor,
  quoteVerbatim,
} from "./lines";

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
    'The open "I cannot park" cases, the longest waiting first, at most 100. While a case is open, the owner\'s share of that booking is frozen.',
  input: z.object({}),
  output: z.object({
    count: z.number(),
    cases: z.array(
      bookingSchema.extend({
        problem: z.string(),
        message: quoted,
        phone: quoted,
        opened_at: moment,
        answer_by: moment.describe("As promised to the guest."),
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
        opened_at: open.openedAt.toISOString(),
        answer_by: open.answerBy.toISOString(),
      })),
    };
  },
});
