import { CarFront, Check, CircleHelp, Footprints, Star } from "lucide-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { formatDays } from "@/lib/core/format-stay";
import { formatDistance, isWalkable, walkingMinutes } from "@/lib/core/geo";
import { numberFormat } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import { fitOf } from "@/lib/core/vehicle";
import type { Card, ToolResult } from "@/lib/mcp/search/tool-result";
import { fill, HostLink, useView } from "./view";

export interface SpotProps {
  spot: Card;
  result: ToolResult;
}

export function SpotCard({ spot, result }: SpotProps) {
  return (
    <HostLink className="card" href={spot.url}>
      <SpotDetails spot={spot} result={result} />
      <div className="photo">
        <Photo url={spot.photo_url} />
        <span className="badge distance">
          <Walk metres={spot.distance_m} />
        </span>
      </div>
    </HostLink>
  );
}

/** `children` come under the address. */
export function SpotDetails({ spot, result, children }: SpotProps & { children?: ReactNode }) {
  const { t, language } = useView();
  const { total, average_per_day: average } = spot.price;
  const lacking = result.nearly_free?.find((offer) => offer.spot.id === spot.id);
  const rating = result.spot_facts?.[spot.id]?.rating;
  return (
    <div className="details">
      <div className="title">
        <h2>{spot.name}</h2>
        {rating && <Rating {...rating} />}
      </div>
      <p className="address">{spot.address}</p>
      {children}
      {lacking && (
        <p className="lacking">
          {t("lacking", {
            days: lacking.days,
            asked: result.days,
            dates: formatDays(lacking.unavailable_days, language),
          })}
        </p>
      )}
      <Answers spot={spot} result={result} />
      <p className="spaces">
        {spot.available_spaces === 1 ? t("oneSpace") : t("spaces", { count: spot.available_spaces })}
        {(result.start_time === null || result.weekdays) && average !== total && (
          <span>{t("perDay", { average: formatMoney(average, language) })}</span>
        )}
      </p>
      <div className="offer">
        <p className="price">
          <strong>{formatMoney(total, language)}</strong> {t(result.monthly ? "eachMonth" : "total")}
        </p>
        <span className="action">{t("view")}</span>
      </div>
    </div>
  );
}

function Rating({ average, count }: { average: number; count: number }) {
  const { t, language } = useView();
  const score = numberFormat(language, { minimumFractionDigits: 1 }).format(average);
  return (
    <span
      className="rating"
      role="img"
      aria-label={t(count === 1 ? "oneRating" : "ratings", { score, count })}
    >
      <Star />
      {score} <span>({count})</span>
    </span>
  );
}

/** What she asked about. Every result has the features that were asked for, but may state no size limit. */
function Answers({ spot, result }: SpotProps) {
  const { words } = useView();
  const facts = result.spot_facts?.[spot.id];
  if (!facts) return null;
  const { features, type, ...vehicle } = result.filters;
  const fit = fitOf(vehicle, facts);
  const dimensions = fit?.dimensions.map((dimension) => words.vehicle.dimensions[dimension]).join(", ") ?? "";
  const confirmed = [
    ...(type.length > 0 ? [words.spotTypes[facts.type]] : []),
    ...features.map((feature) => words.spotFeatures[feature]),
  ];
  return (
    <p className="answers">
      {fit && (
        <span className={fit.verdict}>
          {fit.verdict === "fits" ? <Check /> : <CircleHelp />}
          {fill(words.vehicle.fit[fit.verdict], { dimensions })}
        </span>
      )}
      {confirmed.map((name) => (
        <span key={name}>
          <Check />
          {name}
        </span>
      ))}
    </p>
  );
}

export function Walk({ metres }: { metres: number }) {
  const { t, language } = useView();
  const [minutes, distance] = [walkingMinutes(metres), formatDistance(metres, language)];
  if (!isWalkable(metres)) return distance;
  return (
    <>
      <Footprints />
      {`${t("walk", { minutes })} · ${distance}`}
    </>
  );
}

export function Photo({ url }: { url: string }) {
  const { t } = useView();
  const [brokenUrl, setBrokenUrl] = useState<string>();
  if (url === brokenUrl) return <CarFront className="no-photo" role="img" aria-label={t("noPhoto")} />;
  return <img src={url} alt="" loading="lazy" onError={() => setBrokenUrl(url)} />;
}
