import { eq } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { addDays, hourMs, today } from "@/lib/core/brussels-time";
import { passPath } from "@/lib/core/links";
import { periodOf, startOfQuarter, stayDuring, wholeDays } from "@/lib/core/stay";
import { paidBooking } from "@/tests/support/bookings";
import { addSpot } from "@/tests/support/spots";

export const phone = { width: 360, height: 740 };

export const inDays = (days) => addDays(today(new Date()), days);

/** Two hours that have not begun, near enough for the code to be shown. */
export function laterToday() {
  const start = new Date(startOfQuarter(new Date()).getTime() + 5 * hourMs);
  return stayDuring({ start, end: new Date(start.getTime() + 2 * hourMs) });
}

/** Far from the samples and from the spots of other specs. */
export const addDriverSpot = (demo, overrides = {}) =>
  addSpot(demo.context(), { latitude: 50.1, longitude: 4.3, ...overrides });

/** A paid booking, by default of one day next week, with the `path` of its English pass. */
export async function bookPass(demo, { spot = undefined, ...order } = {}) {
  const given = { from: inDays(7), spot: spot ?? (await addDriverSpot(demo)), ...order };
  const booking = await paidBooking(demo.context(), given);
  return { ...booking, path: passPath("en", booking.pass) };
}

/** The demo runs on the real clock, so a stay is moved to the past instead. */
export async function endStay(demo, { id }, stay = wholeDays(inDays(-2))) {
  const { start, end } = periodOf(stay);
  await demo
    .context()
    .db.update(bookings)
    .set({ stay, startsAt: start, endsAt: end })
    .where(eq(bookings.id, id));
}
