import { hourMs } from "@/lib/core/brussels-time";
import { daysOf, type Period, periodOn, type Stay, stayOn } from "@/lib/core/stay";
import { terms } from "@/lib/core/terms";
import type { BookingRow } from "./tables";

/** One time that the driver comes and goes: a period of a pattern, or the whole of any other stay. */
export interface Visit extends Period {
  stay: Stay;
}

type Booked = Pick<BookingRow, "stay" | "startsAt" | "endsAt">;

export function visitsOf({ stay, startsAt, endsAt }: Booked): Visit[] {
  if (!stay.weekdays) return [{ stay, start: startsAt, end: endsAt }];
  return daysOf(stay).map((day) => ({ stay: stayOn(stay, day), ...periodOn(stay, day) }));
}

/** The present visit, if there is one, and all that follow. */
export function visitsLeft(booking: Booked, now: Date): Visit[] {
  return visitsOf(booking).filter(({ end }) => now < end);
}

/** When the pass gives the code, at present or next. Windows that touch are one. Nothing after the last. */
export function codeWindow(
  booking: Booked & Pick<BookingRow, "overstayUntil">,
  now: Date,
): Period | undefined {
  const toGetOut = booking.overstayUntil ? [{ start: now, end: booking.overstayUntil }] : [];
  const [joined, ...later] = [...toGetOut, ...visitsOf(booking).map(windowAround)].filter(
    ({ end }) => now < end,
  );
  if (!joined) return undefined;
  for (const { start, end } of later) if (start <= joined.end && joined.end < end) joined.end = end;
  return joined;
}

/** The one visit that showing the code has spent. For the later ones she knows it anyway. */
export function visitOfShownCode(booking: Booked & Pick<BookingRow, "codeShownAt">): Visit | undefined {
  const { codeShownAt } = booking;
  if (!codeShownAt) return undefined;
  return visitsOf(booking).find((visit) => {
    const { start, end } = windowAround(visit);
    return start <= codeShownAt && codeShownAt < end;
  });
}

const windowAround = ({ start, end }: Period): Period => ({
  start: new Date(start.getTime() - terms.codeHoursBeforeStart * hourMs),
  end: new Date(end.getTime() + terms.graceHoursAfterEnd * hourMs),
});
