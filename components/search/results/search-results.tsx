import type { LucideIcon } from "lucide-react";
import {
  ArrowRight,
  CalendarDays,
  ChevronDown,
  ChevronRight,
  Clock,
  FunnelX,
  Radar,
  SearchX,
} from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SpotList } from "@/components/spot/spot-list";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { StayText } from "@/components/ui/stay-text";
import type { OwnHold } from "@/lib/bookings/checkout/own-checkouts";
import { formatStay } from "@/lib/core/format-stay";
import { formatDistance } from "@/lib/core/geo";
import type { CarriedSearch } from "@/lib/core/links";
import { pagePath, pathOf, searchPath, spotPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { stayOf } from "@/lib/core/stay";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import { searchLimits } from "@/lib/search/search-input";
import type { Alternatives, FoundSpot, SearchResult } from "@/lib/search/search-result";
import { HoursForm } from "../hours-form";
import { PlaceLinks } from "../place-links";
import { suggestHours } from "../time-fields";
import { LinkedItem } from "./active-spot";
import { ActiveFilters, FilterForm, SortLinks } from "./filters";
import { ListAndMap } from "./list-and-map";

interface SearchResultsProps {
  result: SearchResult;
  /** The parameters besides place and stay, which every link keeps. */
  options: CarriedSearch;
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
  options,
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
  const { destination, next_cursor } = result;
  const stay = stayOf(result);
  const search = { destination, ...options };
  const spots = result.spots.map((spot) => ({
    ...spot,
    url: spotPath(language, spot, stay, search),
    heldUntil: hold?.checkoutUrl && hold.spotId === spot.id ? hold.expiresAt : undefined,
  }));
  const pathWith = (more: object) => searchPath(language, destination, stay, { ...options, ...more });
  const map = {
    centre: result.place,
    searchPath: pathWith({}),
    memoryKey: pathWith({ cursor }),
    maxRadiusKm: searchLimits.maxRadiusKm,
    styleUrl: mapStyleUrl,
    spots: spots.map((spot) => ({
      id: spot.id,
      name: spot.name,
      latitude: spot.latitude,
      longitude: spot.longitude,
      summary: `${words(`spotTypes.${spot.type}`)} · ${formatDistance(spot.distance_m, language)}`,
      total: spot.price.total,
      photoUrl: spot.photo_url,
      href: spot.url,
    })),
  };
  const isWhole = !cursor && next_cursor === null;
  const isBarePoint = destination === writeCoordinates(result.place);

  return (
    <div className="stale-while-busy space-y-4 sm:space-y-5">
      <div className="space-y-1">
        <h1 className="text-2xl font-bold tracking-tight sm:text-3xl">
          {isBarePoint ? t("titleForPoint") : t("title", { destination })}
        </h1>
        <p className="text-muted">
          <span className="font-semibold text-ink">
            <StayText stay={stay} />
          </span>
          {" · "}
          {t("within", { radius: result.radius_km })}
          {spots.length > 0 &&
            ` · ${isWhole ? t("count", { count: spots.length }) : t(`order.${result.sort}`)}`}
        </p>
        {stayNote && <p className="text-sm text-muted">{stayNote}</p>}
      </div>
      {result.destination_note && <Notice>{result.destination_note}</Notice>}
      <PlaceLinks
        label={t("otherDestinations")}
        names={result.other_destinations}
        hrefOf={(name) => pathWith({ destination: name })}
      />
      <div className="relative">
        <div className="absolute top-0 right-0">
          <SortLinks sort={result.sort} pathWith={pathWith} />
        </div>
        <FilterForm destination={destination} stay={stay} options={options} radiusKm={result.radius_km} />
      </div>
      <ActiveFilters filters={result.filters} pathWith={pathWith} />
      {result.cheapest_of_nearest && (
        <Notice>{t("cheapestOfNearest", { count: result.cheapest_of_nearest })}</Notice>
      )}
      <ListAndMap map={map}>
        {spots.length === 0 && <NoResults alternatives={result.alternatives} asksPartners={asksPartners} />}
        {result.more_with_hours && (
          <details open={spots.length === 0} className="group rounded-2xl bg-accent-soft">
            <summary className="flex list-none items-center gap-3 rounded-2xl px-4 py-3 text-[0.9375rem]">
              <Clock className="size-5 shrink-0 text-accent" />
              <span className="flex-1">
                {t("moreWithHours")} <span className="link">{t("giveHours")}</span>
              </span>
              <ChevronDown className="size-5 shrink-0 group-open:rotate-180" />
            </summary>
            <div className="px-4 pb-4">
              <HoursForm
                path={pagePath(language, "/search")}
                stay={stay}
                hours={result.alternatives?.other_hours ?? suggestHours(stay.from, now)}
                keep={search}
              />
            </div>
          </details>
        )}
        {spots.length > 0 && <SpotList spots={spots} stay={stay} item={LinkedItem} />}
        {!isWhole && (
          <nav aria-label={t("pages")} className="flex flex-wrap justify-center gap-3 pt-4">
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
        {children}
      </ListAndMap>
    </div>
  );
}

type Way = { icon: LucideIcon; title: string; url: string; spot: FoundSpot };

/** Nothing is free: these are the searches that do find something, each with its nearest spot. */
function NoResults({ alternatives, asksPartners }: { alternatives?: Alternatives; asksPartners: boolean }) {
  const t = useTranslations();
  const language = useLocale();
  const {
    further,
    other_hours,
    other_days = [],
    combined = [],
    fewer_filters = [],
    without_filters,
  } = alternatives ?? {};
  const widen = (radius: number) => t("results.none.widen", { radius });
  const unfiltered = t("results.none.unfiltered");
  function nameOf(filter: Alternatives["fewer_filters"][number]["without"]) {
    if (filter === "type") return t("filters.type");
    const isField = filter === "max_total" || filter === "keywords";
    return t(isField ? `filters.fields.${filter}` : `spotFeatures.${filter}`);
  }
  // What keeps her filters comes first.
  const ways: Way[] = [];
  if (other_hours) ways.push({ ...other_hours, icon: Clock, title: formatStay(other_hours, language) });
  for (const both of combined) {
    const second = both.without_filters ? unfiltered : formatStay(both, language);
    ways.push({ ...both, icon: Radar, title: `${widen(both.radius_km)} · ${second}` });
  }
  if (further) ways.push({ ...further, icon: Radar, title: widen(further.radius_km) });
  for (const days of other_days)
    ways.push({ ...days, icon: CalendarDays, title: formatStay(days, language) });
  for (const fewer of fewer_filters)
    ways.push({ ...fewer, icon: FunnelX, title: t("filters.remove", { filter: nameOf(fewer.without) }) });
  if (without_filters && fewer_filters.length === 0)
    ways.push({ ...without_filters, icon: FunnelX, title: unfiltered });

  return (
    <div className="*:first:py-6">
      <EmptyState
        icon={SearchX}
        title={t(`results.none.${without_filters ? "filtered" : "title"}${asksPartners ? "OnOprit" : ""}`)}
        description={t(ways.length > 0 ? "results.none.wouldWork" : "results.none.description")}
      />
      <ul className="mx-auto grid max-w-lg grid-cols-1 gap-3">
        {ways.map(({ icon: Icon, title, url, spot }) => (
          <li key={url}>
            <Link
              href={pathOf(url)}
              prefetch={false}
              className="flex items-center gap-3 rounded-2xl border border-line bg-surface p-4 transition hover:border-line-strong hover:shadow-card"
            >
              <Icon className="size-6 shrink-0 text-accent" />
              <span className="min-w-0 flex-1">
                <span className="block font-bold">{title}</span>
                <span className="block text-sm text-muted">
                  {[
                    spot.name,
                    t("spot.distance", { distance: formatDistance(spot.distance_m, language) }),
                    formatMoney(spot.price.total, language),
                  ].join(" · ")}
                </span>
              </span>
              <ChevronRight className="size-5 shrink-0 text-muted" />
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}
