import { eq } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import { addDays, dayMs, daysBetween, hourMs } from "@/lib/core/brussels-time";
import { formatEnd } from "@/lib/core/format-stay";
import { publicPoint } from "@/lib/core/geo";
import type { Language } from "@/lib/core/language";
import { languageOf } from "@/lib/core/language";
import { driverKeyName, searchPath } from "@/lib/core/links";
import { outside } from "@/lib/core/periods";
import type { Stay, StayEnd } from "@/lib/core/stay";
import {
  isRecurring,
  periodOf,
  periodsOf,
  quarterMs,
  startOfQuarter,
  stayDuring,
  wholeDays,
} from "@/lib/core/stay";
import { isFullyBooked } from "@/lib/listings/availability/count-free-spaces";
import { spots } from "@/lib/listings/tables";
import { findHoldingPayment } from "@/lib/payments/payments";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import type { Platform, Store } from "@/lib/platform/context";
import { explainAppError } from "@/lib/platform/explain-error";
import { readBookedAccess } from "../booked-place";
import { findByPass } from "../find-booking";
import { driverKeyOf } from "../known-driver";
import { withoutOwnCar } from "../overstay/car-space";
import { hasRoomToStayOn } from "../periods";
import type { BookingRow } from "../tables";
import { extendableUntil, requireAccess } from "../terms";

export interface ExtensionOffer {
  /** Absent when the stay cannot be extended at all. */
  longest: Stay | null;
  /** In words, what keeps it from being longer. */
  limit: string | null;
  /** Up to three ends that work, each some hours or days later. */
  shortcuts: { count: number; end: StayEnd }[];
  /** Her search again, nearby and for the time after the stay. */
  elsewherePath: string;
}

export async function viewExtensionOffer(
  context: Pick<Platform, "db" | "clock" | "settings">,
  input: { pass: unknown; language?: unknown },
): Promise<ExtensionOffer> {
  const now = context.clock.now();
  const booking = await findByPass(context.db, input.pass);
  requireAccess(booking, now);
  const language = languageOf(input.language) ?? booking.language;
  const here = writeCoordinates(publicPoint(booking.place));
  const search = { ...booking.search, [driverKeyName]: driverKeyOf(context.settings, booking) };
  const elsewherePath = searchPath(language, here, timeAfter(booking, now), search);
  if (isRecurring(booking.stay)) {
    const limit = explainAppError(recurringError(booking.stay), language).detail;
    return { longest: null, limit, shortcuts: [], elsewherePath };
  }
  const room = await findExtensionRoom(context, booking);
  const { longest, obstacle } = room;
  // A driver who is late has used up the first hours or days already.
  const late = Math.max(0, now.getTime() - booking.endsAt.getTime());
  const used = Math.floor(late / (booking.stay.end_time ? hourMs : dayMs));
  const works = ({ end }: { end: Stay }) =>
    longest && periodOf(end).end > now && periodOf(end).end <= periodOf(longest).end;
  return {
    longest,
    limit: obstacle || !longest ? explainAppError(noRoomError(room, language), language).detail : null,
    shortcuts: [1, 2, 3, 4]
      .map((count) => count + used)
      .map((count) => ({ count, end: stayAfter(booking, booking.stay.end_time ? count * 4 : count) }))
      .filter(works)
      .slice(0, 3),
    elsewherePath,
  };
}

function timeAfter({ stay, endsAt }: BookingRow, now: Date): Stay {
  if (!stay.end_time) return wholeDays(addDays(stay.to, 1));
  const start = now > endsAt ? startOfQuarter(now) : endsAt;
  return stayDuring({ start, end: new Date(start.getTime() + hourMs) });
}

type Obstacle = "booked" | "closed" | "paused" | "suspended" | "moved";

interface ExtensionRoom {
  /** The longest that the stay can become. Absent when it cannot be extended at all. */
  longest: Stay | null;
  /** What lies in the way after that. Absent when only the limits on a stay's length do. */
  obstacle: Obstacle | null;
}

/** Finds by bisection how far a stay can be extended, so that `is_offered` stays the only rule. */
export function findExtensionRoom({ db, clock }: Store, booking: BookingRow): Promise<ExtensionRoom> {
  return withoutOwnCar(db, booking, (tx) => bisectRoom({ db: tx, clock }, booking));
}

async function bisectRoom({ db, clock }: Store, booking: BookingRow): Promise<ExtensionRoom> {
  const { spotId } = booking;
  const now = clock.now();
  const [spot] = await db.select({ status: spots.status }).from(spots).where(eq(spots.id, spotId));
  if (spot?.status !== "published") {
    return { longest: null, obstacle: spot?.status === "suspended" ? "suspended" : "paused" };
  }
  // The listing's free time is then that of another place.
  if ((await readBookedAccess(db, booking)).hasMoved) return { longest: null, obstacle: "moved" };

  // What her own unpaid extension or move holds is free for her.
  const hold = await findHoldingPayment(db, booking.id);
  const held = hold ? periodsOf(hold.order.stay) : [];
  const endAfter = (steps: number) => periodOf(stayAfter(booking, steps)).end;
  const gainedBy = (steps: number) => outside([{ start: booking.endsAt, end: endAfter(steps) }], held);
  const most = stepsAllowed(booking, now);
  let [fits, tooMany] = [0, most + 1];
  while (tooMany - fits > 1) {
    const steps = Math.floor((fits + tooMany) / 2);
    const gained = gainedBy(steps);
    if (gained.length === 0 || (await hasRoomToStayOn(db, spotId, gained))) fits = steps;
    else tooMany = steps;
  }

  const longest = fits > 0 && endAfter(fits) > now ? stayAfter(booking, fits) : null;
  if (tooMany > most) return { longest, obstacle: null };
  const isBooked = await isFullyBooked(db, spotId, { start: endAfter(fits), end: endAfter(tooMany) });
  return { longest, obstacle: isBooked ? "booked" : "closed" };
}

export const recurringError = ({ monthly }: Stay) =>
  new AppError("invalid_input", monthly ? "extend_monthly" : "extend_pattern");

/** Names the latest end that works, or why none does. */
export function noRoomError({ longest, obstacle }: ExtensionRoom, language: Language): AppError {
  const params = { obstacle: obstacle ?? "limit" };
  if (!longest) return new AppError("spot_unavailable", "no_extension", { params });
  return new AppError("spot_unavailable", "extension", {
    params: { ...params, end: formatEnd(longest, language) },
  });
}

/** The stay, longer by some quarter hours or, if it is one of whole days, by some days. */
function stayAfter({ stay, endsAt }: BookingRow, steps: number): Stay {
  if (!stay.end_time) return { ...stay, to: addDays(stay.to, steps) };
  return stayDuring({ start: periodOf(stay).start, end: new Date(endsAt.getTime() + steps * quarterMs) });
}

function stepsAllowed(booking: BookingRow, now: Date): number {
  const { stay, endsAt } = booking;
  const to = extendableUntil(booking, now);
  if (!stay.end_time) return daysBetween(stay.to, to);
  return (periodOf({ ...stay, to, end_time: "24:00" }).end.getTime() - endsAt.getTime()) / quarterMs;
}
