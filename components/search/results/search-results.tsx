import { ArrowRight, CalendarX, Clock, Info, Repeat } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SpotList } from "@/components/spot/spot-list";
import { useTotalFor } from "@/components/spot/total-for";
import { ButtonLink } from "@/components/ui/button";
import { ChipLink } from "@/components/ui/chip-link";
import { JumpLink } from "@/components/ui/jump-link";
import { StayText } from "@/components/ui/stay-text";
import type { OwnHold } from "@/lib/bookings/checkout/own-checkouts";
import { formatDistance } from "@/lib/core/geo";
import type { CarriedSearch } from "@/lib/core/links";
import { searchPath, spotPath } from "@/lib/core/links";
import { firstMonthOnly, monthlyInstead } from "@/lib/core/repeat";
import { isRecurring, type Stay, stayOf, withoutDays } from "@/lib/core/stay";
import { givenDimensions } from "@/lib/core/vehicle";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import type { PartDaySpot } from "@/lib/search/open-in-part";
import { searchLimits } from "@/lib/search/search-input";
import type { SearchResult } from "@/lib/search/search-result";
import { VehicleChoice, type VehicleMemory } from "../vehicle-choice";
import { LinkedItem } from "./active-spot";
import { ActiveFilters, FilterForm, SortLinks, WithoutVehicle, WithVehicle } from "./filters";
import { ListAndMap } from "./list-and-map";
import { NearlyFreeSpots, nearlyFreeId } from "./nearly-free-spots";
import { NoResults } from "./no-results";
import { PartDaySpots, partDayId } from "./part-day-spots";

interface SearchResultsProps {
  result: SearchResult;
  partDaySpots: PartDaySpot[];
  /** The parameters besides place and stay, which every link keeps. */
  options: CarriedSearch;
  /** A destination that was not found exactly, and from which she has moved the map. */
  lookedFor?: string;
  vehicleMemory: VehicleMemory;
  now: Date;
  /** How the stay was understood, where that is not as it was given. */
  stayNote?: string;
  /** Absent on the first page. */
  cursor?: string;
  hold?: OwnHold;
  /** Their spots may follow, so an empty list speaks for Oprit alone. */
  asksPartners: boolean;
  mapStyleUrl?: string;
  /** Follows the list. */
  children?: ReactNode;
}

export function SearchResults({
  result,
  partDaySpots,
  options: searchOptions,
  lookedFor,
  vehicleMemory,
  now,
  stayNote,
  cursor,
  hold,
  asksPartners,
  mapStyleUrl,
  children,
}: SearchResultsProps) {
  const t = useTranslations("results");
  const words = useTranslations();
  const language = useLocale();
  const totalFor = useTotalFor();
  const { filters, next_cursor } = result;
  // Her own words bring the note back, and the place's name would not.
  const destination = result.destination_query ?? result.destination;
  const options = { ...searchOptions, looked_for: lookedFor };
  const stay = stayOf(result);
  const search = { destination, ...options };
  const applied = givenDimensions(filters).length > 0 ? filters : undefined;
  const vehicle = applied ?? vehicleMemory.remembered;
  const spots = result.spots.map((spot) => ({
    ...spot,
    priced: stay,
    url: spotPath(language, spot, stay, search),
    heldUntil: hold?.checkoutUrl && hold.spotId === spot.id ? hold.expiresAt : undefined,
  }));
  const nearlyFree = (result.nearly_free ?? []).map(({ spot, unavailable_days: unavailableDays }) => {
    const priced = withoutDays(stay, unavailableDays);
    return { ...spot, priced, url: spotPath(language, spot, priced, search), unavailableDays };
  });
  const cardOptions = { stay, vehicle, wanted: filters.features, item: LinkedItem };
  const pathWith = (more: object) => searchPath(language, destination, stay, { ...options, ...more });
  const map = {
    centre: result.place,
    searchPath: pathWith({ looked_for: result.destination_query ?? lookedFor }),
    memoryKey: pathWith({ cursor }),
    maxRadiusKm: searchLimits.maxRadiusKm,
    styleUrl: mapStyleUrl,
    spots: [...spots, ...nearlyFree].map((spot) => ({
      id: spot.id,
      name: spot.name,
      latitude: spot.latitude,
      longitude: spot.longitude,
      summary: `${words(`spotTypes.${spot.type}`)} · ${formatDistance(spot.distance_m, language)}`,
      total: spot.price.total,
      totalFor: isRecurring(stay) ? totalFor(spot.priced) : undefined,
      photoUrl: spot.photo_url,
      href: spot.url,
    })),
  };
  const monthly = spots.some((spot) => spot.month_price) && monthlyInstead(stay);
  // Her highest total was for another length of time.
  const pathFor = (other: Stay) => searchPath(language, destination, other, { ...options, max_total: null });
  const isWhole = !cursor && next_cursor === null;
  const isBarePoint = result.destination === writeCoordinates(result.place);
  const note = result.destination_note ?? (lookedFor && t("movedFrom", { destination: lookedFor }));

  return (
    <div className="stale-while-busy space-y-2.5">
      <div className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-3 gap-y-0.5">
        <div className="flex flex-wrap items-baseline gap-x-3 max-lg:contents">
          <h1 className="col-span-2 text-xl/6 font-bold tracking-tight lg:text-2xl/8">
            {isBarePoint ? t("titleForPoint") : t("title", { destination: result.destination })}
          </h1>
          <p className="text-sm text-muted">
            {/* On a phone the form has just said so. */}
            <span className="max-sm:hidden">
              <span className="font-semibold text-ink">
                <StayText stay={stay} />
              </span>
              {" · "}
            </span>
            {t("within", { radius: result.radius_km })}
            {spots.length > 0 && isWhole && (
              <>
                {" · "}
                <span className="inline-block">{t("count", { count: spots.length })}</span>
              </>
            )}
          </p>
          {stayNote && <p className="order-1 col-span-2 text-sm text-muted">{stayNote}</p>}
        </div>
        <SortLinks sort={result.sort} pathWith={pathWith} />
      </div>
      {note && (
        <p role="status" className="flex gap-2 rounded-xl bg-warning-soft px-3 py-1.5 text-sm text-warning">
          <Info className="mt-0.5 size-4 shrink-0" />
          <span className="min-w-0">{note}</span>
        </p>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <VehicleChoice
          memory={vehicleMemory}
          page={pathWith({})}
          vehicle={applied}
          invitation={words("myVehicle.title")}
        />
        {applied && <WithoutVehicle vehicle={applied} pathWith={pathWith} />}
        <FilterForm destination={destination} stay={stay} options={options} radiusKm={result.radius_km} />
        {!applied && vehicle && <WithVehicle vehicle={vehicle} pathWith={pathWith} />}
        <ActiveFilters filters={filters} stay={stay} pathWith={pathWith} />
        {monthly && (
          <ChipLink href={pathFor(monthly)}>
            <Repeat />
            {t("byTheMonth")}
          </ChipLink>
        )}
        {spots.length > 0 && nearlyFree.length > 0 && (
          <JumpLink to={nearlyFreeId} className="link flex items-center gap-1.5 py-0.5 text-sm sm:px-2">
            <CalendarX className="size-4 shrink-0" />
            {t("nearlyFree.jump", { count: nearlyFree.length })}
          </JumpLink>
        )}
        {partDaySpots.length > 0 && (
          <JumpLink to={partDayId} className="link flex items-center gap-1.5 py-0.5 text-sm sm:px-2">
            <Clock className="size-4 shrink-0" />
            {t("partDay.jump", { count: partDaySpots.length })}
          </JumpLink>
        )}
        {result.other_destinations.length > 0 && (
          <p className="flex flex-wrap gap-x-3 gap-y-1 text-sm text-muted lg:ml-auto">
            {t("otherDestinations")}
            {result.other_destinations.map((name) => (
              <Link key={name} href={pathWith({ destination: name })} prefetch={false} className="link">
                {name}
              </Link>
            ))}
          </p>
        )}
      </div>
      <ListAndMap map={map}>
        {spots.length > 0 && <SpotList spots={spots} {...cardOptions} />}
        <NearlyFreeSpots spots={nearlyFree} {...cardOptions} />
        {spots.length === 0 && (
          <NoResults
            stay={stay}
            alternatives={result.alternatives}
            vehicle={vehicle}
            asksPartners={asksPartners}
          >
            {stay.monthly && (
              <ButtonLink href={pathFor(firstMonthOnly(stay))} prefetch={false} variant="secondary">
                {t("none.oneMonth")}
              </ButtonLink>
            )}
          </NoResults>
        )}
        {!isWhole && (
          <nav aria-label={t("pages")} className="flex flex-wrap justify-center gap-3">
            {cursor && (
              <ButtonLink href={pathWith({})} prefetch={false} variant="secondary">
                {t("firstPage")}
              </ButtonLink>
            )}
            {next_cursor && (
              <ButtonLink href={pathWith({ cursor: next_cursor })} prefetch={false} rel="next">
                {t("nextPage")}
                <ArrowRight />
              </ButtonLink>
            )}
          </nav>
        )}
        {result.more_with_hours && !cursor && (
          <PartDaySpots spots={partDaySpots} result={result} search={search} vehicle={vehicle} now={now} />
        )}
        {children}
      </ListAndMap>
    </div>
  );
}
