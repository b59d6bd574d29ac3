"use client";

import type { Marker, PositionAnchor } from "maplibre-gl";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { createPortal } from "react-dom";
import type { Coordinates } from "@/lib/core/geo";
import { useMap } from "./base-map";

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
