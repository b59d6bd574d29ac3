import { AppError } from "@/lib/core/app-error";
import type { PaymentContext } from "@/lib/payments/context";
import { findHoldingPayment } from "../checkout/payment-attempt";
import { closeHold } from "../checkout/settle-payment";
import { findByPass } from "../find-booking";
import { recordEvent } from "../record-event";

/** Gives back the extra time that awaits payment. If it turns out to be paid, the stay is extended instead. */
export async function dropExtension(
  context: PaymentContext,
  input: { pass: unknown },
): Promise<"dropped" | "extended"> {
  const { id } = await findByPass(context.db, input.pass);
  const hold = await findHoldingPayment(context.db, id);
  if (!hold) return "dropped";
  const { status } = await closeHold(context, hold);
  if (status === "paid") return "extended";
  if (status === "processing") throw new AppError("invalid_input", "extension_processing");
  if (status === "expired") await recordEvent(context, id, "extension_dropped", {}, hold.id);
  return "dropped";
}
