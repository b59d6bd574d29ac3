import { and, eq } from "drizzle-orm";
import { dayMs, hourMs, today } from "@/lib/core/brussels-time";
import { publicPoint } from "@/lib/core/geo";
import { driverKeyName, searchPath } from "@/lib/core/links";
import { monthOf } from "@/lib/core/months";
import { isRecurring, type Stay, startOfQuarter, stayDuring, stayOf, wholeDays } from "@/lib/core/stay";
import { dimensions, type SizeLimits, sizeName, vehicleRanges } from "@/lib/core/vehicle";
import { spots } from "@/lib/listings/tables";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { spotFinder, stayFilter } from "@/lib/search/find-spots";
import { type Filters, filtersInput } from "@/lib/search/search-input";
import type { FoundSpot } from "@/lib/search/search-result";
import { carriedOptions, foundSpot } from "@/lib/search/understood-search";
import { driverKeyOf } from "../known-driver";
import type { BookingRow } from "../tables";
import { visitsLeft } from "../visits";
import { supportCases } from "./tables";

const radiusKm = 5;
const wanted = 5;

/** Its links are for the driver alone: they fill in her details. */
export interface Alternatives {
  /** What the spots are free and priced for. */
  stay: Stay;
  spots: FoundSpot[];
  moreUrl: string;
}

/** The nearest other spots that are free for the time that she needs, and pass the filters she searched with. */
export async function findAlternatives(
  context: Pick<Platform, "db" | "clock" | "settings">,
  booking: BookingRow,
): Promise<Alternatives> {
  const { db, clock, settings } = context;
  const now = clock.now();
  const { language } = booking;
  const stay = standingStayLost(booking, now) ?? nextNeed(booking, now);
  const centre = publicPoint(booking.place);
  const tooSmall = await sizeThatDidNotFit(db, booking);
  const filters = filtersOf(booking, tooSmall);
  // No size can be named that would beat a spot without limits.
  const needsNoLimit = tooSmall && Object.values(tooSmall).every((limit) => limit === null);
  const find = spotFinder(context, filters);
  const matches = await find({
    area: { centre, radiusKm },
    when: stayFilter(stay, now),
    wanted,
    accepts: ({ id, maxLengthCm, maxWidthCm, maxHeightCm }) =>
      id !== booking.spotId && !(needsNoLimit && (maxLengthCm || maxWidthCm || maxHeightCm)),
  });
  const search = {
    ...carriedOptions({ radiusKm, filters, sort: "distance" }),
    [driverKeyName]: driverKeyOf(settings, booking),
  };
  return {
    stay,
    spots: matches.map((match) => foundSpot(settings, { language, stay, search }, match)),
    moreUrl: settings.PUBLIC_URL + searchPath(language, writeCoordinates(centre), stay, search),
  };
}

async function sizeThatDidNotFit(db: Database, booking: BookingRow): Promise<SizeLimits | undefined> {
  const [size] = await db
    .select({
      max_length_cm: spots.maxLengthCm,
      max_width_cm: spots.maxWidthCm,
      max_height_cm: spots.maxHeightCm,
    })
    .from(supportCases)
    .innerJoin(spots, eq(spots.id, booking.spotId))
    .where(and(eq(supportCases.bookingId, booking.id), eq(supportCases.problem, "does_not_fit")));
  return size;
}

/** She does not say which way the spot was too small, so each of its limits must be beaten. */
function filtersOf({ search }: BookingRow, tooSmall: SizeLimits | undefined): Filters {
  const filters: Filters = filtersInput.safeParse(search).data ?? {};
  for (const dimension of dimensions) {
    const [size, limit] = [sizeName(dimension), tooSmall?.[`max_${dimension}_cm`]];
    if (limit)
      filters[size] = Math.min(Math.max(filters[size] ?? 0, limit + 1), vehicleRanges[dimension].max);
  }
  return filters;
}

/** A commuter or resident whose booking was taken from her needs the same again, unless she is to park right now. */
function standingStayLost(booking: BookingRow, now: Date): Stay | undefined {
  const { stay, cancelledBy } = booking;
  const [next] = visitsLeft(booking, now);
  if (!isRecurring(stay) || !cancelledBy || cancelledBy === "guest" || !next) return undefined;
  const hasBegun = next.start <= now;
  if (hasBegun && stay.weekdays) return undefined;
  const from = hasBegun ? today(now) : next.stay.from;
  const to = stay.monthly ? monthOf(from, 0).to : stay.to;
  return stayOf({ ...stay, from, to, except: stay.except?.filter((day) => from < day && day <= to) });
}

/** Her next visit, or what is left of the present one and an hour at least. Of a month, that is one day. */
function nextNeed(booking: BookingRow, now: Date): Stay {
  const [visit] = visitsLeft(booking, now);
  const isMonth = visit?.stay.monthly;
  if (visit && now < visit.start) return isMonth ? wholeDays(visit.stay.from) : visit.stay;
  const start = startOfQuarter(now);
  const leftMs = (visit?.end ?? start).getTime() - start.getTime();
  const lengthMs = Math.max(hourMs, isMonth ? Math.min(leftMs, dayMs) : leftMs);
  return stayDuring({ start, end: new Date(start.getTime() + lengthMs) });
}
