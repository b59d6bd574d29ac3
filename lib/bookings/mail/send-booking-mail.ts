import type { Store } from "@/lib/platform/context";
import { type MailContext, sendMail } from "@/lib/platform/mail";
import { composeCannotLeaveMail } from "../cases/cannot-leave-mails";
import { findById } from "../find-booking";
import { composeMessageMail } from "../messages/message-mail";
import { composeMonthlyMail } from "../monthly/monthly-mails";
import { composeOverstayMail } from "../overstay/overstay-mails";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { composeDriverMail } from "./driver-mails";
import { composeOwnerMail } from "./owner-mails";
import { isForOwner, isMonthlyMail, isOverstayMail, type MailRequest, mailKey } from "./queue-mail";
import { readSentAt } from "./sent-at";

/** Writes the mail from the booking as it stands now, so one that was delayed says nothing stale. */
export async function sendBookingMail(context: Store & MailContext, request: MailRequest): Promise<void> {
  const { bookingId, kind } = request;
  const key = mailKey(request);
  if (await readSentAt(context.db, request)) return;

  const booking = await findById(context.db, bookingId);
  const mail = await compose(context, booking, request);
  // A driver who deleted her account has no address any more.
  if (!mail?.to) return;
  await sendMail(context, { ...mail, id: `${bookingId}:${key}` });
  await recordEvent(context, bookingId, "mail_sent", { mail: kind }, key);
}

function compose(context: Store & MailContext, booking: BookingRow, request: MailRequest) {
  const { kind } = request;
  if (kind === "message" || kind === "owner_message") return composeMessageMail(context, booking, request);
  if (kind === "cannot_leave" || kind === "owner_cannot_leave")
    return composeCannotLeaveMail(context, booking, request);
  if (isOverstayMail(kind)) return composeOverstayMail(context, booking, { ...request, kind });
  if (isMonthlyMail(kind)) return composeMonthlyMail(context, booking, { ...request, kind });
  if (isForOwner(kind)) return composeOwnerMail(context, booking, { ...request, kind });
  return composeDriverMail(context, booking, { ...request, kind });
}
