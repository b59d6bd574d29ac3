import { isAppError } from "@/lib/core/app-error";
import { publicPoint } from "@/lib/core/geo";
import { isRecurring, type Stay } from "@/lib/core/stay";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import type { Platform } from "@/lib/platform/context";
import { limitRate } from "@/lib/platform/rate-limit";
import type { SearchResult } from "@/lib/search/search-result";
import { askPartner, searchesPerVisitor } from "./ask-partner";
import { listPartners } from "./manage-partners";
import { mappingOf, type Values } from "./mapping";
import { type ShownSpot, shownSpot } from "./photos";
import type { Partner } from "./tables";

const limits = { enoughOfOurOwn: 5, spotsPerPartner: 6, milliseconds: 4000 };

export interface PartnerSearch {
  partner: string;
  /** Never rejects: a partner that fails has no spots. */
  spots: Promise<ShownSpot[]>;
}

type Search = Stay & Pick<SearchResult, "place" | "radius_km" | "language">;

type OwnSearch = Search & Pick<SearchResult, "spots">;

/** Starts a search at each partner when our own found few spots. It waits for none of them, and never fails. */
export async function searchPartners(
  context: Platform,
  own: OwnSearch,
  visitor: string,
): Promise<PartnerSearch[]> {
  try {
    const partners = await partnersFor(context, own);
    if (partners.length > 0) await limitRate(context, searchesPerVisitor, visitor);
    return partners.map((partner) => ({ partner: partner.name, spots: spotsOf(context, partner, own) }));
  } catch (error) {
    if (!isAppError(error)) context.log.error({ err: error }, "The partners could not be listed");
    return [];
  }
}

/** False only if it is certain that `searchPartners` would ask nobody. */
export const mayAskPartners = (context: Platform, own: OwnSearch): Promise<boolean> =>
  partnersFor(context, own).then(
    (partners) => partners.length > 0,
    () => true,
  );

async function partnersFor(context: Platform, own: OwnSearch): Promise<Partner[]> {
  // A mapping has no word for weekdays or months, so a partner would answer about another stay.
  if (own.spots.length >= limits.enoughOfOurOwn || isRecurring(own)) return [];
  return (await listPartners(context)).filter((partner) => mappingOf(partner).search);
}

/** All that a partner learns of a search. What the driver typed is not in it. */
export function searchValues({ place, radius_km, language, from, to, start_time, end_time }: Search): Values {
  const rounded = publicPoint(place);
  const point = writeCoordinates(rounded);
  return {
    place: place.kind === "point" ? point : place.name,
    point,
    ...rounded,
    radius_km,
    language,
    from,
    to,
    start_time,
    end_time,
  };
}

async function spotsOf(context: Platform, partner: Partner, search: Search): Promise<ShownSpot[]> {
  try {
    const { milliseconds } = limits;
    const { spots } = await askPartner(context, partner, "search", searchValues(search), { milliseconds });
    return spots
      .filter(({ distanceM = 0 }) => distanceM <= search.radius_km * 1000)
      .slice(0, limits.spotsPerPartner)
      .map((spot) => shownSpot(context, partner, spot));
  } catch (error) {
    context.log.warn({ err: error, partner: partner.name }, "A partner's search failed");
    return [];
  }
}
