import { and, eq } from "drizzle-orm";
import type { Cents } from "@/lib/core/money";
import { totalOf } from "@/lib/core/money";
import { readBalances } from "@/lib/payments/ledger";
import { lostTo, readHeldBack } from "@/lib/payments/refundable";
import { listRefunds, type RefundState, stateOf } from "@/lib/payments/refunds";
import { disputes } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import { hasOpenCase } from "../is-share-frozen";
import type { BookingRow } from "../tables";
import { bookings } from "../tables";
import { wasCancelledWithRefund } from "../terms";

/** Where a booking's money stands. Pages, previews and mails all speak from this. */
export interface BookingMoney extends Record<RefundState, Cents> {
  /** Promised to the driver, and held by her bank until it has decided a dispute. */
  afterDispute: Cents;
  /** What her bank gave her after a dispute. */
  returnedByBank: Cents;
  /** What the owner keeps, whether or not it was paid out. */
  share: Cents;
  /** What the owner was paid beyond that. */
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
  const { owed_to_owners: earned } = await readBalances(db, { bookingId, beforeTransfers: true });
  const { owed_to_owners: unpaid } = await readBalances(db, { bookingId });

  const open = disputed.filter(({ status }) => status === "open");
  const blocked = refunds.filter(
    ({ status, paymentId }) => status === "failed" && open.some((each) => each.paymentId === paymentId),
  );
  const inState = (state: RefundState) =>
    totalOf(refunds.filter((refund) => stateOf(refund) === state && !blocked.includes(refund)));
  const isGivenUp = open.length > 0 && wasCancelledWithRefund(booking);
  const share = isGivenUp ? 0 : Math.max(0, earned);
  return {
    refunded: inState("refunded"),
    pending: inState("pending"),
    delayed: inState("delayed"),
    afterDispute: totalOf(blocked) + (isGivenUp ? await readHeldBack(db, bookingId) : 0),
    returnedByBank: disputed.reduce((sum, dispute) => sum + lostTo(dispute), 0),
    share,
    overpaid: Math.max(0, earned - unpaid - share),
    hasOpenDispute: open.length > 0,
    hasOpenCase: await hasOpenCase(db, bookingId),
  };
}
