import { CalendarDays, ChevronRight, Clock, FunnelX, type LucideIcon, Radar, SearchX } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { FitBadge } from "@/components/spot/vehicle-fit";
import { EmptyState } from "@/components/ui/empty-state";
import { formatStay } from "@/lib/core/format-stay";
import { formatDistance } from "@/lib/core/geo";
import { pathOf } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { repeatOf } from "@/lib/core/repeat";
import type { Stay } from "@/lib/core/stay";
import type { Vehicle } from "@/lib/core/vehicle";
import type { Alternatives, FoundSpot } from "@/lib/search/search-result";

type Way = { icon: LucideIcon; title: string; url: string; spot: FoundSpot };

/** Nothing is free: these are the searches that do find something, each with its nearest spot. */
export function NoResults({
  stay,
  alternatives,
  vehicle,
  asksPartners,
  children,
}: {
  stay: Stay;
  alternatives?: Alternatives;
  /** A search without filters may find a spot that is too small for it. */
  vehicle?: Vehicle;
  asksPartners: boolean;
  /** A way on that has not been tried, and so comes last. */
  children?: ReactNode;
}) {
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
        title={t(`results.none.${without_filters ? "filtered" : "title"}${asksPartners ? "OnOprit" : ""}`, {
          repeat: repeatOf(stay),
        })}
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
                    `${formatMoney(spot.price.total, language)}${stay.monthly ? ` ${t("spot.perMonth")}` : ""}`,
                  ].join(" · ")}
                </span>
                <FitBadge vehicle={vehicle} spot={spot} />
              </span>
              <ChevronRight className="size-5 shrink-0 text-muted" />
            </Link>
          </li>
        ))}
      </ul>
      {children && <div className="mt-4 flex justify-center">{children}</div>}
    </div>
  );
}
