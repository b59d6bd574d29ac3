import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput } from "@/lib/core/input";
import { messageLimits } from "@/lib/core/message-limits";
import type { Store } from "@/lib/platform/context";
import { withPass } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { messageText } from "../messages/send-message";
import { threadClosesAt } from "../messages/thread-access";
import { disputeIfBlockedIn } from "../overstay/blocked-in";
import type { BookingRow } from "../tables";
import { openCase } from "./open-case";

const reportInput = z.object({ message: optional(messageText) });

/** Her car is blocked or locked in. Owner and staff are alerted at once, whatever other case is open. */
export async function reportCannotLeave(
  context: Store,
  input: { pass: unknown; message?: unknown },
): Promise<void> {
  const { message } = parseInput(reportInput, input);
  await withPass(context, input.pass, async (store, booking) => {
    if (!mayBeParked(booking, store.clock.now()))
      throw new AppError("invalid_input", "not_parked", { params: { days: messageLimits.daysAfterStay } });
    const about = await openCase(store, booking, { problem: "cannot_leave", message });
    if (!about) return;
    await queueMail(store, { bookingId: booking.id, kind: "owner_cannot_leave", about });
    await queueMail(store, { bookingId: booking.id, kind: "cannot_leave", about });
    await disputeIfBlockedIn(store, booking);
  });
}

/** A car can be stuck long after its stay has ended, or was cancelled halfway. */
export function mayBeParked(booking: BookingRow, now: Date): boolean {
  return booking.startsAt <= (booking.cancelledAt ?? now) && now < threadClosesAt(booking);
}
