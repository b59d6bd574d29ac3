import { refundBooking } from "@/lib/bookings/money/refund-booking";
import { toDecimal } from "@/lib/core/money";
import { readBalances } from "@/lib/payments/ledger";
import { findAccount } from "@/lib/payouts/payout-account";
import { support } from "../bookings/support";
import { userActor } from "../support/actors";
import { paidBooking } from "../support/bookings";
import { onboard } from "../support/payouts";
import { addSpot } from "../support/spots";

/** 48 hours after the Thursday that most tests book. */
export const payday = "2027-04-24T22:00:00Z";

/** A new owner. At her `book`'s usual €30 a day, her share is €25.50. */
export async function newOwner(context, { onboarded = true } = {}) {
  const actor = await userActor(context);
  if (onboarded) await onboard(context, actor);
  const transfers = async () => {
    const account = await findAccount(context.db, actor.userId);
    return context.sandbox.transfers().filter(({ destination }) => destination === account?.stripeAccountId);
  };
  return {
    actor,
    transfers,
    account: async () => (await findAccount(context.db, actor.userId)).stripeAccountId,
    book: async ({ dayPrice = 3000, spot = undefined, ...order } = {}) =>
      paidBooking(context, {
        spot: spot ?? (await addSpot(context, { ownerId: actor.userId, dayPrice, postcode: "9000" })),
        ...order,
      }),
    received: async () => (await transfers()).map(({ amount }) => amount).sort((a, b) => a - b),
    owed: async () => (await readBalances(context.db, { ownerId: actor.userId })).owed_to_owners,
    /** Oldest first, without the mails about single bookings. */
    mails: () =>
      context.inbox
        .mails(actor.email)
        .filter(({ links }) => JSON.stringify(links).includes("/owner/earnings"))
        .reverse(),
  };
}

export const refund = (context, booking, amount, borne_by = "shared") =>
  refundBooking(context, {
    actor: support,
    booking_id: booking.id,
    amount: toDecimal(amount),
    borne_by,
    reason: "The gate was shut",
  });
