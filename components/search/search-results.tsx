import { ArrowRight, ChevronDown, Clock } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { SpotList } from "@/components/spot/spot-list";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { StayText } from "@/components/ui/stay-text";
import { pagePath, searchPath } from "@/lib/core/links";
import { stayOf } from "@/lib/core/stay";
import type { SearchResult } from "@/lib/search/search-result";
import { HoursForm } from "./hours-form";
import { NoResults } from "./no-results";
import { PlaceLinks } from "./place-links";
import { suggestHours } from "./suggest-hours";

interface SearchResultsProps {
  result: SearchResult;
  /** The parameters besides place and stay, which every link keeps. */
  options: Record<string, string | undefined>;
  now: Date;
  /** No dates were given. */
  assumesToday: boolean;
  isFirstPage: boolean;
}

export function SearchResults({ result, options, now, assumesToday, isFirstPage }: SearchResultsProps) {
  const t = useTranslations("results");
  const language = useLocale();
  const { destination, spots, next_cursor } = result;
  const stay = stayOf(result);
  const pathWith = (more: object) => searchPath(language, destination, stay, { ...options, ...more });

  return (
    <div className="stale-while-busy space-y-6">
      <div className="space-y-1">
        <h1 className="text-2xl font-bold tracking-tight sm:text-3xl">{t("title", { destination })}</h1>
        <p className="text-muted">
          <span className="font-semibold text-ink">
            <StayText stay={stay} />
          </span>
          {" · "}
          {t("within", { radius: result.radius_km })}
          {spots.length > 0 &&
            ` · ${t("count", { count: spots.length, more: String(next_cursor !== null || !isFirstPage) })}`}
        </p>
        {assumesToday && <p className="text-sm text-muted">{t("assumesToday")}</p>}
      </div>
      {result.destination_note && <Notice>{result.destination_note}</Notice>}
      <PlaceLinks
        label={t("otherDestinations")}
        names={result.other_destinations}
        hrefOf={(name) => pathWith({ destination: name })}
      />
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
              hours={suggestHours(stay.from, now)}
              keep={{ destination, ...options }}
            />
          </div>
        </details>
      )}
      {spots.length > 0 ? (
        <SpotList spots={spots} stay={stay} />
      ) : (
        <NoResults radiusKm={result.radius_km} pathWith={pathWith} />
      )}
      {(next_cursor || !isFirstPage) && (
        <nav aria-label={t("pages")} className="flex flex-wrap justify-center gap-3 pt-4">
          {!isFirstPage && (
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
    </div>
  );
}
