import type { Actor } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { type Day, today } from "@/lib/core/brussels-time";
import type { Store } from "@/lib/platform/context";
import { bookingNotFound, findById, withBooking } from "../find-booking";
import { endPlan } from "./end-plan";
import { earlier, endOfNotice } from "./schedule";
import { readStanding, type Standing } from "./standing";

export interface OwnersRequest {
  actor: Actor;
  booking_id: unknown;
}

/** The owner ends a monthly stay, with at least a month's notice. Doing it again changes nothing. */
export function giveNotice(context: Store, input: OwnersRequest): Promise<{ lastDay: Day }> {
  return withOwnStay(context, input, async (store, standing) => {
    const lastDay = lastDayOfNotice(store, standing);
    await endPlan(store, standing, { by: "owner", lastDay });
    return { lastDay };
  });
}

export function previewNotice(context: Store, input: OwnersRequest): Promise<{ lastDay: Day }> {
  return withOwnStay(context, input, async (store, standing) => ({
    lastDay: lastDayOfNotice(store, standing),
  }));
}

/** Under the booking's lock. Another's booking looks absent. */
export async function withOwnStay<Result>(
  context: Store,
  { actor, booking_id }: OwnersRequest,
  change: (store: Store, standing: Standing) => Promise<Result>,
): Promise<Result> {
  const { id, ownerId } = await findById(context.db, booking_id);
  if (actor.kind !== "user" || actor.userId !== ownerId) throw bookingNotFound();
  return withBooking(context, id, async (store, booking) => {
    if (booking.status === "cancelled") throw new AppError("invalid_input", "booking_cancelled");
    return change(store, await readStanding(store.db, booking));
  });
}

const lastDayOfNotice = ({ clock }: Store, { booking }: Standing) =>
  earlier(endOfNotice(booking.stay, today(clock.now())), booking.lastDay);
