import { randomUUID } from "node:crypto";
import { queueMail } from "@/lib/bookings/mail/queue-mail";
import { AppError } from "@/lib/core/app-error";
import type { Store } from "@/lib/platform/context";
import { defineAction } from "../define-action";
import { findWithDriver, lockByReference, referenceInput } from "./booking-by-reference";

export const resendPass = defineAction({
  name: "resend_pass",
  role: "support",
  input: referenceInput,
  lock: lockByReference,
  async plan(context, input) {
    const { id, reference, status, email } = await findWithDriver(context, input);
    if (status !== "confirmed") throw new AppError("invalid_input", "booking_cancelled");
    return {
      subjects: [reference],
      effects: [{ kind: "pass_mailed", values: { reference } }],
      basis: email,
      apply: () => mailPassAgain(context, id),
    };
  },
});

export function mailPassAgain(store: Store, bookingId: string): Promise<void> {
  return queueMail(store, { bookingId, kind: "confirmation", about: randomUUID() });
}
