import { eq } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { supportCases } from "@/lib/bookings/cases/tables";
import { addMessage } from "@/lib/bookings/messages/add-message";
import { readMessagePhoto, readMessages, selectMessages } from "@/lib/bookings/messages/read-messages";
import { messageText } from "@/lib/bookings/messages/send-message";
import { bookingMessages } from "@/lib/bookings/messages/tables";
import { isThreadOpen } from "@/lib/bookings/messages/thread-access";
import type { BookingRow } from "@/lib/bookings/tables";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { parseInput } from "@/lib/core/input";
import { keyWithholderAt } from "@/lib/listings/key-withholder";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";
import { defineAction } from "../define-action";
import { findByReference, lockByReference, referenceInput } from "./booking-by-reference";

export type CaseThread = Awaited<ReturnType<typeof viewCaseThread>>;

/** What driver and owner wrote to each other, without the access code. */
export async function viewCaseThread(context: StaffContext, input: StaffInput<"reference">) {
  const { db } = context;
  const booking = await admitReader(context, input, "read_messages");
  // What only an assistant has read is still new to the team.
  const messages = context.via
    ? await selectMessages(db, eq(bookingMessages.bookingId, booking.id))
    : await readMessages(db, booking, "staff");
  const withhold = await keyWithholderAt(db, booking.spotId);
  const [owner] = await db.select({ phone: users.phone }).from(users).where(eq(users.id, booking.ownerId));
  return {
    reference: booking.reference,
    isOpen: await isThreadOpen(context, booking),
    ownerPhone: owner?.phone ?? null,
    messages: messages.map((message) => ({ ...message, text: withhold(message.text) })),
  };
}

export async function viewCasePhoto(context: StaffContext, input: StaffInput<"reference" | "message_id">) {
  return readMessagePhoto(
    context.db,
    await admitReader(context, input, "view_message_photo"),
    input.message_id,
  );
}

export const writeToThread = defineAction({
  name: "send_message",
  role: "support",
  input: referenceInput.extend({ message: messageText.refine(Boolean, { params: { reason: "missing" } }) }),
  lock: lockByReference,
  async plan(context, input) {
    const booking = await findWithCase(context, input);
    if (!(await isThreadOpen(context, booking))) throw new AppError("invalid_input", "thread_closed");
    const { reference } = booking;
    return {
      subjects: [reference],
      effects: [{ kind: "message_sent", values: { reference } }],
      apply: () => addMessage(context, booking, { author: "staff", text: input.message }),
    };
  },
});

async function admitReader(
  context: StaffContext,
  input: StaffInput<"reference">,
  action: "read_messages" | "view_message_photo",
): Promise<BookingRow> {
  requireStaff(input.actor, "support");
  const booking = await findWithCase(context, parseInput(referenceInput, input));
  await recordAudit(context, input.actor, { action, area: "support", subjects: [booking.reference] });
  return booking;
}

/** Without a case, a thread is between driver and owner. */
async function findWithCase(context: StaffContext, input: { reference: string }): Promise<BookingRow> {
  const booking = await findByReference(context, input);
  if ((await context.db.$count(supportCases, eq(supportCases.bookingId, booking.id))) === 0)
    throw new AppError("forbidden", "thread_without_case");
  return booking;
}
