import { asc, desc, eq } from "drizzle-orm";
import { ownerContact } from "@/lib/auth/users";
import { currentAccess, fullAddress } from "@/lib/bookings/booked-place";
import { answerDueAt } from "@/lib/bookings/cases/read-cases";
import { supportCases } from "@/lib/bookings/cases/tables";
import { bookingEvents } from "@/lib/bookings/tables";
import { isStaff, requireStaff } from "@/lib/core/actor";
import { today } from "@/lib/core/brussels-time";
import { parseInput } from "@/lib/core/input";
import { keyWithholderAt } from "@/lib/listings/key-withholder";
import { reviews, spots } from "@/lib/listings/tables";
import { readBalances } from "@/lib/payments/ledger";
import { listPaidOrders, readBookingTotal } from "@/lib/payments/orders";
import { readHeldBack, readRefundable } from "@/lib/payments/refundable";
import { listRefunds } from "@/lib/payments/refunds";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";
import { findByReference, referenceInput } from "./booking-by-reference";
import { readOverstayFiles } from "./decide-overstay";
import { readPatternDays } from "./pattern-days";
import { readPlanFile } from "./plan-file";

export type BookingFile = Awaited<ReturnType<typeof viewBooking>>;

/**
 * All that support needs of one booking, with its timeline, oldest first. The access code and the pass
 * stay out, and so do the directions, in which an owner may have written the code.
 */
export async function viewBooking(context: StaffContext, input: StaffInput<"reference">) {
  requireStaff(input.actor, "support");
  const { db, clock } = context;
  const booking = await findByReference(context, parseInput(referenceInput, input));
  const { id, reference, status, stay, email, phone, plate, language, spotId, codeShownAt } = booking;
  await recordAudit(context, input.actor, { action: "view_booking", area: "support", subjects: [reference] });

  const { place } = await currentAccess(db, booking, clock.now());
  const [spot] = await db.select({ status: spots.status }).from(spots).where(eq(spots.id, spotId));
  const [review] = await db
    .select({ rating: reviews.rating, comment: reviews.comment, hiddenAt: reviews.hiddenAt })
    .from(reviews)
    .where(eq(reviews.bookingId, id));
  const { problem, message, openedAt, closedAt, finding, answer, resolution } = supportCases;
  const cases = await db
    .select({ problem, message, openedAt, closedAt, finding, answer, resolution })
    .from(supportCases)
    .where(eq(supportCases.bookingId, id))
    .orderBy(desc(openedAt));
  const { kind, key, details, at } = bookingEvents;
  const events = await db
    .select({ id: bookingEvents.id, kind, key, details, at })
    .from(bookingEvents)
    .where(eq(bookingEvents.bookingId, id))
    .orderBy(asc(bookingEvents.id));
  const withhold = await keyWithholderAt(db, spotId);
  return {
    reference,
    status,
    stay,
    days: await readPatternDays(context, booking),
    plan: await readPlanFile(context, booking),
    overstays: await readOverstayFiles(context, booking),
    termsVersion: booking.termsVersion,
    canEnd: status === "confirmed" && (!booking.lastDay || booking.lastDay > today(clock.now())),
    total: await readBookingTotal(db, id),
    credited: (await listPaidOrders(db, id)).reduce((sum, { total }) => sum + Math.max(0, -total), 0),
    codeShownAt,
    wasPaid: booking.confirmedAt !== null,
    refundable: await readRefundable(db, id),
    heldByDispute: await readHeldBack(db, id),
    /** Only for staff who also do finance. */
    fees: isStaff(input.actor, "finance")
      ? (await readBalances(db, { bookingId: id })).stripe_fees
      : undefined,
    driver: email ? { email, phone, plate, language } : null,
    /** No `status` once the listing is deleted. */
    spot: { id: spotId, name: place.name, address: fullAddress(place), status: spot?.status },
    ownerEmail: (await ownerContact(db, booking))?.email,
    review: review && { ...review, comment: withhold(review.comment) },
    cases: cases.map((report) => ({
      ...report,
      message: withhold(report.message),
      answerBy: report.closedAt ? null : answerDueAt(report.openedAt),
      answer: withhold(report.answer),
      resolution: withhold(report.resolution),
    })),
    refunds: (await listRefunds(db, id)).map(({ id, amount, status, borneBy, note, createdAt }) => ({
      id,
      amount,
      status,
      borneBy,
      note: withhold(note),
      createdAt,
    })),
    timeline: events.map((event) => {
      const { reason } = event.details;
      return typeof reason === "string"
        ? { ...event, details: { ...event.details, reason: withhold(reason) } }
        : event;
    }),
  };
}
