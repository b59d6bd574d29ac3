import { and, eq } from "drizzle-orm";
import { hourMs } from "@/lib/core/brussels-time";
import { publicPoint } from "@/lib/core/geo";
import { driverKeyName, searchPath } from "@/lib/core/links";
import { type Stay, startOfQuarter, stayDuring } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { spotFinder, stayFilter } from "@/lib/search/find-spots";
import { type Filters, filtersInput, searchLimits } from "@/lib/search/search-input";
import type { FoundSpot } from "@/lib/search/search-result";
import { carriedOptions, foundSpot } from "@/lib/search/understood-search";
import { driverKeyOf } from "../known-driver";
import type { BookingRow } from "../tables";
import { supportCases } from "./tables";

const radiusKm = 5;
const wanted = 5;

const sizeLimits = ["maxHeightCm", "maxLengthCm", "maxWidthCm"] as const;
type Size = Record<(typeof sizeLimits)[number], number | null>;

/** Its links are for the driver alone: they fill in her details. */
export interface Alternatives {
  /** What the spots are free and priced for. */
  stay: Stay;
  spots: FoundSpot[];
  moreUrl: string;
}

/** The nearest other spots that are free for what is left of the stay, and pass the filters she searched with. */
export async function findAlternatives(
  context: Pick<Platform, "db" | "clock" | "settings">,
  booking: BookingRow,
): Promise<Alternatives> {
  const { db, clock, settings } = context;
  const now = clock.now();
  const { language } = booking;
  const stay = remainingStay(booking, now);
  const centre = publicPoint(booking.place);
  const tooSmall = await sizeThatDidNotFit(db, booking);
  const filters = filtersOf(booking, tooSmall);
  const find = spotFinder(context, filters);
  const matches = await find({
    area: { centre, radiusKm },
    when: stayFilter(stay, now),
    wanted,
    accepts: (spot) => spot.id !== booking.spotId && (!tooSmall || isRoomier(spot, tooSmall)),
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

async function sizeThatDidNotFit(db: Database, booking: BookingRow): Promise<Size | undefined> {
  const { maxHeightCm, maxLengthCm, maxWidthCm } = spots;
  const [size] = await db
    .select({ maxHeightCm, maxLengthCm, maxWidthCm })
    .from(supportCases)
    .innerJoin(spots, eq(spots.id, booking.spotId))
    .where(and(eq(supportCases.bookingId, booking.id), eq(supportCases.problem, "does_not_fit")));
  return size;
}

/** A car that did not fit under a limit may be higher than she thought. */
function filtersOf({ search }: BookingRow, tooSmall: Size | undefined): Filters {
  const filters: Filters = filtersInput.safeParse(search).data ?? {};
  if (!tooSmall?.maxHeightCm) return filters;
  const { minHeightCm, maxHeightCm } = searchLimits;
  const height = Math.max(filters.vehicle_height_cm ?? minHeightCm, tooSmall.maxHeightCm + 1);
  return { ...filters, vehicle_height_cm: Math.min(height, maxHeightCm) };
}

/** She does not say which way the spot was too small, so each of its limits must be beaten, or all if it has none. */
function isRoomier(spot: Size, tooSmall: Size): boolean {
  const stated = sizeLimits.filter((limit) => tooSmall[limit] !== null);
  return (stated.length > 0 ? stated : sizeLimits).every(
    (limit) => spot[limit] === null || spot[limit] > (tooSmall[limit] ?? Number.POSITIVE_INFINITY),
  );
}

/** Once the stay has begun: from now to its end, and for an hour at least. */
function remainingStay({ stay, startsAt, endsAt }: BookingRow, now: Date): Stay {
  if (now < startsAt) return stay;
  const start = startOfQuarter(now);
  return stayDuring({ start, end: new Date(Math.max(endsAt.getTime(), start.getTime() + hourMs)) });
}
