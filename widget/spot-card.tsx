import { CarFront, Footprints } from "lucide-react";
import { useState } from "react";
import { formatDistance } from "@/lib/core/geo";
import { formatMoney } from "@/lib/core/money";
import type { Card } from "@/lib/mcp/search/tool-result";
import { HostLink } from "./host-link";
import { useView } from "./view-context";

export function SpotCard({ spot, isTimed }: { spot: Card; isTimed: boolean }) {
  const { t, language } = useView();
  const [photoBroken, setPhotoBroken] = useState(false);
  const { total, average_per_day: average } = spot.price;
  return (
    <HostLink className="card" href={spot.url}>
      <div className="details">
        <h2>{spot.name}</h2>
        <p className="address">{spot.address}</p>
        <p className="spaces">
          {spot.available_spaces === 1 ? t("oneSpace") : t("spaces", { count: spot.available_spaces })}
          {!isTimed && average !== total && (
            <span>{t("perDay", { average: formatMoney(average, language) })}</span>
          )}
        </p>
        <div className="offer">
          <p className="price">
            <strong>{formatMoney(total, language)}</strong> {t("total")}
          </p>
          <span className="action">{t("view")}</span>
        </div>
      </div>
      <div className="photo">
        {photoBroken ? (
          <CarFront className="no-photo" role="img" aria-label={t("noPhoto")} />
        ) : (
          <img src={spot.photo_url} alt="" loading="lazy" onError={() => setPhotoBroken(true)} />
        )}
        <span className="distance">
          <Footprints />
          {formatDistance(spot.distance_m, language)}
        </span>
      </div>
    </HostLink>
  );
}
