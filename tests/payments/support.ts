import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { getBooking } from "@/lib/bookings/get-booking";
import { eventsOf, mailsTo } from "../bookings/support";
import { paidBooking } from "../support/bookings";
import { runJobs } from "../support/jobs";

export const staffAddress = "staff@example.com";

/** The books of a paid booking of €12. */
export const untouched = { stripe: 1200, owed_to_owners: 1020, commission: 180 };

/** A booking that its driver cancelled in time, with Stripe in these conditions. */
export async function cancelled(context, conditions = {}) {
  const booking = await paidBooking(context);
  context.sandbox.setConditions(conditions);
  await cancelBooking(context, booking);
  await runJobs(context);
  return booking;
}

export const refundStatus = async (context, { token }) =>
  (await getBooking(context, { key: token })).refund_status;

export const staffMails = async (context, { reference }) =>
  (await mailsTo(context, staffAddress)).filter(({ subject }) => subject.includes(reference));

/** The latest mail with such a subject, on one line. */
export const textOf = async (context, address, subject) =>
  (await mailsTo(context, address)).findLast((mail) => subject.test(mail.subject)).text.replace(/\s+/g, " ");

/** The refunds and disputes on the booking's timeline, each with its amount. */
export const moneyEvents = async (context, booking) =>
  (await eventsOf(context, booking))
    .filter(({ kind }) => /^(refund|dispute)_/.test(kind))
    .map(({ kind, details }) => `${kind} ${details.amount}`);
