import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { companyInput, parseCompany } from "@/lib/core/company";
import type { RawInput } from "@/lib/core/input";
import { emailInput, languageInput, optional, parseInput, phoneInput, text } from "@/lib/core/input";
import type { Language } from "@/lib/core/language";
import { fallbackLanguage } from "@/lib/core/language";
import { messageLimits } from "@/lib/core/message-limits";
import type { StayInput } from "@/lib/core/parse-stay";
import { parseStay, readStay, stayInput } from "@/lib/core/parse-stay";
import { onlyRates, priceStay } from "@/lib/core/price-stay";
import { amountInput } from "@/lib/core/public-price";
import type { Stay } from "@/lib/core/stay";
import { periodOf } from "@/lib/core/stay";
import { terms } from "@/lib/core/terms";
import { findPublishedSpot } from "@/lib/listings/public-spot";
import type { PaymentContext } from "@/lib/payments/context";
import type { Bill } from "@/lib/payments/orders";
import { addOrder, billFor, requireExpectedTotal } from "@/lib/payments/orders";
import type { Payment } from "@/lib/payments/payments";
import { findPayment, updatePayment } from "@/lib/payments/payments";
import { payments } from "@/lib/payments/tables";
import type { Platform } from "@/lib/platform/context";
import { type Database, takeTurn } from "@/lib/platform/database";
import { keyedHash, randomId, randomSecret } from "@/lib/platform/ids-and-secrets";
import type { RateRule } from "@/lib/platform/rate-limit";
import { limitRate } from "@/lib/platform/rate-limit";
import { carriedNames, carriedSearch, filtersInput } from "@/lib/search/search-input";
import { expectedInvoiceInput, requirePromisedInvoice } from "@/lib/tax/letting";
import { readAccess } from "../booked-place";
import { findById, withBooking } from "../find-booking";
import { occupy, requireRoom } from "../periods";
import { plateInput } from "../plate";
import type { BookingRow } from "../tables";
import { bookings } from "../tables";
import { addPayment, openSession } from "./collect-order";
import { findBrowserHolds, requireRoomForHold } from "./holds";
import { closeHold } from "./settle-payment";
import { inLine, transactInLine } from "./wait-in-line";

const requestInput = z.object({
  spot_id: text(32),
  email: emailInput.describe("Where the pass is mailed."),
  plate: plateInput.describe("The number plate, of any country."),
  phone: optional(phoneInput).describe(
    `The owner sees it from ${messageLimits.phoneHoursBeforeStart} hours before each period of the stay until ${terms.graceHoursAfterEnd} hours after, and while the car is reported as blocked in or still there. Tell the driver so.`,
  ),
  language: optional(languageInput).describe("For the payment page, the pass and the mail."),
  expected_total: amountInput.describe('The total that the driver was shown, such as "12.50".'),
  expected_invoice: expectedInvoiceInput,
});

/** The body of `POST /api/v1/checkouts`. Its filters only choose what is offered if the spot falls through. */
export const checkoutInput = requestInput
  .extend({ company: optional(companyInput).describe("For an invoice, where the spot gives one.") })
  .extend(stayInput.shape)
  .extend(filtersInput.shape);

/** All that a checkout reads. It keeps the rest of a search too, for the way back to the results. */
export const checkoutFields = [...checkoutInput.keyof().options, ...carriedNames];

export const checkoutSchema = z.object({
  token: z.string().describe("Reads the booking's status, and nothing else."),
  checkout_url: z.string().describe("The page on which a person sees the price and pays."),
  expires_at: z.string().describe("Until this instant the space is held."),
});

export type Checkout = z.output<typeof checkoutSchema>;

/** What the entry point knows about the request. It never comes from the body. */
interface Caller {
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
  const { language = fallbackLanguage, ...request } = parseInput(requestInput, input);
  const company = parseCompany(input.company);
  const identity: Identity = {
    idempotencyKey: parseInput(keyInput, { "Idempotency-Key": caller.idempotencyKey })["Idempotency-Key"],
    browserKey: caller.browserId ? keyed(caller.browserId) : null,
    fingerprint: keyed(JSON.stringify([{ ...request, company }, language, readStay(input, clock.now())])),
  };
  const { idempotencyKey, browserKey, fingerprint } = identity;
  const spotId = request.spot_id;

  // A repeat gets its first answer, even if the price has changed or the start has passed since.
  const repeated = await inLine(db, spotId, () => findRepeated(db, identity, clock.now()));
  if (repeated) return answer(context, repeated);

  if (caller.address) await limitRate(context, perAddress, caller.address);
  const addressKey = caller.address ? keyed(caller.address) : null;
  const { draft, holds } = await inLine(db, spotId, async () => ({
    draft: await draftBooking(context, { ...request, language }, input),
    holds: browserKey ? await findBrowserHolds(db, browserKey) : [],
  }));
  const booking = { ...draft.booking, company: company ?? null, browserKey, addressKey };
  for (const earlier of holds) {
    if (!isSame(earlier, identity, clock.now())) await closeHold(context, earlier);
  }

  const payment = await transactInLine(db, spotId, async (tx) => {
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
    const store = { db: tx, clock, settings };
    const order = await addOrder(store, booking, { kind: "stay", stay: booking.stay, ...draft.bill });
    requirePromisedInvoice(order.seller, request.expected_invoice);
    const added = await addPayment(store, booking, order, { idempotencyKey, fingerprint });
    // Last, because this locks the spot against every other buyer until the commit.
    await occupy(store, booking, [booking.stay]);
    return added;
  });

  return answer(context, payment).catch(async (error) => {
    // Without a key or a browser no retry can find this hold, which would only block the driver's next try.
    if (!idempotencyKey && !browserKey) await closeHold(context, payment);
    throw error;
  });
}

async function findRepeated(db: Database, identity: Identity, now: Date): Promise<Payment | undefined> {
  const { idempotencyKey, browserKey, fingerprint } = identity;
  const first = idempotencyKey && (await findPayment(db, eq(payments.idempotencyKey, idempotencyKey)));
  if (first && first.fingerprint !== fingerprint) throw new AppError("invalid_input", "idempotency_key");
  if (first) return first;
  const holds = browserKey ? await findBrowserHolds(db, browserKey) : [];
  return holds.find((hold) => isSame(hold, identity, now));
}

function isSame(hold: Payment, { fingerprint }: Identity, now: Date): boolean {
  return hold.fingerprint === fingerprint && (now < hold.checkAt || hold.status === "processing");
}

async function answer(context: PaymentContext, payment: Payment): Promise<Checkout> {
  const checkoutUrl = await openSession(context, payment);
  const { token } = await findById(context.db, payment.bookingId);
  return { token, checkout_url: checkoutUrl, expires_at: payment.holdUntil.toISOString() };
}

/** Checks a request, bills it, and freezes its place, rates and commission. Nothing is stored yet. */
async function draftBooking(
  { db, clock, settings }: Pick<Platform, "db" | "clock" | "settings">,
  request: z.output<typeof requestInput> & { language: Language },
  input: StayInput,
): Promise<{ booking: BookingRow; bill: Bill }> {
  const now = clock.now();
  const remaining = parseStay(input, now);
  const spot = await findPublishedSpot(db, request.spot_id);
  const access = await readAccess(db, spot.id);
  if (!access) throw new AppError("not_found", "spot");

  const billOf = (stay: Stay) => billFor(priceStay(spot, stay));
  // Where a quarter hour that passed over the form would change the price, she buys the hours that she saw.
  const asked = readStay(input, now);
  const isShown = (stay: Stay) => billOf(stay).total === request.expected_total;
  const stay = asked.start_time && !isShown(remaining) && isShown(asked) ? asked : remaining;
  const bill = billOf(stay);
  requireExpectedTotal(bill, request.expected_total);
  const { start, end } = periodOf(stay);
  const booking: BookingRow = {
    id: randomUUID(),
    reference: randomId(8).toUpperCase(),
    token: randomSecret(),
    pass: randomSecret(),
    status: "held",
    spotId: spot.id,
    ownerId: spot.ownerId,
    place: access.place,
    stay,
    startsAt: start,
    endsAt: end,
    lastDay: null,
    rates: onlyRates(spot),
    commissionPercent: settings.COMMISSION_PERCENT,
    email: request.email,
    phone: request.phone ?? null,
    plate: request.plate,
    company: null,
    privateOrders: 0,
    language: request.language,
    search: carriedSearch(input),
    browserKey: null,
    addressKey: null,
    createdAt: now,
    confirmedAt: null,
    movedAt: null,
    codeShownAt: null,
    cancelledAt: null,
    cancelledBy: null,
    wasDisplaced: false,
    overstayUntil: null,
    termsVersion: terms.version,
  };
  return { booking, bill };
}
