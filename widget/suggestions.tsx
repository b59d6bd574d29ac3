import { Clock, MapPin, MapPinOff } from "lucide-react";
import { timeZone } from "@/lib/core/brussels-time";
import { formatStay } from "@/lib/core/format-stay";
import { formatDistance } from "@/lib/core/geo";
import { formatMoney } from "@/lib/core/money";
import { type SpotFeature, spotFeatures } from "@/lib/core/spot";
import { dayParts } from "@/lib/core/stay";
import type { Card, ToolResult } from "@/lib/mcp/search/tool-result";
import { Chip } from "./chips";
import { filtersAt, type Question, stayQuestion } from "./question";
import { useView } from "./view";

export function HoursInvitation({ result }: { result: ToolResult }) {
  const { t } = useView();
  // Swedish writes "2027-04-22 10:05:00", which sorts, and spares the bundle a time zone library.
  const now = new Date().toLocaleString("sv", { timeZone });
  const ahead = dayParts.filter((part) => `${result.from} ${part.start_time}` > now);
  return (
    <div className="suggestion">
      <p className="stay">
        <Clock />
        {t("moreWithHours")}
      </p>
      {(result.days === 1 || result.weekdays) && (
        <div className="chips">
          {ahead.map(({ name, ...hours }) => (
            <Chip key={name} result={result} change={hours}>
              {t(name)} <span>{`${hours.start_time}–${hours.end_time}`}</span>
            </Chip>
          ))}
        </div>
      )}
    </div>
  );
}

export function OtherDestinations({ result }: { result: ToolResult }) {
  const { t } = useView();
  return (
    <div className="suggestion">
      <p className="stay">
        <MapPin />
        {t("otherDestinations")}
      </p>
      <div className="chips">
        {result.other_destinations.map((destination) => (
          <Chip key={destination} result={result} change={{ destination }}>
            {destination}
          </Chip>
        ))}
      </div>
    </div>
  );
}

const isFeature = (filter: string): filter is SpotFeature => spotFeatures.some((one) => one === filter);

/** Offers only searches that the server has tried, each with the nearest spot that it finds. */
export function NoSpots({ result }: { result: ToolResult }) {
  const { t, words, language } = useView();
  const {
    further,
    other_hours,
    other_days = [],
    combined = [],
    fewer_filters = [],
    without_filters,
  } = result.alternatives ?? {};
  const radius = (km: number) => ({ radius: formatDistance(km * 1000, language) });
  const without = (filter: SpotFeature | keyof typeof words.widget.withoutFilter) =>
    isFeature(filter)
      ? t("without", { name: words.spotFeatures[filter] })
      : words.widget.withoutFilter[filter];
  const offer = ({ url, spot }: { url: string; spot: Card }, label: string, change?: Question) => (
    <Chip key={url} result={result} change={{ ...filtersAt(url, result.filters), ...change }}>
      {label}{" "}
      <span>{`${formatMoney(spot.price.total, language)} · ${formatDistance(spot.distance_m, language)}`}</span>
    </Chip>
  );
  const offers = [
    ...fewer_filters.map((fewer) => offer(fewer, without(fewer.without))),
    without_filters &&
      !fewer_filters.some(({ url }) => url === without_filters.url) &&
      offer(without_filters, t("withoutFilters")),
    ...combined.map((both) => {
      const second = both.without_filters ? t("withoutFilters") : formatStay(both, language);
      const change = { radius_km: both.radius_km, ...stayQuestion(both) };
      return offer(both, `${t("widen", radius(both.radius_km))} · ${second}`, change);
    }),
    further && offer(further, t("widen", radius(further.radius_km)), { radius_km: further.radius_km }),
    ...[other_hours, ...other_days].map(
      (other) => other && offer(other, formatStay(other, language), stayQuestion(other)),
    ),
  ].filter(Boolean);
  const isFiltered = Object.values(result.filters ?? {})
    .flat()
    .some(Boolean);
  return (
    <div className="notice">
      <MapPinOff />
      <h2>{t(isFiltered ? "noneFiltered" : "noneTitle", radius(result.radius_km))}</h2>
      <p>{t(offers.length > 0 ? "wouldWork" : "noneAdvice")}</p>
      <div className="chips">{offers}</div>
    </div>
  );
}
