import type { Language } from "@/lib/core/language";
import { searchPath } from "@/lib/core/links";
import type { Stay } from "@/lib/core/stay";
import { publicSpot } from "@/lib/listings/public-spot";
import type { Place } from "@/lib/places/place";
import type { Settings } from "@/lib/platform/settings";
import { priceSummary } from "@/lib/pricing/public-price";
import type { SortOrder } from "./cursor";
import type { Match } from "./find-spots";
import { type Filters, searchLimits, writeFilters } from "./search-input";
import type { FoundSpot } from "./search-result";

/** A search as it was understood. */
export interface Search {
  place: Place;
  stay: Stay;
  radiusKm: number;
  filters: Filters;
  sort: SortOrder;
  language: Language | undefined;
}

/** The search on the website. Defaults stay out of the address. */
export function searchUrl({ PUBLIC_URL }: Settings, search: Search): string {
  const { type, features, ...filters } = writeFilters(search.filters);
  const path = searchPath(search.language, search.place.name, search.stay, {
    radius_km: search.radiusKm === searchLimits.defaultRadiusKm ? null : search.radiusKm,
    type: type.join(),
    features: features.join(),
    ...filters,
    sort: search.sort === "distance" ? null : search.sort,
  });
  return PUBLIC_URL + path;
}

export function foundSpot(settings: Settings, search: Search, match: Match): FoundSpot {
  return Object.assign(publicSpot(settings, match.spot, search), {
    distance_m: match.distanceM,
    price: priceSummary(match.price),
    available_spaces: match.availableSpaces,
  });
}
