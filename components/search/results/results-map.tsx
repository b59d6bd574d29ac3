"use client";

import { useTranslations } from "next-intl";
import { BaseMap } from "@/components/map/base-map";
import { MapMarker } from "@/components/map/map-marker";
import type { Coordinates } from "@/lib/core/geo";
import { DistanceRings } from "./distance-rings";
import { type Bounds, framing, MapArea } from "./map-area";
import type { PinnedSpot } from "./pin-preview";
import { PricePins } from "./price-pins";

export interface ResultsMapProps {
  centre: Coordinates;
  spots: PinnedSpot[];
  searchPath: string;
  /** Names this page of results, so that she finds it as she left it. */
  memoryKey: string;
  maxRadiusKm: number;
  styleUrl?: string;
}

/** About 2 km each way, for a search that found nothing. */
const emptyMarginDegrees = 0.025;

function boundsOf(points: Coordinates[]): Bounds {
  const margin = points.length > 1 ? 0 : emptyMarginDegrees;
  const [east, north] = [points.map((point) => point.longitude), points.map((point) => point.latitude)];
  return [
    Math.min(...east) - margin,
    Math.min(...north) - margin,
    Math.max(...east) + margin,
    Math.max(...north) + margin,
  ];
}

export default function ResultsMap({ centre, spots, styleUrl, ...search }: ResultsMapProps) {
  const t = useTranslations("resultsMap");
  const bounds = boundsOf([centre, ...spots]);
  return (
    <BaseMap
      label={t("label")}
      styleUrl={styleUrl}
      view={{ bounds, fitBoundsOptions: framing }}
      className="h-full"
    >
      <MapArea bounds={bounds} {...search} />
      <DistanceRings centre={centre} />
      <MapMarker point={centre}>
        <span
          role="img"
          aria-label={t("destination")}
          className="block size-5 rounded-full border-3 border-surface bg-accent ring-8 ring-accent/25"
        />
      </MapMarker>
      <PricePins spots={spots} />
    </BaseMap>
  );
}
