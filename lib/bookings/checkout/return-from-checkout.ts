import { eq } from "drizzle-orm";
import { minutesAfter } from "@/lib/core/brussels-time";
import { languageOf } from "@/lib/core/language";
import { passPath, spotPath } from "@/lib/core/links";
import type { Cents } from "@/lib/core/money";
import type { Stay } from "@/lib/core/stay";
import type { PaymentContext } from "@/lib/payments/context";
import { findPayment } from "@/lib/payments/payments";
import type { SaleKind } from "@/lib/payments/tables";
import { payments } from "@/lib/payments/tables";
import { bookingNotFound, findById, isSecret } from "../find-booking";
import { returnKeyOf } from "./collect-order";
import { trySettlePayment } from "./settle-payment";

/** The secret stays in Stripe's records and the browser's history. After this only the mail leads to the pass. */
const secretMinutes = 48 * 60;

interface Purchase {
  kind: SaleKind;
  spotName: string;
  stay: Stay;
  amount: Cents;
  /** The spot's page with the stay, or the pass of the booking that was being changed. */
  backPath: string;
}

export type CheckoutReturn =
  | { state: "paid"; kind: SaleKind; passPath: string }
  | (Purchase & { state: "unpaid"; checkoutUrl: string; expiresAt: Date })
  /** `processing`: the bank or Stripe has yet to answer. `refunded`: the money came too late, and goes back. */
  | (Purchase & { state: "processing" | "expired" | "declined" | "refunded" });

/** What to tell a driver who comes back from Stripe. Only a paid booking leads to the pass. */
export async function returnFromCheckout(
  context: PaymentContext,
  input: { secret: unknown; language?: unknown },
): Promise<CheckoutReturn> {
  const known =
    isSecret(input.secret) &&
    (await findPayment(context.db, eq(payments.returnKey, returnKeyOf(input.secret))));
  if (!known || context.clock.now() > minutesAfter(known.createdAt, secretMinutes)) throw bookingNotFound();
  const settled = await trySettlePayment(context, known);
  const { amount, status, checkoutUrl, holdUntil } = settled ?? known;
  const { kind, stay } = known.order;
  const booking = await findById(context.db, known.bookingId);
  const language = languageOf(input.language) ?? booking.language;
  const pass = passPath(language, booking.pass);
  if (status === "paid") return { state: "paid", kind, passPath: pass };

  const spot = { id: booking.spotId, name: booking.place.name };
  const purchase = {
    kind,
    spotName: spot.name,
    stay,
    amount,
    backPath: kind === "stay" ? spotPath(language, spot, stay, booking.search) : pass,
  };
  if (status === "rejected") return { ...purchase, state: "refunded" };
  if (status === "expired" || status === "declined") return { ...purchase, state: status };
  // While Stripe cannot be read she may well have paid, so she is not asked to pay again.
  if (settled && status === "open" && checkoutUrl)
    return { ...purchase, state: "unpaid", checkoutUrl, expiresAt: holdUntil };
  return { ...purchase, state: "processing" };
}
