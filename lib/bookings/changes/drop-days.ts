import { z } from "zod";
import { type Actor, isStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import type { Day } from "@/lib/core/brussels-time";
import { optional, parseInput, text } from "@/lib/core/input";
import { type Cents, toDecimal, totalOf } from "@/lib/core/money";
import { amountInput } from "@/lib/core/public-price";
import { countDays, daysOf, periodOn, type Stay, stayLimits, withoutDays } from "@/lib/core/stay";
import { listPaidOrders } from "@/lib/payments/orders";
import { splitOverPayments } from "@/lib/payments/refund-split";
import { readHeldBack, readRefundable } from "@/lib/payments/refundable";
import { listRefunds } from "@/lib/payments/refunds";
import type { Store } from "@/lib/platform/context";
import { atOneMoment } from "@/lib/platform/database";
import { bookingNotFound, findById, findByPass, withBooking } from "../find-booking";
import { type CreditQuote, quoteCredit } from "../money/credit-order";
import type { BookingRow } from "../tables";
import { requireActive } from "../terms";
import { cancelBooking, cancelWithFullRefund, previewCancellation } from "./cancel-booking";
import { changeAtOnce } from "./change-stay";
import { cancellableDays, droppableDays, isFixedPattern } from "./open-days";
import { billChange, type StayChange } from "./price-change";

export interface DropQuote extends CreditQuote {
  days: Day[];
  /** What is left. Without any day left, the booking is cancelled. */
  stay: Stay | null;
}

export interface Dropped {
  state: "dropped" | "cancelled";
  refund: Cents;
}

/** `day` is one day, a list, or several with commas. */
type ByDriver = { pass: unknown; day: unknown };
type ByOwner = { actor: Actor; booking_id: unknown; day: unknown };

/** What a driver gets back for days of her pattern: what the stay costs less without them. */
export async function quoteDrop(store: Store, input: ByDriver): Promise<DropQuote> {
  return quote(store, await findByPass(store.db, input.pass), { days: readDays(input) });
}

/** The driver gives up days of her pattern. Doing it again changes nothing. */
export async function dropDay(
  context: Store,
  input: ByDriver & { expected_refund: unknown },
): Promise<Dropped> {
  const { id } = await findByPass(context.db, input.pass);
  const { expected_refund } = parseInput(z.object({ expected_refund: amountInput }), input);
  return drop(context, id, {
    days: readDays(input),
    agreesTo: (refund) => refund >= expected_refund,
    cancel: (store) => cancelBooking(store, { pass: input.pass }),
  });
}

/** What the driver gets back if the owner or support cancels days, and the `share` that this costs the owner. */
export function quoteOwnerDrop(context: Store, input: ByOwner): Promise<DropQuote & { share: Cents }> {
  return atOneMoment(context, async (store) => {
    const { booking, by } = await findForOwner(store, input);
    const quoted = await quote(store, booking, { days: readDays(input), by });
    const debt = { amount: quoted.refund, borneBy: "shared" } as const;
    const parts = await splitOverPayments(store.db, booking.id, debt, { awaitsDisputes: true });
    return { ...quoted, share: parts.reduce((sum, { debits }) => sum + (debits.owed_to_owners ?? 0), 0) };
  });
}

/** The owner or support cancels days of a pattern. The driver gets at least their part of what she paid. */
export async function cancelDays(
  context: Store,
  input: ByOwner & { expected_refund?: unknown; reason?: unknown },
): Promise<Dropped> {
  const { booking, by } = await findForOwner(context, input);
  const { expected_refund, reason } = parseInput(
    z.object({ expected_refund: optional(amountInput), reason: optional(text(500)) }),
    input,
  );
  return drop(context, booking.id, {
    days: readDays(input),
    by,
    reason,
    agreesTo: (refund) => refund <= (expected_refund ?? refund),
    cancel: (store) => cancelWithFullRefund(store, input),
  });
}

interface Drop extends Pick<StayChange, "by" | "reason"> {
  days: Day[];
}

async function quote({ db, clock }: Store, booking: BookingRow, { days, by }: Drop): Promise<DropQuote> {
  requireDroppable(booking, { days, by }, clock.now());
  const stay = withoutDays(booking.stay, days);
  if (countDays(stay) > 0) {
    const bill = await billChange(db, booking, { kind: "drop", stay, by });
    return { days, stay, ...(await quoteCredit(db, booking.id, bill)) };
  }
  const { refund, afterDispute } = by
    ? { refund: await readRefundable(db, booking.id), afterDispute: await readHeldBack(db, booking.id) }
    : await previewCancellation(db, booking, clock.now());
  return { days, stay: null, refund: refund + afterDispute, afterDispute };
}

interface Request extends Drop {
  /** Whether that leaves whoever asks no worse off than she was shown. */
  agreesTo(refund: Cents): boolean;
  cancel(store: Store): Promise<unknown>;
}

function drop(
  context: Store,
  bookingId: string,
  { days, by, reason, agreesTo, cancel }: Request,
): Promise<Dropped> {
  return withBooking(context, bookingId, async (store, booking) => {
    const done = await findDone(store, booking, days);
    if (done) return done;
    const { stay, refund } = await quote(store, booking, { days, by });
    if (!agreesTo(refund)) {
      throw new AppError("price_changed", "refund", {
        field: "expected_refund",
        params: { refund: toDecimal(refund) },
      });
    }
    if (!stay) {
      await cancel(store);
      return { state: "cancelled", refund };
    }
    const change = { kind: "drop", stay, by, reason } as const;
    await changeAtOnce(store, booking, change, await billChange(store.db, booking, change));
    return { state: "dropped", refund };
  });
}

/** The second half of a double tap gets the first one's answer. */
async function findDone({ db }: Store, booking: BookingRow, days: Day[]): Promise<Dropped | undefined> {
  if (booking.status === "cancelled" && countDays(withoutDays(booking.stay, days)) === 0) {
    const refunds = (await listRefunds(db, booking.id)).filter(({ reason }) => reason === "cancelled");
    return { state: "cancelled", refund: totalOf(refunds) };
  }
  const orders = await listPaidOrders(db, booking.id);
  // A move can have brought back a day that she dropped before.
  const lastMove = orders.findLastIndex(({ kind }) => kind === "move");
  const order = orders
    .slice(Math.max(0, lastMove))
    .find(({ stay }) => days.every((day) => stay.except?.includes(day)));
  return order?.kind === "drop" ? { state: "dropped", refund: 0 - order.total } : undefined;
}

function requireDroppable(booking: BookingRow, { days, by }: Drop, now: Date): void {
  const { stay } = booking;
  if (!isFixedPattern(stay))
    throw new AppError("invalid_input", stay.monthly ? "drop_monthly" : "drop_single");
  requireActive(booking, now);
  const allowed = (by ? cancellableDays : droppableDays)(booking, now);
  const day = days.find((each) => !allowed.includes(each));
  if (!day) return;
  if (!daysOf(stay).includes(day)) throw notHerDay(day);
  const reason = now < periodOn(stay, day).start ? "drop_code_shown" : "drop_too_late";
  throw new AppError("invalid_input", reason, { field: "day", params: { day } });
}

const notHerDay = (day: Day) =>
  new AppError("invalid_input", "drop_other_day", { field: "day", params: { day } });

const daysInput = z.object({
  day: z.preprocess(
    (value) =>
      [value].flat().flatMap((each) => (typeof each === "string" ? each.trim().split(/\s*,\s*/) : each)),
    z.array(z.iso.date()).min(1).max(stayLimits.maxDays),
  ),
});

const readDays = (input: { day: unknown }): Day[] => [...new Set(parseInput(daysInput, input).day)].sort();

async function findForOwner({ db }: Store, { actor, booking_id }: ByOwner) {
  const booking = await findById(db, booking_id);
  const isOwner = actor.kind === "user" && actor.userId === booking.ownerId;
  if (!booking.confirmedAt || !(isOwner || isStaff(actor, "support"))) throw bookingNotFound();
  return { booking, by: isOwner ? "owner" : "staff" } as const;
}
