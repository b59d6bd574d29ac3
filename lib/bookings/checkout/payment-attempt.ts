import { createHash, randomUUID } from "node:crypto";
import { and, eq, inArray, type SQL } from "drizzle-orm";
import { minuteMs, wallClock } from "@/lib/core/brussels-time";
import { formatStay } from "@/lib/core/format-stay";
import { pagePath, spotPath } from "@/lib/core/links";
import type { PaymentRow, PaymentStatus } from "@/lib/payments/tables";
import { payments } from "@/lib/payments/tables";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { randomSecret } from "@/lib/platform/random-id";
import { translator } from "@/lib/platform/translator";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { commissionOn } from "../terms";

export const sessionMinutes = 35;

/** Stripe refuses an expiry less than 30 minutes away, so a stored request can be repeated for this long. */
const retryMinutes = 4;

export const holdingStatuses: PaymentStatus[] = ["open", "processing"];
export const unsettledStatuses: PaymentStatus[] = [...holdingStatuses, "lapsed"];

export const isHolding = ({ status }: PaymentRow) => holdingStatuses.includes(status);
export const isUnsettled = ({ status }: PaymentRow) => unsettledStatuses.includes(status);

export const minutesAfter = (instant: Date, minutes: number) =>
  new Date(instant.getTime() + minutes * minuteMs);

export const returnKeyOf = (secret: string) => createHash("sha256").update(secret).digest("base64url");

type Attempt = Pick<PaymentRow, "kind" | "stay" | "amount"> &
  Partial<Pick<PaymentRow, "idempotencyKey" | "fingerprint">>;

/** Stores all that Stripe will be asked, in the transaction that takes the space. */
export async function addPaymentAttempt(
  context: Pick<Platform, "db" | "clock" | "settings">,
  booking: BookingRow,
  attempt: Attempt,
): Promise<PaymentRow> {
  const { PUBLIC_URL, HOLD_MINUTES } = context.settings;
  const { language, place } = booking;
  const { kind, stay, amount } = attempt;
  const now = context.clock.now();
  const holdUntil = minutesAfter(now, HOLD_MINUTES);
  const id = randomUUID();
  const secret = randomSecret();
  const returnPath = pagePath(language, "/checkout/return", { secret });
  const [payment] = await context.db
    .insert(payments)
    .values({
      ...attempt,
      id,
      bookingId: booking.id,
      status: "open",
      commission: commissionOn(amount, booking.commissionPercent),
      returnKey: returnKeyOf(secret),
      sessionRequest: {
        paymentId: id,
        bookingReference: booking.reference,
        amount,
        name: translator(language)(`bookingTexts.line.${kind}`, { spot: place.name }),
        description: formatStay(stay, language),
        note: translator(language)("checkout.deadline", { kind, time: wallClock(holdUntil).time }),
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
  if (!payment) throw new Error("The payment attempt was not stored");
  await recordEvent(context, booking.id, "held", { for: kind, amount });
  return payment;
}

export async function findPayment(db: Database, which: SQL | undefined): Promise<PaymentRow | undefined> {
  const [payment] = await db.select().from(payments).where(which);
  return payment;
}

export async function reloadPayment(db: Database, { id }: { id: string }): Promise<PaymentRow> {
  const payment = await findPayment(db, eq(payments.id, id));
  if (!payment) throw new Error(`Payment ${id} does not exist`);
  return payment;
}

/** A booking has at most one. */
export function findHoldingPayment(db: Database, bookingId: string): Promise<PaymentRow | undefined> {
  return findPayment(db, and(eq(payments.bookingId, bookingId), inArray(payments.status, holdingStatuses)));
}

export async function updatePayment(
  db: Database,
  payment: PaymentRow,
  changes: Partial<PaymentRow>,
): Promise<PaymentRow> {
  await db.update(payments).set(changes).where(eq(payments.id, payment.id));
  return { ...payment, ...changes };
}
