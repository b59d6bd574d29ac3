import type Stripe from "stripe";
import type { Cents } from "@/lib/core/money";
import { asDecline, checked, type Decline, listAll, unixTime } from "./stripe-client";

export interface TransferRequest {
  /** Our name for the charge, by which its transfer is found after Stripe has forgotten the idempotency key. */
  paymentId: string;
  /** Which of the charge's transfers it is. */
  round?: number;
  attempt: number;
  chargeId: string;
  bookingReference: string;
  destination: string;
  amount: Cents;
}

export interface StripeTransfer {
  id: string;
  /** Absent from a transfer that was made in Stripe's dashboard. */
  paymentId: string | undefined;
  round: number;
  amount: Cents;
  reversed: Cents;
}

/** Throws when the outcome is unknown. */
export async function createTransfer(
  stripe: Stripe,
  { paymentId, round = 1, attempt, chargeId, bookingReference, destination, amount }: TransferRequest,
): Promise<StripeTransfer | Decline> {
  try {
    const transfer = await stripe.v1.transfers.create(
      {
        amount,
        currency: "eur",
        destination,
        source_transaction: chargeId,
        transfer_group: bookingReference,
        description: `Oprit ${bookingReference}`,
        metadata: { payment_id: paymentId, ...(round > 1 && { round }) },
      },
      // The amount stays out of the key: an attempt whose amount has changed must clash, not pay again.
      { idempotencyKey: `transfer-${paymentId}-${attempt}` },
    );
    return toTransfer(transfer);
  } catch (error) {
    return asDecline(error);
  }
}

export async function readTransfer(stripe: Stripe, id: string): Promise<StripeTransfer> {
  return toTransfer(await stripe.v1.transfers.retrieve(id));
}

export async function listTransfers(
  stripe: Stripe,
  filter: { bookingReference: string } | { since: Date },
): Promise<StripeTransfer[]> {
  const query =
    "since" in filter
      ? { created: { gte: unixTime(filter.since) } }
      : { transfer_group: filter.bookingReference };
  return (await listAll(stripe.v1.transfers.list({ ...query, limit: 100 }))).map(toTransfer);
}

function toTransfer(reply: Stripe.Transfer): StripeTransfer {
  const transfer = checked(reply, "transfer");
  return {
    id: transfer.id,
    paymentId: transfer.metadata.payment_id,
    round: Number(transfer.metadata.round ?? 1),
    amount: transfer.amount,
    reversed: transfer.amount_reversed,
  };
}
