import { eq } from "drizzle-orm";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { languageInput, optional, parseInput, type RawInput } from "@/lib/core/input";
import { type Cents, currency, toDecimal } from "@/lib/core/money";
import { parseStay, readStay, type StayInput, stayInput } from "@/lib/core/parse-stay";
import { amountInput, amountSchema } from "@/lib/core/public-price";
import { countDays, type Stay } from "@/lib/core/stay";
import type { PaymentContext } from "@/lib/payments/context";
import { findPayment } from "@/lib/payments/payments";
import { payments } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { understoodStaySchema } from "@/lib/search/search-result";
import { expectedInvoiceInput } from "@/lib/tax/letting";
import { findById, findByPass } from "../find-booking";
import { type PublicBooking, publicBooking } from "../get-booking";
import { type CreditQuote, quoteCredit } from "../money/credit-order";
import type { BookingRow } from "../tables";
import { changeStay, hasStay } from "./change-stay";
import { checkMove, requireMovable } from "./move-rules";
import { billChange } from "./price-change";

const requestInput = z.object({
  expected_total: amountInput.describe("The new stay's whole price at the booked rates, not the difference."),
  expected_refund: optional(amountInput).describe(
    "The refund that the driver was shown. If it has since become less, nothing is moved.",
  ),
  expected_invoice: expectedInvoiceInput,
  language: optional(languageInput).describe("For the payment page."),
});

/** The body of `POST /api/v1/bookings/{pass}/move`. */
export const moveInput = stayInput.omit({ monthly: true }).extend(requestInput.shape);

export const unpaidMoveSchema = understoodStaySchema.extend({
  total: amountSchema.describe("The new stay's whole price."),
  amount_due: amountSchema.describe("What she has to pay on top."),
  currency: z.literal(currency),
  checkout_url: z.string().describe("Where she pays. It leads back to the pass, so it is as private."),
  expires_at: z.string().describe("Until this instant the new time is held beside the old."),
});

export type UnpaidMove = z.output<typeof unpaidMoveSchema>;

/** Moves a booking at once if that costs no more. Otherwise it holds the new time, and says where to pay. */
export async function moveBooking(
  context: PaymentContext,
  input: RawInput<typeof moveInput> & { pass: unknown },
): Promise<PublicBooking | UnpaidMove> {
  const { db } = context;
  const present = await findByPass(db, input.pass);
  const { expected_total, expected_refund = 0, expected_invoice, language } = parseInput(requestInput, input);
  const stay = await readNewStay(context, present, input);
  const checkoutUrl = await changeStay(context, present, {
    kind: "move",
    stay,
    expectedTotal: expected_total,
    expectedInvoice: expected_invoice,
    language: language ?? present.language,
    async check(store, booking) {
      await checkMove(store, booking, stay);
      if (expected_refund === 0) return;
      const { refund } = await priceMove(store, booking, stay);
      if (refund >= expected_refund) return;
      const params = { refund: toDecimal(refund) };
      throw new AppError("price_changed", "move_refund", { field: "expected_refund", params });
    },
  });
  const hold = checkoutUrl && (await findPayment(db, eq(payments.checkoutUrl, checkoutUrl)));
  if (!hold) return publicBooking(db, await findById(db, present.id));
  return {
    ...stay,
    days: countDays(stay),
    total: toDecimal(expected_total),
    amount_due: toDecimal(hold.amount),
    currency,
    checkout_url: checkoutUrl,
    expires_at: hold.holdUntil.toISOString(),
  };
}

export interface MoveQuote extends CreditQuote {
  stay: Stay;
  /** The new stay's whole price. Hand it back as `expected_total`. */
  total: Cents;
  /** What she has to pay on top. */
  due: Cents;
  /** What the new stay costs more, if that is too little to charge. */
  waived: Cents;
  /** What it costs less, as far as staff or her bank have given that back already. */
  refundedBefore: Cents;
}

/** What a move would cost or give back, unless it is refused. Nothing, for the stay that she has. */
export async function quoteMove(
  context: Store,
  input: StayInput & { pass: unknown },
): Promise<MoveQuote | undefined> {
  const booking = await findByPass(context.db, input.pass);
  const stay = await readNewStay(context, booking, input);
  if (hasStay(booking, stay)) return undefined;
  await checkMove(context, booking, stay);
  return priceMove(context, booking, stay);
}

async function readNewStay(store: Store, booking: BookingRow, input: StayInput): Promise<Stay> {
  const now = store.clock.now();
  const asked = readStay(input, now);
  // A repeat finds its work done, even once the new stay has begun.
  if (!booking.stay.monthly && hasStay(booking, asked)) return asked;
  await requireMovable(store, booking);
  return parseStay(input, now);
}

async function priceMove({ db }: Store, booking: BookingRow, stay: Stay): Promise<MoveQuote> {
  const bill = await billChange(db, booking, { kind: "move", stay });
  const due = Math.max(0, bill.total);
  const credit = bill.total < 0 ? await quoteCredit(db, booking.id, bill) : { refund: 0, afterDispute: 0 };
  return {
    stay,
    total: bill.price,
    due,
    ...credit,
    waived: 0 - (bill.lines.find(({ kind }) => kind === "waived")?.unitPrice ?? 0),
    refundedBefore: due - bill.total - credit.refund,
  };
}
