import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import type { Day } from "@/lib/core/brussels-time";
import { parseInput } from "@/lib/core/input";
import { type Cents, toDecimal } from "@/lib/core/money";
import { amountInput } from "@/lib/core/public-price";
import { withoutDays } from "@/lib/core/stay";
import type { Store } from "@/lib/platform/context";
import { cancelBooking, isWholeStayLost, previewCancellation } from "../changes/cancel-booking";
import { changeAtOnce } from "../changes/change-stay";
import { billChange } from "../changes/price-change";
import { withPass } from "../find-booking";
import { quoteCredit } from "../money/credit-order";
import { creditDays } from "../monthly/credits";
import { readStanding, worthOf } from "../monthly/standing";
import type { BookingRow } from "../tables";
import { displacements } from "./tables";
import { findWarning, rowOf } from "./warn-displaced";

const giveUpInput = z.object({ day: z.iso.date(), expected_refund: amountInput });

/** A driver whose space is taken cancels for free: a single stay as a whole, and of any other that one day. */
export function giveUpDay(
  context: Store,
  input: { pass: unknown; day?: unknown; expected_refund?: unknown },
) {
  return withPass(context, input.pass, async (store, booking) => {
    const { day, expected_refund } = parseInput(giveUpInput, input);
    const now = store.clock.now();
    const warning = await findWarning(store.db, booking, now, day);
    const offer = warning && (await offerFor(store, booking, day));
    if (!warning || !offer) throw new AppError("invalid_input", "not_displaced");
    if (offer.refund < expected_refund)
      throw new AppError("price_changed", "refund", { params: { refund: toDecimal(offer.refund) } });
    await offer.accept();
    await store.db.update(displacements).set({ givenUpAt: now }).where(rowOf(warning));
  });
}

interface Offer {
  refund: Cents;
  accept(): Promise<unknown>;
}

/** Nothing for a day of a month that is not paid, or was credited already. */
export async function offerFor(store: Store, booking: BookingRow, day: Day): Promise<Offer | undefined> {
  const { db, clock } = store;
  if (isWholeStayLost(booking)) {
    const { refund, afterDispute } = await previewCancellation(db, booking, clock.now());
    return { refund: refund + afterDispute, accept: () => cancelBooking(store, { pass: booking.pass }) };
  }
  if (booking.stay.monthly) {
    const month = (await readStanding(db, booking)).billed.find(({ days }) => days.includes(day));
    if (!month?.sale.paidAt || month.creditedDays.includes(day)) return undefined;
    return {
      refund: worthOf(month, [day]),
      accept: () => creditDays(store, booking, month, "closed_day", [day]),
    };
  }
  const change = { kind: "drop", stay: withoutDays(booking.stay, [day]) } as const;
  // Priced as a day that is taken from her, so that a week price does not make it worthless.
  const bill = await billChange(db, booking, { ...change, by: "owner" });
  const { refund } = await quoteCredit(db, booking.id, bill);
  return { refund, accept: () => changeAtOnce(store, booking, change, bill) };
}
