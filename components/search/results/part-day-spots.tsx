import { useLocale, useTranslations } from "next-intl";
import { SpotList } from "@/components/spot/spot-list";
import { formatStay } from "@/lib/core/format-stay";
import { type CarriedSearch, pagePath, spotPath } from "@/lib/core/links";
import { isRecurring, type Stay, stayOf } from "@/lib/core/stay";
import type { Vehicle } from "@/lib/core/vehicle";
import type { PartDaySpot } from "@/lib/search/open-in-part";
import type { SearchResult } from "@/lib/search/search-result";
import { HoursForm } from "../hours-form";
import { suggestHours, workingHours } from "../time-fields";

export const partDayId = "part-of-the-day";

interface PartDaySpotsProps {
  spots: PartDaySpot[];
  result: SearchResult;
  search: CarriedSearch;
  vehicle?: Vehicle;
  now: Date;
}

/** Apart from the list, because their totals are for less than she asked, and would pass for the cheapest. */
export function PartDaySpots({ spots, result, search, vehicle, now }: PartDaySpotsProps) {
  const t = useTranslations("results.partDay");
  const language = useLocale();
  const stay = stayOf(result);
  const usualHours = isRecurring(stay) ? workingHours : suggestHours(stay.from, now);
  const wordsFor = (hours: Stay) =>
    hours.weekdays || hours.from === hours.to
      ? `${hours.start_time}–${hours.end_time}`
      : formatStay(hours, language);
  const cards = spots.map((spot) => ({
    ...spot,
    url: spotPath(language, spot, spot.hours, search),
    partDay: {
      hours: wordsFor(spot.hours),
      others: spot.otherHours.map((other) => ({
        hours: wordsFor(other),
        href: spotPath(language, spot, other, search),
      })),
    },
  }));

  return (
    <section id={partDayId} aria-label={t("title")} className="space-y-3">
      <div>
        <h2 className="text-lg font-bold tracking-tight">{t("title")}</h2>
        {cards.length > 0 && <p className="text-sm text-muted">{t("lead")}</p>}
      </div>
      {cards.length > 0 && (
        <SpotList spots={cards} stay={stay} vehicle={vehicle} wanted={result.filters.features} heading="h3" />
      )}
      <div className="space-y-3 rounded-2xl bg-sunken p-4">
        <p className="text-sm">{t("giveHours")}</p>
        <HoursForm
          path={pagePath(language, "/search")}
          stay={stay}
          hours={spots[0]?.hours ?? result.alternatives?.other_hours ?? usualHours}
          keep={search}
        />
      </div>
    </section>
  );
}
