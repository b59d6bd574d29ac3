import { and, eq, sql } from "drizzle-orm";
import type { Cents } from "@/lib/core/money";
import { totalOf } from "@/lib/core/money";
import { lostTo, readHeldBack } from "@/lib/payments/refundable";
import { listRefunds, type RefundState, stateOf, wentByHand } from "@/lib/payments/refunds";
import { disputes, ledgerEntries, ledgerLines } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import { freezeOf, hasOpenCase } from "../is-share-frozen";
import type { BookingRow } from "../tables";
import { bookings } from "../tables";
import { wasCancelledWithRefund } from "../terms";

/** Where a booking's money stands. Pages, previews and mails all speak from this. */
export interface BookingMoney extends Record<RefundState, Cents> {
  /** The part of `refunded` that went by bank transfer, and not back to her payment method. */
  byHand: Cents;
  /** Promised to the driver, and held by her bank until it has decided a dispute. */
  afterDispute: Cents;
  /** What her bank gave her after a dispute. */
  returnedByBank: Cents;
  /** What the owner keeps, whether or not it was paid out. */
  share: Cents;
  /** The part of it that an open case or dispute is about: all, or some months. */
  frozen: Cents;
  /** What the owner was paid beyond her share of a stay or month. */
  overpaid: Cents;
  hasOpenDispute: boolean;
  hasOpenCase: boolean;
}

/** An owner's cancelled bookings whose money goes back whatever a bank decides, though the ledger waits for the verdict. */
export async function listGivenUp(db: Database, ownerId: string): Promise<string[]> {
  const disputed = await db
    .select({ booking: bookings })
    .from(disputes)
    .innerJoin(bookings, eq(bookings.id, disputes.bookingId))
    .where(and(eq(bookings.ownerId, ownerId), eq(disputes.status, "open")));
  return disputed.flatMap(({ booking }) => (wasCancelledWithRefund(booking) ? booking.id : []));
}

export async function readMoney(db: Database, booking: BookingRow): Promise<BookingMoney> {
  const bookingId = booking.id;
  const refunds = await listRefunds(db, bookingId);
  const disputed = await db.select().from(disputes).where(eq(disputes.bookingId, bookingId));
  const shares = await readShares(db, bookingId);

  const open = disputed.filter(({ status }) => status === "open");
  const blocked = refunds.filter(
    ({ status, paymentId }) => status === "failed" && open.some((each) => each.paymentId === paymentId),
  );
  const inState = (state: RefundState) =>
    totalOf(refunds.filter((refund) => stateOf(refund) === state && !blocked.includes(refund)));
  const isGivenUp = open.length > 0 && wasCancelledWithRefund(booking);
  const keptOf = ({ earned }: { earned: Cents }) => (isGivenUp ? 0 : Math.max(0, earned));
  return {
    refunded: inState("refunded"),
    byHand: totalOf(refunds.filter(wentByHand)),
    pending: inState("pending"),
    delayed: inState("delayed"),
    afterDispute: totalOf(blocked) + (isGivenUp ? await readHeldBack(db, bookingId) : 0),
    returnedByBank: disputed.reduce((sum, dispute) => sum + lostTo(dispute), 0),
    share: shares.reduce((sum, each) => sum + keptOf(each), 0),
    frozen: shares.reduce((sum, each) => sum + (each.freeze ? keptOf(each) : 0), 0),
    overpaid: shares.reduce((sum, each) => sum + Math.max(0, each.paidOut - keptOf(each)), 0),
    hasOpenDispute: open.length > 0,
    hasOpenCase: await hasOpenCase(db, bookingId),
  };
}

/** One for each month of a monthly stay, and one for any other. */
function readShares(db: Database, bookingId: string) {
  const isTransfer = eq(ledgerEntries.kind, "transfer");
  return db
    .select({
      earned: sql`coalesce(-sum(${ledgerLines.amount}) filter (where not ${isTransfer}), 0)`.mapWith(Number),
      paidOut: sql`coalesce(sum(${ledgerLines.amount}) filter (where ${isTransfer}), 0)`.mapWith(Number),
      freeze: freezeOf(ledgerLines.month),
    })
    .from(ledgerLines)
    .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
    .innerJoin(bookings, eq(bookings.id, ledgerLines.bookingId))
    .where(and(eq(ledgerLines.bookingId, bookingId), eq(ledgerLines.account, "owed_to_owners")))
    .groupBy(bookings.id, ledgerLines.month);
}
