import { eq } from "drizzle-orm";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput, type RawInput, text } from "@/lib/core/input";
import { fallbackLanguage } from "@/lib/core/language";
import { readStay } from "@/lib/core/parse-stay";
import type { PaymentContext } from "@/lib/payments/context";
import type { PaymentRow } from "@/lib/payments/tables";
import { payments } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { findById, withBooking } from "../find-booking";
import { bookings } from "../tables";
import { requireRoom, takeBookedSpace } from "./booked-space";
import { type Checkout, type checkoutInput, orderInput } from "./checkout-input";
import { draftBooking } from "./draft-booking";
import { findBrowserHolds, requireRoomForHold, takeTurn } from "./hold-limits";
import { keyedHash } from "./keyed-hash";
import { openSession } from "./open-session";
import { addPaymentAttempt, findPayment, updatePayment } from "./payment-attempt";
import { closeHold } from "./settle-payment";

/** What the door knows about the request. It never comes from the body. */
export interface Caller {
  address?: string | null;
  /** A random value that stays with one browser. */
  browserId?: string | null;
  idempotencyKey?: string | null;
}

/** The caps bound the holds that stand. This bounds how fast one caller can replace them. */
const perAddress: RateRule = { name: "checkout", limit: 120, windowSeconds: 60 };

const keyInput = z.object({ "Idempotency-Key": optional(text(255)) });

interface Identity {
  idempotencyKey: string | undefined;
  browserKey: string | null;
  fingerprint: string;
}

/** Holds a space at the price that the driver saw, and says where to pay. */
export async function startCheckout(
  context: PaymentContext,
  input: RawInput<typeof checkoutInput>,
  caller: Caller = {},
): Promise<Checkout> {
  const { db, clock, settings } = context;
  const keyed = (value: string) => keyedHash(settings, value);
  const { language = fallbackLanguage, ...order } = parseInput(orderInput, input);
  const identity: Identity = {
    idempotencyKey: parseInput(keyInput, { "Idempotency-Key": caller.idempotencyKey })["Idempotency-Key"],
    browserKey: caller.browserId ? keyed(caller.browserId) : null,
    fingerprint: keyed(JSON.stringify([order, language, readStay(input, clock.now())])),
  };
  const { idempotencyKey, browserKey, fingerprint } = identity;

  // A repeat gets its first answer, even if the price has changed or the start has passed since.
  const repeated = await findRepeated(db, identity, clock.now());
  if (repeated) return answer(context, repeated);

  if (caller.address) await limitRate(context, perAddress, caller.address);
  const addressKey = caller.address ? keyed(caller.address) : null;
  const booking = { ...(await draftBooking(context, { ...order, language }, input)), browserKey, addressKey };
  for (const earlier of browserKey ? await findBrowserHolds(db, browserKey) : []) {
    if (!isSame(earlier, identity, clock.now())) await closeHold(context, earlier);
  }

  const payment = await db.transaction(async (tx) => {
    if (idempotencyKey) await takeTurn(tx, "request", idempotencyKey);
    if (browserKey) await takeTurn(tx, "browser", browserKey);
    const twin = await findRepeated(tx, identity, clock.now());
    if (twin) return twin;
    // A checkout from another tab may have slipped in meanwhile. The sweeper ends its hold.
    for (const earlier of browserKey ? await findBrowserHolds(tx, browserKey) : []) {
      const overdue = { holdUntil: clock.now(), checkAt: clock.now() };
      await withBooking({ db: tx, clock }, earlier.bookingId, (store) =>
        updatePayment(store.db, earlier, overdue),
      );
    }
    await requireRoomForHold({ db: tx, settings }, booking);
    await requireRoom(tx, booking);
    await tx.insert(bookings).values(booking);
    const attempt = {
      kind: "stay",
      stay: booking.stay,
      amount: booking.total,
      idempotencyKey,
      fingerprint,
    } as const;
    const added = await addPaymentAttempt({ db: tx, clock, settings }, booking, attempt);
    // Last, because this locks the spot against every other buyer until the commit.
    await takeBookedSpace(tx, booking);
    return added;
  });

  return answer(context, payment).catch(async (error) => {
    // Without a key or a browser no retry can find this hold, which would only block the driver's next try.
    if (!idempotencyKey && !browserKey) await closeHold(context, payment);
    throw error;
  });
}

async function findRepeated(db: Database, identity: Identity, now: Date): Promise<PaymentRow | undefined> {
  const { idempotencyKey, browserKey, fingerprint } = identity;
  const first = idempotencyKey && (await findPayment(db, eq(payments.idempotencyKey, idempotencyKey)));
  if (first && first.fingerprint !== fingerprint) throw new AppError("invalid_input", "idempotency_key");
  if (first) return first;
  const holds = browserKey ? await findBrowserHolds(db, browserKey) : [];
  return holds.find((hold) => isSame(hold, identity, now));
}

function isSame(hold: PaymentRow, { fingerprint }: Identity, now: Date): boolean {
  return hold.fingerprint === fingerprint && (now < hold.checkAt || hold.status === "processing");
}

async function answer(context: PaymentContext, payment: PaymentRow): Promise<Checkout> {
  const checkoutUrl = await openSession(context, payment);
  const { token } = await findById(context.db, payment.bookingId);
  return { token, checkout_url: checkoutUrl, expires_at: payment.holdUntil.toISOString() };
}
