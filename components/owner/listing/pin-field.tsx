"use client";

import { LoaderCircle, LocateFixed, MapPin } from "lucide-react";
import type { MapMouseEvent } from "maplibre-gl";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { BaseMap, useMap } from "@/components/map/base-map";
import { MapMarker } from "@/components/map/map-marker";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { isAppError } from "@/lib/core/app-error";
import { type Coordinates, isAroundBelgium } from "@/lib/core/geo";
import { readTypedPoint } from "@/lib/owners/listing/typed-point";

interface PinFieldProps {
  /** The coordinates as text. The map and "use my position" write into it. */
  value: string;
  onChange: (value: string) => void;
  styleUrl?: string;
  /** Stands under the map. */
  children: ReactNode;
}

export function PinField({ value, onChange, styleUrl, children }: PinFieldProps) {
  const t = useTranslations("listing.address");
  const [position, setPosition] = useState<"asked" | "unknown" | "abroad">();
  const typed = readTypedPoint(value);
  const place = ({ latitude, longitude }: Coordinates) =>
    onChange(`${latitude.toFixed(6)}, ${longitude.toFixed(6)}`);

  function askPosition() {
    setPosition("asked");
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => {
        setPosition(isAroundBelgium(coords) ? undefined : "abroad");
        if (isAroundBelgium(coords)) place(coords);
      },
      () => setPosition("unknown"),
      { enableHighAccuracy: true, timeout: 15_000 },
    );
  }

  return (
    <div className="grid grid-cols-1 gap-3">
      <div>
        <h2 className="font-bold">{t("pin")}</h2>
        <p className="text-sm text-muted">{t("pinHint")}</p>
      </div>
      <BaseMap label={t("map")} styleUrl={styleUrl} className="h-64 sm:h-80">
        {/* Without streets there is nothing to see up close. */}
        <Pin point={isAppError(typed) ? undefined : typed} zoom={styleUrl ? 16 : 12} onPlace={place} />
      </BaseMap>
      {children}
      <Button variant="secondary" onClick={askPosition}>
        {position === "asked" ? <LoaderCircle className="motion-safe:animate-spin" /> : <LocateFixed />}
        {t("usePosition")}
      </Button>
      {position && position !== "asked" && <Notice tone="warning">{t(`position.${position}`)}</Notice>}
      <TextField
        name="point"
        label={t("point")}
        hint={t("pointHint")}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        autoComplete="off"
      />
    </div>
  );
}

function Pin({
  point,
  zoom,
  onPlace,
}: {
  point?: Coordinates;
  zoom: number;
  onPlace: (point: Coordinates) => void;
}) {
  const { map } = useMap();
  const { latitude, longitude } = point ?? {};
  /** A pin that she put down on the map is already in view, so the map stays still. */
  const isByHand = useRef(false);
  function placeByHand(placed: Coordinates) {
    isByHand.current = true;
    onPlace(placed);
  }
  const tap = useEffectEvent(({ lngLat, originalEvent }: MapMouseEvent) => {
    // A tap on the pin itself would make it hop up to the finger.
    if (originalEvent.target === map.getCanvas())
      placeByHand({ latitude: lngLat.lat, longitude: lngLat.lng });
  });

  useEffect(() => map.on("click", (event) => tap(event)).unsubscribe, [map]);

  useEffect(() => {
    if (latitude && longitude && !isByHand.current)
      map.jumpTo({ center: [longitude, latitude], zoom: Math.max(zoom, map.getZoom()) });
    isByHand.current = false;
  }, [map, latitude, longitude, zoom]);

  return (
    point && (
      <MapMarker point={point} anchor="bottom" onDrop={placeByHand}>
        <MapPin
          data-pin
          className="size-12 cursor-grab fill-accent text-canvas drop-shadow-md"
          strokeWidth={1.25}
        />
      </MapMarker>
    )
  );
}
