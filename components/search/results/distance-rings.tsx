"use client";

import { useLocale } from "next-intl";
import { useSyncExternalStore } from "react";
import { useMap } from "@/components/map/base-map";
import { MapMarker } from "@/components/map/map-marker";
import { type Coordinates, formatDistance } from "@/lib/core/geo";
import { ringsAt } from "./rings-at";

/** How far each pin is from the destination, which a map without streets would not show otherwise. */
export function DistanceRings({ centre }: { centre: Coordinates }) {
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
