import type { Cents } from "@/lib/core/money";
import { neededPeriod, periodOf, type Stay } from "@/lib/core/stay";
import { countFreeSpaces } from "@/lib/listings/availability/count-free-spaces";
import type { Platform } from "@/lib/platform/context";
import { findById } from "../find-booking";
import { findBrowserHolds } from "./hold-limits";
import { keyedHash } from "./keyed-hash";

export interface OwnHold {
  spotId: string;
  stay: Stay;
  amount: Cents;
  expiresAt: Date;
  /** Absent while the bank is processing the payment, or when Stripe gave no page. */
  checkoutUrl: string | null;
  /** The bank has yet to answer about the stay that was asked about. */
  isProcessing: boolean;
  /** The stay that was asked about is free once a new checkout has replaced this hold. */
  makesRoom: boolean;
}

/** What this browser holds, at one spot or at any. To a driver who backs out of paying, her own hold must not read "taken". */
export async function viewOwnHold(
  context: Pick<Platform, "db" | "clock" | "settings">,
  input: { browserId: string | undefined; spotId?: string; stay: Stay },
): Promise<OwnHold | undefined> {
  const { db, clock, settings } = context;
  const { browserId } = input;
  const [hold] = browserId ? await findBrowserHolds(db, keyedHash(settings, browserId)) : [];
  if (!hold) return undefined;
  const { spotId } = await findById(db, hold.bookingId);
  if (input.spotId && input.spotId !== spotId) return undefined;

  const [wanted, held] = [neededPeriod(input.stay, clock.now()), periodOf(hold.stay)];
  const overlaps = wanted.start < held.end && held.start < wanted.end;
  const outsideHold = [
    { start: wanted.start, end: held.start },
    { start: held.end, end: wanted.end },
  ].filter(({ start, end }) => start < end);
  const free = await Promise.all(outsideHold.map((period) => countFreeSpaces(context, { spotId, period })));
  const isOpen = hold.status === "open";
  return {
    spotId,
    stay: hold.stay,
    amount: hold.amount,
    expiresAt: hold.holdUntil,
    checkoutUrl: isOpen && clock.now() < hold.holdUntil ? hold.checkoutUrl : null,
    isProcessing: !isOpen && overlaps,
    makesRoom: isOpen && overlaps && free.every((spaces) => spaces > 0),
  };
}
