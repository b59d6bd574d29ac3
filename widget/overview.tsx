import { ChevronLeft, ChevronRight, Clock, Ruler } from "lucide-react";
import { useState } from "react";
import { dimensions, sizeName } from "@/lib/core/vehicle";
import type { ResultMap, ToolResult } from "@/lib/mcp/search/tool-result";
import { useSizes } from "./chips";
import { Plot } from "./plot";
import { directionOf } from "./plot-layout";
import { Photo, SpotDetails, type SpotProps, Walk } from "./spot-card";
import { HostLink, useView } from "./view";

const rowId = (spotId: string) => `spot-${spotId}`;

/** The full screen: every result in a numbered list, beside their positions if the host passed those on. */
export function Overview({ result }: { result: ToolResult }) {
  const { map } = useView();
  const [activeId, setActiveId] = useState<string>();

  function showInList(spotId: string) {
    const row = document.getElementById(rowId(spotId));
    row?.querySelector("a")?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "nearest" });
  }

  return (
    <div className="overview">
      {map && (
        <Plot result={result} map={map} activeId={activeId} onPoint={setActiveId} onChoose={showInList} />
      )}
      <ol>
        {result.spots.map((spot, index) => (
          <li
            key={spot.id}
            id={rowId(spot.id)}
            className="card"
            data-active={spot.id === activeId}
            onPointerEnter={() => setActiveId(spot.id)}
            onFocus={() => setActiveId(spot.id)}
          >
            <HostLink href={spot.url}>
              <span className="badge number">{index + 1}</span>
              <SpotDetails spot={spot} result={result}>
                <Particulars spot={spot} result={result} />
              </SpotDetails>
            </HostLink>
            <Gallery photos={map?.spots[spot.id]?.photos ?? [{ url: spot.photo_url, illustration: false }]} />
          </li>
        ))}
      </ol>
    </div>
  );
}

/** What the plot shows, in words, and the facts that a card has no room for. */
function Particulars({ spot, result }: SpotProps) {
  const { t, words, map } = useView();
  const describeSizes = useSizes();
  const point = map?.spots[spot.id];
  const facts = result.spot_facts?.[spot.id];
  const unasked = facts?.features.filter((feature) => !result.filters.features.includes(feature)) ?? [];
  const sizes = describeSizes(
    Object.fromEntries(dimensions.map((dimension) => [sizeName(dimension), facts?.[`max_${dimension}_cm`]])),
  );
  return (
    <div className="particulars">
      <p>
        <Walk metres={spot.distance_m} />
        {point && spot.distance_m > 0 && ` ${words.widget.directions[directionOf(point, map.destination)]}`}
      </p>
      {sizes && (
        <p>
          <Ruler />
          {t("limits", { sizes })}
        </p>
      )}
      {facts?.opening_hours && (
        <p>
          <Clock />
          {t("notAlwaysOpen")}
        </p>
      )}
      {facts && (
        <p>{[words.spotTypes[facts.type], ...unasked.map((one) => words.spotFeatures[one])].join(" · ")}</p>
      )}
    </div>
  );
}

function Gallery({ photos }: Pick<ResultMap["spots"][string], "photos">) {
  const { t } = useView();
  const [turns, setTurns] = useState(0);
  const index = turns % photos.length;
  const photo = photos[index];
  const turn = (steps: number) => setTurns(index + photos.length + steps);
  return (
    <div className="photo">
      {photo && <Photo url={photo.url} />}
      {photo?.illustration && <span className="badge distance">{t("illustration")}</span>}
      {photos.length > 1 && (
        <>
          <button
            type="button"
            className="arrow previous"
            aria-label={t("previousPhoto")}
            onClick={() => turn(-1)}
          >
            <ChevronLeft />
          </button>
          <button type="button" className="arrow next" aria-label={t("nextPhoto")} onClick={() => turn(1)}>
            <ChevronRight />
          </button>
          <span className="badge count" aria-live="polite">{`${index + 1}/${photos.length}`}</span>
        </>
      )}
    </div>
  );
}
