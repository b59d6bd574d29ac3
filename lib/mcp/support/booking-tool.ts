import { z } from "zod";
import { bookingFilePath } from "@/lib/core/links";
import { toDecimal } from "@/lib/core/money";
import { referenceInput } from "@/lib/staff/support/booking-by-reference";
import { type BookingFile, viewBooking } from "@/lib/staff/support/view-booking";
import { defineStaffTool } from "../staff/staff-tool";
import { consoleUrl, euros, moment, type Quote } from "../staff/wire";
import { quoted, quoterFor, quoteVerbatim, reviewOf, reviewSchema, staySchema } from "./lines";

const detail = z.string().nullish();

/** Of an event's details, only those that are known to hold no free text pass unmarked. */
const eventSchema = z.object({
  at: moment,
  kind: z.string(),
  amount: euros.optional(),
  by: detail,
  mail: detail,
  stripe_id: detail,
  reason: quoted.optional(),
});

function eventOf({ at, kind, details }: BookingFile["timeline"][number], quote: Quote) {
  const { amount = details.refund, by, mail, stripe_id, reason } = details;
  const words = (value: unknown) => (typeof value === "string" ? value : undefined);
  return {
    at: at.toISOString(),
    kind,
    amount: typeof amount === "number" ? toDecimal(amount) : undefined,
    by: words(by),
    mail: words(mail),
    stripe_id: words(stripe_id),
    reason: quote(kind === "cancelled" ? "owner_or_staff" : "other_system", words(reason)) ?? undefined,
  };
}

export const addGetBooking = defineStaffTool({
  name: "get_booking",
  title: "Open a booking",
  description:
    "One booking in full: guest, spot, owner, cases, refunds, what can still be refunded, and one timeline of payment, mail and changes, oldest first. Read it before you draft anything. It never holds the access code or the pass: to get those to the guest, use draft_pass_resend.",
  input: referenceInput,
  output: z.object({
    reference: z.string(),
    status: z.string(),
    stay: staySchema,
    total: euros,
    was_paid: z.boolean(),
    refundable: euros,
    code_shown_at: moment.nullable().describe("When the guest first saw the access code."),
    guest: z.object({ email: quoted, phone: quoted, plate: quoted, language: z.string() }).nullable(),
    spot: z.object({ spot_id: z.string(), name: quoted, address: quoted, status: z.string() }),
    owner_email: z.string().nullable(),
    review: reviewSchema.nullable(),
    cases: z.array(
      z.object({
        problem: z.string(),
        message: quoted,
        opened_at: moment,
        closed_at: moment.nullable(),
        finding: z.string().nullable(),
        answer: quoted,
        resolution: quoted,
      }),
    ),
    refunds: z.array(
      z.object({ amount: euros, status: z.string(), borne_by: z.string(), note: quoted, at: moment }),
    ),
    timeline: z.array(eventSchema),
    console_url: z.string(),
  }),
  async run(context, input) {
    const file = await viewBooking(context, { ...input, actor: context.actor });
    const { reference, guest, spot, review } = file;
    const quote = (await quoterFor(context, [spot.id]))(spot.id);
    return {
      reference,
      status: file.status,
      stay: file.stay,
      total: toDecimal(file.total),
      was_paid: file.wasPaid,
      refundable: toDecimal(file.refundable),
      code_shown_at: file.codeShownAt?.toISOString() ?? null,
      guest: guest && {
        email: quoteVerbatim(guest.email),
        phone: quoteVerbatim(guest.phone),
        plate: quoteVerbatim(guest.plate),
        language: guest.language,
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
        opened_at: openedAt.toISOString(),
        closed_at: closedAt?.toISOString() ?? null,
        resolution: quote("staff", resolution),
      })),
      refunds: file.refunds.map(({ amount, status, borneBy, note, createdAt }) => ({
        amount: toDecimal(amount),
        status,
        borne_by: borneBy,
        note: quote("owner_or_staff", note),
        at: createdAt.toISOString(),
      })),
      timeline: file.timeline.map((event) => eventOf(event, quote)),
      console_url: consoleUrl(context, bookingFilePath(reference)),
    };
  },
});
