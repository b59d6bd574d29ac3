import { and, eq } from "drizzle-orm";
import type { Cents } from "@/lib/core/money";
import { raiseAlert, resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { Details } from "@/lib/platform/tables";
import type { StripeDispute } from "@/lib/stripe/disputes";
import { startNextAttempt, tagOf } from "./advance-refund";
import { type BookingRef, postEntry, postToOrder } from "./ledger";
import { addBlockedRefund, alertStillOwed, payOffDebts } from "./owe-refund";
import type { Payment } from "./payments";
import { splitLoss } from "./refund-split";
import { lostTo, readKept } from "./refundable";
import { refundsOf } from "./refunds";
import { type Amounts, type DisputeRow, disputes, type EntryKind, type RefundRow } from "./tables";

interface DisputeChange {
  /** Names this revision of the dispute. */
  subject: string;
  /** Only if it has opened or been decided. */
  news?: Details;
  /** An earlier loss stood in for these refunds. */
  owedAgain: RefundRow[];
  /** Stripe refused these while the bank was holding the money. */
  retried: RefundRow[];
}

/** Books a dispute as Stripe now reports it. Call it under the booking's lock. */
export async function advanceDispute(
  store: Store,
  booking: BookingRef,
  payment: Payment,
  { known, theirs }: { known: DisputeRow | undefined; theirs: StripeDispute },
): Promise<DisputeChange> {
  const { id, amount, reason, state, taken } = theirs;
  const now = store.clock.now();
  const bookingId = booking.id;
  const dispute: DisputeRow = {
    ...(known ?? { id, bookingId, paymentId: payment.id, reason, loss: {}, openedAt: now }),
    amount,
    taken,
    status: state,
    revision: (known?.revision ?? 0) + 1,
    closedAt: state === "open" ? null : (known?.closedAt ?? now),
  };
  await store.db.insert(disputes).values(dispute).onConflictDoUpdate({ target: disputes.id, set: dispute });

  const subject = subjectOf(dispute);
  const moved = taken - (known?.taken ?? 0);
  await postEntry(store, {
    kind: moved > 0 ? "dispute_opened" : "dispute_won",
    subject,
    bookingId,
    ownerId: booking.ownerId,
    amounts: { disputed: moved, stripe: -moved },
  });
  // A loss stays in the books during an appeal, as far as the bank keeps the money.
  const lost = state === "open" ? Math.min(lostTo(dispute), taken) : taken;
  const isNewLoss = lost !== lostTo(dispute);
  const owedAgain = isNewLoss ? await replaceLoss(store, booking, payment, dispute, lost) : [];
  if (state === known?.status && (state === "open" || !isNewLoss)) return { subject, owedAgain, retried: [] };

  const news = { amount: state === "lost" ? lost : amount, stripe_id: id, cause: reason };
  if (!known || state === "open")
    await raiseAlert(store, { kind: "dispute", key: id, bookingId, details: news });
  if (state === "open") return { subject, news, owedAgain, retried: [] };
  await resolveAlert(store, "dispute", id);
  return { subject, news, owedAgain, retried: await resumeRefunds(store, payment, state) };
}

export async function findDispute({ db }: Store, id: string): Promise<DisputeRow | undefined> {
  const [dispute] = await db.select().from(disputes).where(eq(disputes.id, id));
  return dispute;
}

function disputesOf({ db }: Store, bookingId: string, paymentId: string): Promise<DisputeRow[]> {
  return db
    .select()
    .from(disputes)
    .where(and(eq(disputes.bookingId, bookingId), eq(disputes.paymentId, paymentId)));
}

/** A payment's disputes whose loss stands in the books, also during an appeal. */
export async function listWrittenOff(store: Store, { id, bookingId }: Payment): Promise<DisputeRow[]> {
  return (await disputesOf(store, bookingId, id)).filter((dispute) => lostTo(dispute) > 0);
}

/**
 * A bank can take back a whole payment while a refund of it is under way. If that refund then fails, she has
 * its money all the same. Call it under the booking's lock.
 */
export async function setOffAgainstLosses(
  store: Store,
  booking: BookingRef,
  payment: Payment,
  failed: RefundRow,
): Promise<void> {
  for (const { id, loss } of await listWrittenOff(store, payment)) {
    const { goodwill = 0, owed_to_guests = 0 } = loss;
    const covered = await payOffDebts(store, payment, { amount: goodwill, available: goodwill });
    if (covered === 0) continue;
    await postToOrder(store, booking, payment, {
      kind: "dispute_lost",
      subject: `${id}.${tagOf(failed)}`,
      amounts: { owed_to_guests: covered, goodwill: -covered },
    });
    await rememberLoss(store, id, {
      ...loss,
      owed_to_guests: owed_to_guests + covered,
      goodwill: goodwill - covered,
    });
  }
}

const rememberLoss = ({ db }: Store, id: string, loss: Amounts) =>
  db.update(disputes).set({ loss }).where(eq(disputes.id, id));

const subjectOf = ({ id, revision }: DisputeRow) => `${id}.${revision}`;

/** Takes an earlier verdict's loss out of the books, and writes off all that the dispute has cost by now. */
async function replaceLoss(
  store: Store,
  booking: BookingRef,
  payment: Payment,
  dispute: DisputeRow,
  amount: Cents,
): Promise<RefundRow[]> {
  const post = (kind: EntryKind, amounts: Amounts) =>
    postToOrder(store, booking, payment, { kind, subject: subjectOf(dispute), amounts });

  const reversed = Object.entries(dispute.loss).map(([account, cents]) => [account, -cents]);
  await post("dispute_overturned", Object.fromEntries(reversed));
  await rememberLoss(store, dispute.id, {});
  const { owed_to_guests: owed } = dispute.loss;
  const owedAgain = owed
    ? [await addBlockedRefund(store, payment, { amount: owed, reason: "overturned", borneBy: "shared" })]
    : [];

  const loss = await divideLoss(store, payment, amount);
  await post("dispute_lost", loss);
  await rememberLoss(store, dispute.id, loss);
  return owedAgain;
}

/** Owner and platform give up what they still had of the payment, and the platform bears any more. */
async function divideLoss(store: Store, payment: Payment, amount: Cents): Promise<Amounts> {
  if (amount === 0) return {};
  const available = await readKept(store.db, payment);
  const owed = await payOffDebts(store, payment, { amount, available });
  const shared = Math.min(amount - owed, available);
  return {
    ...(await splitLoss(store.db, payment, { amount: shared, available })),
    owed_to_guests: owed,
    goodwill: amount - owed - shared,
    disputed: -amount,
  };
}

const wasStopped = ({ status, failure }: RefundRow) =>
  status === "failed" && (failure === "charge_disputed" || failure === "charge_for_pending_refund_disputed");

/** Its payment has a dispute that is open, or of which only the refund's failure has told so far. */
export async function awaitsVerdict(store: Store, refund: RefundRow): Promise<boolean> {
  const known = await disputesOf(store, refund.bookingId, refund.paymentId);
  return known.length === 0 ? wasStopped(refund) : known.some(({ status }) => status === "open");
}

/** The refunds that the dispute stopped go out again if it is won, and are left to staff if it is lost. */
async function resumeRefunds(store: Store, payment: Payment, verdict: "won" | "lost") {
  const stopped = (await refundsOf(store, payment)).filter(wasStopped);
  for (const refund of stopped) await (verdict === "won" ? startNextAttempt : alertStillOwed)(store, refund);
  return verdict === "won" ? stopped : [];
}
