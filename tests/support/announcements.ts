import { sendBookingMail } from "@/lib/bookings/mail/send-booking-mail";

/** Sends the mails that a renewal waits for, and leaves every other job in the queue. */
export async function sendAnnouncements(context) {
  const { rows } = await context.pool.query(
    "delete from graphile_worker._private_jobs where payload ->> 'kind' = 'month_announced' returning payload",
  );
  for (const { payload } of rows) await sendBookingMail(context, payload);
}
