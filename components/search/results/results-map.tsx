"use client";

import { LoaderCircle, Search } from "lucide-react";
import type { MapLibreEvent } from "maplibre-gl";
import { useLocale, useTranslations } from "next-intl";
import { useEffect, useEffectEvent, useRef, useState, useSyncExternalStore } from "react";
import { BaseMap, MapMarker, useMap } from "@/components/ui/base-map";
import { Button } from "@/components/ui/button";
import { useNavigate } from "@/components/ui/connection";
import { recall, remember } from "@/components/ui/tab-memory";
import type { Coordinates } from "@/lib/core/geo";
import { distanceM, formatDistance, isAroundBelgium, publicPoint } from "@/lib/core/geo";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import type { PinnedSpot } from "./price-pins";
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

type Bounds = [west: number, south: number, east: number, north: number];

const framing = { padding: { top: 70, right: 70, bottom: 90, left: 60 }, maxZoom: 15.5 };

interface MapAreaProps {
  /** What the results cover. */
  bounds: Bounds;
  /** The address of this search, to which a new centre and radius are added. */
  searchPath: string;
  memoryKey: string;
  maxRadiusKm: number;
}

interface LeftMap {
  camera: { center: [number, number]; zoom: number };
  movedTo?: Coordinates;
}

/** Frames new results or those she comes back to, and offers to search wherever the driver moves the map. */
function MapArea({ bounds, searchPath, memoryKey, maxRadiusKm }: MapAreaProps) {
  const t = useTranslations("resultsMap");
  const { map } = useMap();
  const [movedTo, setMovedTo] = useState<Coordinates>();
  const { navigate, isLoading } = useNavigate();
  /** The search that the driver framed herself, for which the map stays where she put it. */
  const ownDestination = useRef<string>(undefined);

  function keep(moved: Coordinates | undefined) {
    const camera = { center: map.getCenter().toArray(), zoom: map.getZoom() };
    remember(`map ${memoryKey}`, JSON.stringify({ camera, movedTo: moved } satisfies LeftMap));
    setMovedTo(moved);
  }

  const onMoved = useEffectEvent(({ originalEvent }: MapLibreEvent) => {
    const { lat, lng } = map.getCenter();
    keep(originalEvent ? publicPoint({ latitude: lat, longitude: lng }) : movedTo);
  });
  useEffect(() => {
    // Here the map is what the driver came for, so one finger or the wheel moves it.
    map.cooperativeGestures.disable();
    return map.on("moveend", (event) => onMoved(event)).unsubscribe;
  }, [map]);

  const frame = useEffectEvent((key: string) => {
    const left: LeftMap | null = JSON.parse(recall(`map ${key}`) ?? "null");
    const destination = new URL(searchPath, location.href).searchParams.get("destination");
    if (left) map.jumpTo(left.camera);
    else if (destination !== ownDestination.current) map.fitBounds(bounds, { ...framing, animate: false });
    keep(left?.movedTo);
  });
  useEffect(() => frame(memoryKey), [memoryKey]);

  function searchAround(centre: Coordinates) {
    const { lat, lng } = map.getBounds().getSouthWest();
    const toCornerKm = Math.ceil(distanceM(centre, { latitude: lat, longitude: lng }) / 100) / 10;
    const url = new URL(searchPath, location.href);
    ownDestination.current = writeCoordinates(centre);
    url.searchParams.set("destination", ownDestination.current);
    url.searchParams.set("radius_km", String(Math.min(toCornerKm, maxRadiusKm)));
    navigate(url.pathname + url.search, { scroll: false });
  }

  if (!movedTo || !isAroundBelgium(movedTo)) return null;
  return (
    <Button
      size="small"
      onClick={() => searchAround(movedTo)}
      className="absolute top-3 left-1/2 z-10 -translate-x-1/2 whitespace-nowrap rounded-full! shadow-float"
    >
      {isLoading ? <LoaderCircle className="motion-safe:animate-spin" /> : <Search />}
      {t("searchArea")}
    </Button>
  );
}

/** How far each pin is from the destination, which a map without streets would not show otherwise. */
function DistanceRings({ centre }: { centre: Coordinates }) {
  const language = useLocale();
  const { map } = useMap();
  const zoom = useSyncExternalStore(
    (onChange) => map.on("zoom", onChange).unsubscribe,
    () => map.getZoom(),
  );
  return (
    <MapMarker point={centre}>
      {/* The list gives each distance in words. */}
      <svg aria-hidden="true" className="pointer-events-none size-px overflow-visible font-sans text-xs">
        {ringsAt(zoom, centre.latitude).map(({ metres, radiusPx }) => (
          <g key={metres}>
            <circle r={radiusPx} strokeDasharray="4 4" className="fill-accent/4 stroke-accent/60" />
            {[-radiusPx, radiusPx].map((y) => (
              <text
                key={Math.sign(y)}
                y={y}
                textAnchor="middle"
                dominantBaseline="central"
                strokeLinejoin="round"
                className="fill-accent-strong stroke-canvas stroke-4 font-semibold [paint-order:stroke]"
              >
                {formatDistance(metres, language)}
              </text>
            ))}
          </g>
        ))}
      </svg>
    </MapMarker>
  );
}

const roundDistancesM = [50, 100, 250, 500, 1000, 2000, 5000, 10_000, 25_000, 50_000, 100_000];

/** A smaller ring crowds the destination, and a larger one is off the screen. */
const radiiPx = { least: 45, most: 900 };

/** At zoom 0 MapLibre draws the equator's 40,075 km in 512 pixels. */
const equatorMetresPerPx = 40_075_017 / 512;

/** The round distances that are worth a ring at this zoom. */
function ringsAt(zoom: number, latitude: number) {
  const metresPerPx = (equatorMetresPerPx * Math.cos((latitude * Math.PI) / 180)) / 2 ** zoom;
  return roundDistancesM
    .map((metres) => ({ metres, radiusPx: metres / metresPerPx }))
    .filter(({ radiusPx }) => radiusPx >= radiiPx.least && radiusPx <= radiiPx.most);
}
