import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { parseInput } from "@/lib/core/input";
import type { Language } from "@/lib/core/language";
import { languageOf } from "@/lib/core/language";
import type { Cents } from "@/lib/core/money";
import { checkStayShape, readStay } from "@/lib/core/parse-stay";
import { amountInput } from "@/lib/core/public-price";
import { isRecurring, periodOf, type Stay } from "@/lib/core/stay";
import type { PaymentContext } from "@/lib/payments/context";
import type { Store } from "@/lib/platform/context";
import { expectedInvoiceInput } from "@/lib/tax/letting";
import { findByPass } from "../find-booking";
import type { BookingRow } from "../tables";
import { lastRefundableDay, requireAccess } from "../terms";
import { changeStay } from "./change-stay";
import { findExtensionRoom, noRoomError, recurringError } from "./extension-room";
import { billChange } from "./price-change";

/** The new last day, which defaults to the present one, and for a timed stay the new end time. */
interface NewEnd {
  pass: unknown;
  to?: unknown;
  end_time?: unknown;
  language?: unknown;
}

export interface ExtensionQuote {
  /** The whole stay once extended. */
  stay: Stay;
  /** What is left to pay. */
  amount: Cents;
}

export type Extension = { state: "extended" } | { state: "to_pay"; checkoutUrl: string };

/** Refuses unless the spot is open and free for the extra time. */
export async function quoteExtension(context: Store, input: NewEnd): Promise<ExtensionQuote> {
  const booking = await findByPass(context.db, input.pass);
  requireAccess(booking, context.clock.now());
  const stay = stayUntil(booking.stay, input, context.clock.now());
  await checkExtension(context, booking, stay, languageOf(input.language) ?? booking.language);
  return { stay, amount: (await billChange(context.db, booking, { kind: "extension", stay })).total };
}

const shownInput = z.object({ expected_total: amountInput, expected_invoice: expectedInvoiceInput });

/** Holds the extra time and says where to pay, or extends at once when there is nothing to pay. */
export async function extendBooking(
  context: PaymentContext,
  input: NewEnd & { expected_total: unknown; expected_invoice?: unknown },
): Promise<Extension> {
  const { expected_total, expected_invoice } = parseInput(shownInput, input);
  const present = await findByPass(context.db, input.pass);
  const stay = stayUntil(present.stay, input, context.clock.now());
  const language = languageOf(input.language) ?? present.language;
  const checkoutUrl = await changeStay(context, present, {
    kind: "extension",
    stay,
    expectedTotal: expected_total,
    expectedInvoice: expected_invoice,
    language,
    check: (store, booking) => checkExtension(store, booking, stay, language),
  });
  return checkoutUrl ? { state: "to_pay", checkoutUrl } : { state: "extended" };
}

function stayUntil(stay: Stay, { to, end_time }: NewEnd, now: Date): Stay {
  if (isRecurring(stay)) throw recurringError(stay);
  return readStay(
    { ...stay, to: to || stay.to, end_time: stay.end_time && (end_time || stay.end_time) },
    now,
  );
}

async function checkExtension(
  store: Store,
  booking: BookingRow,
  stay: Stay,
  language: Language,
): Promise<void> {
  const now = store.clock.now();
  requireAccess(booking, now);
  const { end } = periodOf(stay);
  const field = stay.end_time ? "end_time" : "to";
  if (end <= booking.endsAt) throw new AppError("invalid_input", "not_later", { field });
  if (end <= now) throw new AppError("invalid_input", "end_passed", { field });
  checkStayShape(stay, now);
  const lastDay = lastRefundableDay(booking);
  if (stay.to > lastDay)
    throw new AppError("too_far_ahead", "extension", { field: "to", params: { lastDay } });
  const room = await findExtensionRoom(store, booking);
  if (!room.longest || end > periodOf(room.longest).end) throw noRoomError(room, language);
}
