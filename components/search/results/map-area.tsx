"use client";

import { LoaderCircle, Search } from "lucide-react";
import type { MapLibreEvent } from "maplibre-gl";
import { useTranslations } from "next-intl";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useMap } from "@/components/map/base-map";
import { Button } from "@/components/ui/button";
import { recall, remember } from "@/components/ui/tab-memory";
import { useNavigate } from "@/components/ui/use-navigate";
import { type Coordinates, distanceM, isAroundBelgium, publicPoint } from "@/lib/core/geo";
import { writeCoordinates } from "@/lib/places/text/coordinates";

export type Bounds = [west: number, south: number, east: number, north: number];

export const framing = { padding: { top: 70, right: 70, bottom: 90, left: 60 }, maxZoom: 15.5 };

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
export function MapArea({ bounds, searchPath, memoryKey, maxRadiusKm }: MapAreaProps) {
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
