import { addDays, hourMs } from "@/lib/core/brussels-time";
import { publicPoint } from "@/lib/core/geo";
import { languageOf } from "@/lib/core/language";
import { driverKeyName, searchPath } from "@/lib/core/links";
import { periodOf, type Stay, type StayEnd, startOfQuarter, stayDuring, wholeDays } from "@/lib/core/stay";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import type { Platform } from "@/lib/platform/context";
import { explainAppError } from "@/lib/platform/explain-error";
import { driverKeyOf } from "../checkout/known-driver";
import { findByPass } from "../find-booking";
import type { BookingRow } from "../tables";
import { requireAccess } from "../terms";
import { findExtensionRoom, noRoomError, stayAfter } from "./extension-room";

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
  const room = await findExtensionRoom(context, booking);
  const { longest, obstacle } = room;
  const works = ({ end }: { end: Stay }) =>
    longest && periodOf(end).end > now && periodOf(end).end <= periodOf(longest).end;
  const here = writeCoordinates(publicPoint(booking.place));
  const search = { ...booking.search, [driverKeyName]: driverKeyOf(context.settings, booking) };
  return {
    longest,
    limit: obstacle || !longest ? explainAppError(noRoomError(room, language), language).detail : null,
    // A driver who is late has used up the first hours already.
    shortcuts: [1, 2, 3, 4]
      .map((count) => ({ count, end: stayAfter(booking, booking.stay.end_time ? count * 4 : count) }))
      .filter(works)
      .slice(0, 3),
    elsewherePath: searchPath(language, here, timeAfter(booking, now), search),
  };
}

function timeAfter({ stay, endsAt }: BookingRow, now: Date): Stay {
  if (!stay.end_time) return wholeDays(addDays(stay.to, 1));
  const start = now > endsAt ? startOfQuarter(now) : endsAt;
  return stayDuring({ start, end: new Date(start.getTime() + hourMs) });
}
