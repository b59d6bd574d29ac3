import { and, eq, gt, inArray } from "drizzle-orm";
import { supportCases } from "@/lib/bookings/cases/tables";
import { bookingEvents, bookings } from "@/lib/bookings/tables";
import { toDecimal } from "@/lib/core/money";
import { publicAddress } from "@/lib/listings/public-spot";
import { reviews } from "@/lib/listings/tables";
import { payments, refunds } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";

/** Her bookings as a driver. The house number, directions and code are the owner's, and stay out. */
export async function exportDriverData(db: Database, email: string) {
  const hers = eq(bookings.email, email);
  const ids = db.select({ id: bookings.id }).from(bookings).where(hers);
  const rows = await db.select().from(bookings).where(hers).orderBy(bookings.startsAt);
  const paid = await db
    .select()
    .from(payments)
    .where(and(inArray(payments.bookingId, ids), gt(payments.received, 0)));
  const refunded = await db.select().from(refunds).where(inArray(refunds.bookingId, ids));
  const reported = await db.select().from(supportCases).where(inArray(supportCases.bookingId, ids));
  const reviewed = await db.select().from(reviews).where(inArray(reviews.bookingId, ids));
  const plateChanges = await db
    .select()
    .from(bookingEvents)
    .where(and(inArray(bookingEvents.bookingId, ids), eq(bookingEvents.kind, "plate_changed")));

  return {
    bookings: rows.map((booking) => {
      const { id, reference, status, stay, place, total, phone, plate, language, search, createdAt } =
        booking;
      const its = ({ bookingId }: { bookingId: string }) => bookingId === id;
      return {
        reference,
        status,
        ...stay,
        spot: place.name,
        address: publicAddress(place),
        total: toDecimal(total),
        phone,
        plate,
        language,
        search,
        created_at: createdAt,
        plate_changes: plateChanges.filter(its).map(({ details, at }) => ({ ...details, at })),
        payments: paid
          .filter(its)
          .map(({ received, paidAt }) => ({ amount: toDecimal(received), at: paidAt })),
        refunds: refunded.filter(its).map((refund) => ({
          amount: toDecimal(refund.amount),
          status: refund.status,
          at: refund.createdAt,
        })),
        reports: reported.filter(its).map(({ problem, message, finding, answer, openedAt }) => ({
          problem,
          message,
          finding,
          answer,
          at: openedAt,
        })),
        reviews: reviewed.filter(its).map(({ rating, comment }) => ({ rating, comment })),
      };
    }),
  };
}
