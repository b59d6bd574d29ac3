import { MapPinOff } from "lucide-react";
import { formatStay } from "@/lib/core/format-stay";
import { formatDistance } from "@/lib/core/geo";
import { formatMoney } from "@/lib/core/money";
import { stayQuery } from "@/lib/core/stay";
import type { Card, ToolResult } from "@/lib/mcp/search/tool-result";
import { SearchAgain } from "./suggestions";
import { useView } from "./view-context";

/** Offers only searches that the server has tried, each with the nearest spot that it finds. */
export function NoSpots({ result }: { result: ToolResult }) {
  const { t, language } = useView();
  const { further, other_hours, other_days = [], combined = [] } = result.alternatives ?? {};
  const otherStays = other_hours ? [other_hours, ...other_days] : other_days;
  const radius = (km: number) => ({ radius: formatDistance(km * 1000, language) });
  const nearest = (spot: Card) => (
    <span>{`${formatMoney(spot.price.total, language)} · ${formatDistance(spot.distance_m, language)}`}</span>
  );
  return (
    <div className="notice">
      <MapPinOff />
      <h2>{t("noneTitle", radius(result.radius_km))}</h2>
      <p>{t(further || otherStays.length + combined.length > 0 ? "wouldWork" : "noneAdvice")}</p>
      <div className="chips">
        {combined.map((both) => (
          <SearchAgain
            key={both.url}
            result={result}
            changes={{ radius_km: both.radius_km, ...stayQuery(both) }}
          >
            {t("widen", radius(both.radius_km))} · {formatStay(both, language)} {nearest(both.spot)}
          </SearchAgain>
        ))}
        {further && (
          <SearchAgain result={result} changes={{ radius_km: further.radius_km }}>
            {t("widen", radius(further.radius_km))} {nearest(further.spot)}
          </SearchAgain>
        )}
        {otherStays.map((other) => (
          <SearchAgain key={other.url} result={result} changes={stayQuery(other)}>
            {formatStay(other, language)} {nearest(other.spot)}
          </SearchAgain>
        ))}
      </div>
    </div>
  );
}
