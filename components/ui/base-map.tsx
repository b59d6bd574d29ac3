"use client";

import { clsx } from "clsx";
import type { MapOptions, Marker, PositionAnchor } from "maplibre-gl";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { createContext, use, useEffect, useEffectEvent, useRef, useState } from "react";
import { createPortal } from "react-dom";
import type { Coordinates } from "@/lib/core/geo";
import { belgiumBounds } from "@/lib/core/geo";
import type { LoadedMap } from "./create-map";

const MapContext = createContext<LoadedMap | undefined>(undefined);

/** For the children of a `BaseMap`, which are rendered once there is a map. */
export function useMap(): LoadedMap {
  const loaded = use(MapContext);
  if (!loaded) throw new Error("useMap needs a BaseMap around it");
  return loaded;
}

const { west, south, east, north } = belgiumBounds;

interface BaseMapProps {
  label: string;
  /** `MAP_STYLE_URL`. Without it the map is drawn from Oprit's own data. */
  styleUrl?: string;
  /** Where the map opens: all of Belgium unless given. */
  view?: Pick<MapOptions, "center" | "zoom" | "bounds" | "fitBoundsOptions">;
  /** Gives it a height. */
  className: string;
  children?: ReactNode;
}

/** Loads MapLibre once the page is usable. It reads the `map` texts. */
export function BaseMap({ label, styleUrl, view, className, children }: BaseMapProps) {
  const t = useTranslations("map");
  const language = useLocale();
  const container = useRef<HTMLDivElement>(null);
  const [state, setState] = useState<LoadedMap | "loading" | "unavailable">("loading");

  const options = useEffectEvent(() => ({
    ...(view ?? { bounds: [west, south, east, north] satisfies MapOptions["bounds"] }),
    // One finger scrolls the page, so that a map never traps it.
    cooperativeGestures: true,
    locale: {
      "Map.Title": label,
      "NavigationControl.ZoomIn": t("zoomIn"),
      "NavigationControl.ZoomOut": t("zoomOut"),
      "AttributionControl.ToggleAttribution": t("sources"),
      "CooperativeGesturesHandler.WindowsHelpText": t("scrollWith", { key: "Ctrl" }),
      "CooperativeGesturesHandler.MacHelpText": t("scrollWith", { key: "⌘" }),
      "CooperativeGesturesHandler.MobileHelpText": t("twoFingers"),
    },
  }));

  useEffect(() => {
    let loaded: LoadedMap | undefined;
    let isWanted = true;
    import("./create-map")
      .then(({ createMap }) => {
        if (!isWanted || !container.current) return;
        loaded = createMap({ container: container.current, ...options() }, language, styleUrl);
        setState(loaded);
      })
      .catch(() => setState("unavailable"));
    return () => {
      isWanted = false;
      setState("loading");
      loaded?.map.remove();
    };
  }, [language, styleUrl]);

  return (
    <div
      className={clsx("relative isolate overflow-hidden rounded-2xl border border-line bg-sunken", className)}
    >
      <div ref={container} className="size-full text-black" />
      {typeof state === "string" ? (
        <p className="absolute inset-0 grid place-items-center p-6 text-center text-sm text-muted">
          {t(state)}
        </p>
      ) : (
        <MapContext value={state}>{children}</MapContext>
      )}
    </div>
  );
}

interface MapMarkerProps {
  point: Coordinates;
  anchor?: PositionAnchor;
  /** Makes it draggable. */
  onDrop?: (point: Coordinates) => void;
  children: ReactNode;
}

/** Any content, held to a point of the `BaseMap` around it. */
export function MapMarker({ point: { latitude, longitude }, anchor, onDrop, children }: MapMarkerProps) {
  const { map, Marker } = useMap();
  const [element] = useState(() => document.createElement("div"));
  const marker = useRef<Marker>(undefined);
  const draggable = Boolean(onDrop);

  const place = useEffectEvent((created: Marker) => created.setLngLat([longitude, latitude]).addTo(map));
  const drop = useEffectEvent((dragged: Marker) => {
    const { lat, lng } = dragged.getLngLat();
    onDrop?.({ latitude: lat, longitude: lng });
  });

  useEffect(() => {
    const created = place(new Marker({ element, anchor, draggable }));
    created.on("dragend", () => drop(created));
    marker.current = created;
    return () => void created.remove();
  }, [Marker, element, anchor, draggable]);

  useEffect(() => void marker.current?.setLngLat([longitude, latitude]), [latitude, longitude]);

  return createPortal(children, element);
}
