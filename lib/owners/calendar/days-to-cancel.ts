import { quoteOwnerDrop } from "@/lib/bookings/changes/drop-days";
import { cancellableDays } from "@/lib/bookings/changes/open-days";
import { findById } from "@/lib/bookings/find-booking";
import type { Actor } from "@/lib/core/actor";
import type { Day } from "@/lib/core/brussels-time";
import { overlap } from "@/lib/core/periods";
import { fromThisQuarter, periodOf, periodOn } from "@/lib/core/stay";
import type { Store } from "@/lib/platform/context";
import { listClosures } from "./closed-days";
import { findOwnerBooking } from "./owner-bookings";

export interface DaysToCancel {
  /** None unless the booking is a pattern with a fixed end. */
  choices: Day[];
  /** What cancelling the days that she chose would cost. Until she chooses, those are the days that she closed. */
  quote?: Awaited<ReturnType<typeof quoteOwnerDrop>>;
}

export async function viewDaysToCancel(
  context: Store,
  input: { actor: Actor; booking_id: unknown; day?: unknown },
): Promise<DaysToCancel> {
  const { id, spotId, stay } = await findOwnerBooking(context, input);
  const now = context.clock.now();
  const choices = cancellableDays(await findById(context.db, id), now);
  if (choices.length === 0) return { choices };
  const closures = await listClosures(context.db, [spotId], periodOf(stay));
  const isClosed = (day: Day) =>
    closures.some(({ during }) => overlap(during, fromThisQuarter(periodOn(stay, day), now)));
  const day = choices.filter(input.day ? (choice) => [input.day].flat().includes(choice) : isClosed);
  return { choices, quote: day.length > 0 ? await quoteOwnerDrop(context, { ...input, day }) : undefined };
}
