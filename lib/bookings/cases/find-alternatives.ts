import { needOf } from "@/lib/availability/need";
import { hourMs } from "@/lib/core/brussels-time";
import { publicPoint } from "@/lib/core/geo";
import { searchPath } from "@/lib/core/links";
import { neededPeriod, partsOf, type Stay, startOfQuarter, stayDuring } from "@/lib/core/stay";
import { publicSpot } from "@/lib/listings/public-spot";
import type { Platform } from "@/lib/platform/context";
import { priceStay } from "@/lib/pricing/price-stay";
import { priceSummary } from "@/lib/pricing/public-price";
import { nearestOfferedSpots } from "@/lib/search/nearby-spots";
import type { FoundSpot } from "@/lib/search/search-result";
import type { BookingRow } from "../tables";

const radiusKm = 5;
const wanted = 5;

export interface Alternatives {
  /** What the spots are free and priced for. */
  stay: Stay;
  spots: FoundSpot[];
  moreUrl: string;
}

/** The nearest other spots that are free for what is left of the stay. */
export async function findAlternatives(
  { db, clock, settings }: Pick<Platform, "db" | "clock" | "settings">,
  booking: BookingRow,
): Promise<Alternatives> {
  const now = clock.now();
  const { language } = booking;
  const stay = remainingStay(booking, now);
  const centre = publicPoint(booking.place);
  const need = needOf(neededPeriod(stay, now), now);
  const nearby = await nearestOfferedSpots(db, {
    area: { centre, radiusKm },
    need,
    fromM: 0,
    wanted: wanted + 1,
  });
  const spots = nearby
    .filter(({ spot }) => spot.id !== booking.spotId)
    .slice(0, wanted)
    .map(({ spot, distanceM, availableSpaces }) => ({
      ...publicSpot(settings, spot, { language, stay }),
      distance_m: distanceM,
      available_spaces: availableSpaces,
      price: priceSummary(priceStay(spot, partsOf(stay))),
    }));
  const destination = `${centre.latitude}, ${centre.longitude}`;
  return {
    stay,
    spots,
    moreUrl: settings.PUBLIC_URL + searchPath(language, destination, stay, { radius_km: radiusKm }),
  };
}

/** Once the stay has begun: from now to its end, and for an hour at least. */
function remainingStay({ stay, startsAt, endsAt }: BookingRow, now: Date): Stay {
  if (now < startsAt) return stay;
  const start = startOfQuarter(now);
  return stayDuring({ start, end: new Date(Math.max(endsAt.getTime(), start.getTime() + hourMs)) });
}
