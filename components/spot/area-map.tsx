"use client";

import { useEffect, useRef, useState } from "react";
import { BaseMap, MapMarker } from "@/components/ui/base-map";
import type { Coordinates } from "@/lib/core/geo";

/** The public point as a soft circle. The map is loaded when the reader scrolls to it. */
export function AreaMap({
  point,
  label,
  styleUrl,
}: {
  point: Coordinates;
  label: string;
  styleUrl?: string;
}) {
  const frame = useRef<HTMLDivElement>(null);
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) setSeen(true);
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  return (
    <div ref={frame} className="h-72 rounded-2xl bg-sunken noscript:hidden">
      {isSeen && (
        <BaseMap
          label={label}
          styleUrl={styleUrl}
          // Without streets, only a wider view has anything to steer by.
          view={{ center: [point.longitude, point.latitude], zoom: styleUrl ? 14.5 : 12.5 }}
          className="h-full"
        >
          <MapMarker point={point}>
            <span className="block size-16 rounded-full border-2 border-accent bg-accent/25" />
          </MapMarker>
        </BaseMap>
      )}
    </div>
  );
}
