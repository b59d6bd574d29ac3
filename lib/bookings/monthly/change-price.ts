import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { addDays, type Day, today } from "@/lib/core/brussels-time";
import { parseInput } from "@/lib/core/input";
import { type Cents, toDecimal } from "@/lib/core/money";
import { minimumTotal } from "@/lib/core/price-stay";
import { amountInput } from "@/lib/core/public-price";
import { price as priceInput } from "@/lib/listings/field-types";
import { listingLimits } from "@/lib/listings/listing";
import { requireExpectedTotal } from "@/lib/payments/orders";
import type { Store } from "@/lib/platform/context";
import { withPass } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { recordEvent } from "../record-event";
import { type OwnersRequest, withOwnStay } from "./give-notice";
import { endOfNotice } from "./schedule";
import { readStanding, type Standing, updatePlan } from "./standing";

export interface PriceProposal {
  price: Cents;
  /** The first day of the first month at that price. */
  from: Day;
  /** Without the driver's yes, the stay ends the day before. */
  needsYes: boolean;
}

type PriceRequest = OwnersRequest & { price: unknown };

/** The owner changes the price, with at least a month's notice. The present price withdraws a proposal. */
export function proposePrice(context: Store, input: PriceRequest): Promise<PriceProposal> {
  return withOwnStay(context, input, async (store, standing) => {
    const { booking, plan } = standing;
    const proposal = judgePrice(store, standing, input);
    const { price, from, needsYes } = proposal;
    if (price === (plan.priceChange ?? plan).price) return proposal;
    const priceChange = price === plan.price ? null : { price, from, isAgreed: !needsYes };
    await updatePlan(store, booking.id, { priceChange });
    await recordEvent(store, booking.id, "price_proposed", { amount: price, from });
    const about = `${store.clock.now().toISOString()}:${price}`;
    await queueMail(store, { bookingId: booking.id, kind: "price_proposed", about, amount: price });
    return proposal;
  });
}

export function previewPrice(context: Store, input: PriceRequest): Promise<PriceProposal> {
  return withOwnStay(context, input, async (store, standing) => judgePrice(store, standing, input));
}

/** The driver says yes to the amount that she saw. Doing it again changes nothing. */
export function acceptPrice(
  context: Store,
  input: { pass: unknown; expected_total?: unknown },
): Promise<void> {
  return withPass(context, input.pass, async (store, booking) => {
    const { expected_total } = parseInput(z.object({ expected_total: amountInput }), input);
    const { plan } = await readStanding(store.db, booking);
    const change = plan.priceChange;
    if (!change && plan.price === expected_total) return;
    if (
      !change ||
      booking.status !== "confirmed" ||
      (!change.isAgreed && change.from <= today(store.clock.now()))
    )
      throw new AppError("invalid_input", "no_price_proposed");
    const { price: amount, from } = change;
    requireExpectedTotal({ total: amount, lines: [] }, expected_total);
    if (change.isAgreed) return;
    await updatePlan(store, booking.id, { priceChange: { ...change, isAgreed: true } });
    await recordEvent(store, booking.id, "price_accepted", { amount, from });
    for (const kind of ["price_accepted", "owner_price_accepted"] as const)
      await queueMail(store, { bookingId: booking.id, kind, about: from, amount, days: [from] });
  });
}

const proposalInput = z.object({ price: priceInput(listingLimits.month_price) });

function judgePrice({ clock }: Store, { booking, plan }: Standing, input: PriceRequest): PriceProposal {
  const { price } = parseInput(proposalInput, input);
  if (price < minimumTotal)
    throw new AppError("invalid_input", "month_price_low", {
      field: "price",
      params: { min: toDecimal(minimumTotal) },
    });
  if (booking.lastDay) throw new AppError("invalid_input", "renews_no_more");
  const change = plan.priceChange;
  if (change?.price === price) return { price, from: change.from, needsYes: !change.isAgreed };
  if (change?.isAgreed) throw new AppError("invalid_input", "price_agreed", { field: "price" });
  const from = addDays(endOfNotice(booking.stay, today(clock.now())), 1);
  return { price, from, needsYes: price > plan.price };
}
