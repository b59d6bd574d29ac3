import { eq } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import { addDays, daysBetween } from "@/lib/core/brussels-time";
import { formatEnd } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { periodOf, quarterMs, type Stay, stayDuring } from "@/lib/core/stay";
import { isFullyBooked } from "@/lib/listings/availability/count-free-spaces";
import { spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import { readBookedAccess } from "../booked-place";
import { hasRoomToExtend } from "../checkout/booked-space";
import { findHoldingPayment } from "../checkout/payment-attempt";
import type { BookingRow } from "../tables";
import { extendableUntil } from "../terms";

export type Obstacle = "booked" | "closed" | "paused" | "suspended" | "moved";

export interface ExtensionRoom {
  /** The longest that the stay can become. Absent when it cannot be extended at all. */
  longest: Stay | null;
  /** What lies in the way after that. Absent when only the limits on a stay's length do. */
  obstacle: Obstacle | null;
}

/** Finds by bisection how far a stay can be extended, so that `is_offered` stays the only rule. */
export async function findExtensionRoom({ db, clock }: Store, booking: BookingRow): Promise<ExtensionRoom> {
  const { spotId } = booking;
  const now = clock.now();
  const [spot] = await db.select({ status: spots.status }).from(spots).where(eq(spots.id, spotId));
  if (spot?.status !== "published") {
    return { longest: null, obstacle: spot?.status === "suspended" ? "suspended" : "paused" };
  }
  // The listing's free time is then that of another place.
  if ((await readBookedAccess(db, booking)).hasMoved) return { longest: null, obstacle: "moved" };

  // What her own unpaid extension holds is free for her.
  const hold = await findHoldingPayment(db, booking.id);
  const start = hold ? periodOf(hold.stay).end : booking.endsAt;
  const endAfter = (steps: number) => periodOf(stayAfter(booking, steps)).end;
  const most = stepsAllowed(booking, now);
  let [fits, tooMany] = [0, most + 1];
  while (tooMany - fits > 1) {
    const steps = Math.floor((fits + tooMany) / 2);
    const end = endAfter(steps);
    if (end <= start || (await hasRoomToExtend(db, spotId, { start, end }))) fits = steps;
    else tooMany = steps;
  }

  const longest = fits > 0 && endAfter(fits) > now ? stayAfter(booking, fits) : null;
  if (tooMany > most) return { longest, obstacle: null };
  const isBooked = await isFullyBooked(db, spotId, { start, end: endAfter(tooMany) });
  return { longest, obstacle: isBooked ? "booked" : "closed" };
}

/** Names the latest end that works, or why none does. */
export function noRoomError({ longest, obstacle }: ExtensionRoom, language: Language): AppError {
  const params = { obstacle: obstacle ?? "limit" };
  if (!longest) return new AppError("spot_unavailable", "no_extension", { params });
  return new AppError("spot_unavailable", "extension", {
    params: { ...params, end: formatEnd(longest, language) },
  });
}

/** The stay, longer by some quarter hours or, if it is one of whole days, by some days. */
export function stayAfter({ stay, endsAt }: BookingRow, steps: number): Stay {
  if (!stay.end_time) return { ...stay, to: addDays(stay.to, steps) };
  return stayDuring({ start: periodOf(stay).start, end: new Date(endsAt.getTime() + steps * quarterMs) });
}

function stepsAllowed(booking: BookingRow, now: Date): number {
  const { stay, endsAt } = booking;
  const to = extendableUntil(booking, now);
  if (!stay.end_time) return daysBetween(stay.to, to);
  return (periodOf({ ...stay, to, end_time: "24:00" }).end.getTime() - endsAt.getTime()) / quarterMs;
}
