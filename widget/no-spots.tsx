import { MapPinOff } from "lucide-react";
import { formatStay } from "@/lib/core/format-stay";
import { formatDistance } from "@/lib/core/geo";
import { formatMoney } from "@/lib/core/money";
import type { Card, ToolResult } from "@/lib/mcp/search/tool-result";
import { SearchAgain } from "./suggestions";
import { useView } from "./view-context";

/** Offers only searches that the server has tried, each with the nearest spot that it finds. */
export function NoSpots({ result }: { result: ToolResult }) {
  const { t, language } = useView();
  const { further, other_days = [] } = result.alternatives ?? {};
  const radius = (km: number) => ({ radius: formatDistance(km * 1000, language) });
  const nearest = (spot: Card) => (
    <span>{`${formatMoney(spot.price.total, language)} · ${formatDistance(spot.distance_m, language)}`}</span>
  );
  return (
    <div className="notice">
      <MapPinOff />
      <h2>{t("noneTitle", radius(result.radius_km))}</h2>
      <p>{t(further || other_days.length > 0 ? "wouldWork" : "noneAdvice")}</p>
      <div className="chips">
        {further && (
          <SearchAgain result={result} changes={{ radius_km: further.radius_km }}>
            {t("widen", radius(further.radius_km))} {nearest(further.spot)}
          </SearchAgain>
        )}
        {other_days.map((other) => (
          <SearchAgain key={other.from} result={result} changes={{ from: other.from, to: other.to }}>
            {formatStay(other, language)} {nearest(other.spot)}
          </SearchAgain>
        ))}
      </div>
    </div>
  );
}
