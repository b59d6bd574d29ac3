import { and, eq } from "drizzle-orm";
import type { Store } from "@/lib/platform/context";
import { type MailContext, sendMail } from "@/lib/platform/mail";
import { findById } from "../find-booking";
import { recordEvent } from "../record-event";
import { bookingEvents } from "../tables";
import { composeDriverMail } from "./driver-mails";
import { composeOwnerMail } from "./owner-mails";
import { isForOwner, type MailRequest, mailKey } from "./queue-mail";

/** Writes the mail from the booking as it stands now, so one that was delayed says nothing stale. */
export async function sendBookingMail(context: Store & MailContext, request: MailRequest): Promise<void> {
  const { bookingId, kind } = request;
  const key = mailKey(request);
  const sent = and(
    eq(bookingEvents.bookingId, bookingId),
    eq(bookingEvents.kind, "mail_sent"),
    eq(bookingEvents.key, key),
  );
  if ((await context.db.$count(bookingEvents, sent)) > 0) return;

  const booking = await findById(context.db, bookingId);
  const mail = isForOwner(kind)
    ? await composeOwnerMail(context, booking, { ...request, kind })
    : await composeDriverMail(context, booking, { ...request, kind });
  // A driver who deleted her account has no address any more.
  if (!mail?.to) return;
  await sendMail(context, { ...mail, id: `${bookingId}:${key}` });
  await recordEvent(context, bookingId, "mail_sent", { mail: kind }, key);
}
