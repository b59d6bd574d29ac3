import type { Language } from "@/lib/core/language";
import { type CarriedSearch, searchPath } from "@/lib/core/links";
import { priceSummary } from "@/lib/core/public-price";
import type { Stay } from "@/lib/core/stay";
import { publicSpot, type SpotLink } from "@/lib/listings/public-spot";
import type { Place } from "@/lib/places/place";
import type { Settings } from "@/lib/platform/settings";
import type { SortOrder } from "./cursor";
import type { Match } from "./find-spots";
import { type Filters, searchLimits, writeFilters } from "./search-input";
import type { FoundSpot } from "./search-result";

/** A search as it was understood. */
export interface Search {
  place: Place;
  /** What a link gives to find the place again, with its note. */
  destination: string;
  stay: Stay;
  radiusKm: number;
  filters: Filters;
  sort: SortOrder;
  language: Language | undefined;
}

/** Radius, filters and order as they stand in an address. Defaults stay out of it. */
export function carriedOptions({
  radiusKm,
  filters,
  sort,
}: Pick<Search, "radiusKm" | "filters" | "sort">): CarriedSearch {
  const options = Object.entries({
    radius_km: radiusKm === searchLimits.defaultRadiusKm ? null : radiusKm,
    ...writeFilters(filters),
    sort: sort === "distance" ? null : sort,
  });
  return Object.fromEntries(options.map(([name, value]) => [name, String(value ?? "") || undefined]));
}

/** The search on the website. */
export function searchUrl({ PUBLIC_URL }: Settings, search: Search): string {
  return PUBLIC_URL + searchPath(search.language, search.destination, search.stay, carriedOptions(search));
}

export function spotLinkOf(search: Search): SpotLink {
  return { language: search.language, stay: search.stay, search: carriedOptions(search) };
}

export function foundSpot(settings: Settings, link: SpotLink, match: Match): FoundSpot {
  return Object.assign(publicSpot(settings, match.spot, link), {
    distance_m: match.distanceM,
    price: priceSummary(match),
    available_spaces: match.availableSpaces,
  });
}
