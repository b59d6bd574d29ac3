import { asc, eq } from "drizzle-orm";
import { returnFromCheckout } from "@/lib/bookings/checkout/return-from-checkout";
import { bookingEvents } from "@/lib/bookings/tables";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { countFreeSpaces } from "@/lib/listings/availability/count-free-spaces";
import { readBalances } from "@/lib/payments/ledger";
import { refunds } from "@/lib/payments/tables";
import { staffAlerts } from "@/lib/platform/tables";
import { reload, thursday } from "../support/bookings";
import { runJobs } from "../support/jobs";

export const support = { kind: "user", userId: "support", roles: ["support"] };
export const finance = { kind: "user", userId: "finance", roles: ["finance"] };
export const ownerOf = (booking) => ({ kind: "user", userId: booking.ownerId, roles: [] });

export const statusOf = async (context, booking) => (await reload(context, booking)).status;

export const freeSpaces = (context, spot, day = thursday) =>
  countFreeSpaces(context, { spotId: spot.id, periods: [periodOf(wholeDays(day))] });

export const sessionAt = (context, checkoutUrl) =>
  context.sandbox.sessions().find(({ id }) => checkoutUrl.endsWith(id));

export const comeBack = (context, checkoutUrl) =>
  returnFromCheckout(context, {
    secret: new URL(sessionAt(context, checkoutUrl).success_url).searchParams.get("secret"),
  });

/** Runs the jobs, then gives the mail for this address, oldest first. */
export async function mailsTo(context, address) {
  await runJobs(context);
  return context.inbox.mails(address).reverse();
}

export const subjectsTo = async (context, address) =>
  (await mailsTo(context, address)).map(({ subject }) => subject);

/** The booking's accounts that are not at zero. */
export async function booksOf({ db }, booking) {
  const balances = await readBalances(db, { bookingId: booking.id });
  return Object.fromEntries(Object.entries(balances).filter(([, amount]) => amount !== 0));
}

export const refundsOf = ({ db }, { id }) => db.select().from(refunds).where(eq(refunds.bookingId, id));

export const alertsOf = ({ db }, { id }) =>
  db.select().from(staffAlerts).where(eq(staffAlerts.bookingId, id));

export const eventsOf = ({ db }, { id }) =>
  db.select().from(bookingEvents).where(eq(bookingEvents.bookingId, id)).orderBy(asc(bookingEvents.id));

export function stripeRefundsOf(context, booking) {
  const { payment_intent } = sessionAt(context, booking.checkout.checkout_url);
  return context.sandbox.refunds().filter((refund) => refund.payment_intent === payment_intent);
}
