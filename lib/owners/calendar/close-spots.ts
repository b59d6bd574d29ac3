import type { StayInput } from "@/lib/core/parse-stay";
import { neededPeriod, periodOf, type Stay } from "@/lib/core/stay";
import { setClosed } from "@/lib/listings/availability/closures";
import type { Store } from "@/lib/platform/context";
import { lockChosenSpots, type SpotChoice } from "./chosen-spots";
import { parseClosure } from "./closure-period";
import { type OwnerBooking, selectOwnerBookings, takingSpace } from "./owner-bookings";

/**
 * Stops new bookings at once, and cancels none: those in the way come back, for the owner to keep or
 * cancel. Under the spots' locks, a checkout that races this is either refused or among them.
 */
export function closeSpots(
  { db, clock }: Store,
  input: SpotChoice & StayInput,
): Promise<{ closure: Stay; affected: OwnerBooking[] }> {
  const now = clock.now();
  return db.transaction(async (tx) => {
    const spotIds = await lockChosenSpots(tx, input);
    const closure = parseClosure(input, now);
    for (const id of spotIds) await setClosed(tx, id, periodOf(closure), true);
    const inTheWay = takingSpace(spotIds, neededPeriod(closure, now));
    return { closure, affected: await selectOwnerBookings({ db: tx, clock }, input.actor, inTheWay) };
  });
}
