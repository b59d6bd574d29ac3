import { createHash, randomUUID } from "node:crypto";
import { AppError } from "@/lib/core/app-error";
import { addDays, minutesAfter, wallClock } from "@/lib/core/brussels-time";
import { formatDay, formatPattern, formatStay } from "@/lib/core/format-stay";
import { pagePath, spotPath } from "@/lib/core/links";
import { type Cents, formatMoney } from "@/lib/core/money";
import { monthAround } from "@/lib/core/months";
import { terms } from "@/lib/core/terms";
import type { PaymentContext } from "@/lib/payments/context";
import type { Payment } from "@/lib/payments/payments";
import { reloadPayment, updatePayment } from "@/lib/payments/payments";
import type { PaymentRow, Sale } from "@/lib/payments/tables";
import { payments } from "@/lib/payments/tables";
import { raiseAlert } from "@/lib/platform/alerts";
import type { Platform, Store } from "@/lib/platform/context";
import { randomSecret } from "@/lib/platform/ids-and-secrets";
import { translator } from "@/lib/platform/translator";
import type { SessionRequest } from "@/lib/stripe/checkout-sessions";
import { isRefusedByStripe, whatStripeSaid } from "@/lib/stripe/stripe-client";
import { withBooking } from "../find-booking";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";

export const sessionMinutes = 35;

/** Stripe refuses an expiry less than 30 minutes away, so a stored request can be repeated for this long. */
const retryMinutes = 4;

export const returnKeyOf = (secret: string) => createHash("sha256").update(secret).digest("base64url");

/** Stores all that Stripe will be asked, in the transaction that takes the space. */
export async function addPayment(
  context: Pick<Platform, "db" | "clock" | "settings">,
  booking: BookingRow,
  order: Sale,
  request: Partial<Pick<PaymentRow, "idempotencyKey" | "fingerprint" | "overstayId">>,
  /** Of a monthly stay: what each later month costs. */
  later: { price: Cents } = { price: order.total },
): Promise<Payment> {
  const { PUBLIC_URL, HOLD_MINUTES } = context.settings;
  const { language, place } = booking;
  const { kind, stay, total: amount } = order;
  const now = context.clock.now();
  const fullHold = minutesAfter(now, HOLD_MINUTES);
  // A move has to be paid before the old stay begins.
  const holdUntil = kind === "move" && booking.startsAt < fullHold ? booking.startsAt : fullHold;
  const id = randomUUID();
  const renews = kind !== "overstay" && stay.monthly && stay.to !== booking.lastDay;
  const secret = randomSecret();
  const returnPath = pagePath(language, "/checkout/return", { secret });
  const [payment] = await context.db
    .insert(payments)
    .values({
      ...request,
      id,
      bookingId: booking.id,
      orderId: order.id,
      status: "open",
      amount,
      returnKey: returnKeyOf(secret),
      sessionRequest: {
        paymentId: id,
        bookingReference: booking.reference,
        amount,
        name: translator(language)(`bookingTexts.line.${kind}`, { spot: place.name }),
        ...describeSale(booking, order, { holdUntil, monthPrice: later.price }),
        ...(renews && { saveMethod: true }),
        email: booking.email,
        language,
        successUrl: PUBLIC_URL + returnPath,
        // Not the pass itself, which would then lie in Stripe's records for good.
        cancelUrl:
          PUBLIC_URL +
          (kind === "stay"
            ? spotPath(language, { ...place, id: booking.spotId }, stay, booking.search)
            : returnPath),
        expiresAt: minutesAfter(now, sessionMinutes).toISOString(),
      },
      createdAt: now,
      holdUntil,
      checkAt: minutesAfter(now, Math.min(HOLD_MINUTES, retryMinutes)),
    })
    .returning();
  if (!payment) throw new Error("The payment was not stored");
  await recordEvent(context, booking.id, "held", { for: kind, amount });
  return { ...payment, order };
}

/** What Stripe's page says. A payment that saves her method says what will be taken, when, and how to stop. */
function describeSale(
  { language, lastDay, reference }: BookingRow,
  { kind, stay }: Sale,
  { holdUntil, monthPrice }: { holdUntil: Date; monthPrice: Cents },
): Pick<SessionRequest, "description" | "note"> {
  const t = translator(language);
  if (kind === "overstay") return { description: t("bookingTexts.afterStay", { reference }) };
  const deadline = t("checkout.deadline", { kind, time: wallClock(holdUntil).time });
  if (!stay.monthly) return { description: formatStay(stay, language), note: deadline };
  const { from, to } = monthAround(stay.from, stay.to);
  const renewsOn = addDays(to, 1);
  const renewal = t("bookingTexts.renewal", {
    amount: formatMoney(monthPrice, language),
    renewsOn: formatDay(renewsOn, language),
    days: terms.renewalDaysAhead,
  });
  return {
    description: `${formatPattern(stay, language)} · ${formatDay(from, language)} – ${formatDay(to, language)}`,
    note: [to !== lastDay && renewal, kind === "stay" && deadline].filter(Boolean).join(" "),
  };
}

/** Where to pay. Asking again, even after a lost reply, leads to the same Checkout Session. */
export async function openSession(context: PaymentContext, payment: Payment): Promise<string> {
  if (payment.checkoutUrl) return payment.checkoutUrl;
  if (!payment.sessionRequest) throw holdEnded();

  const session = await context.stripe.createSession(payment.sessionRequest).catch(async (cause) => {
    context.log.error({ err: cause, payment: payment.id }, "Stripe did not open a Checkout Session");
    if (isRefusedByStripe(cause)) await tellOperator(context, cause);
    throw new AppError("service_unavailable", "payments", { cause });
  });
  if (!session.offersBancontact)
    context.log.warn("Checkout does not offer Bancontact. Enable it in Stripe's dashboard.");

  // The link is given out only if the hold still stands. A session that nobody can reach expires by itself.
  const { checkoutUrl } = await withBooking(context, payment.bookingId, async ({ db }) => {
    const current = await reloadPayment(db, payment);
    if (current.status !== "open" || current.sessionId) return current;
    return updatePayment(db, current, {
      sessionId: session.id,
      checkoutUrl: session.url,
      sessionRequest: null,
      checkAt: current.holdUntil,
    });
  });
  if (!checkoutUrl) throw holdEnded();
  return checkoutUrl;
}

/** Once a day: what stops one checkout usually stops them all. */
function tellOperator(store: Store, error: unknown): Promise<void> {
  const key = store.clock.now().toISOString().slice(0, 10);
  const details = { said: whatStripeSaid(error) };
  return raiseAlert(store, { kind: "checkout_refused", key, bookingId: null, details });
}

const holdEnded = () => new AppError("spot_unavailable", "hold_ended");
