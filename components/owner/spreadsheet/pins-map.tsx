"use client";

import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import { BaseMap, MapMarker } from "@/components/ui/base-map";
import type { PlacedPin } from "@/lib/owners/spreadsheet/place-rows";

/** Each pin bears its row's number, and how many more rows share it. */
export function PinsMap({ pins, styleUrl }: { pins: PlacedPin[]; styleUrl?: string }) {
  const t = useTranslations("spreadsheet.pins");
  const corner = (outermost: typeof Math.min): [number, number] => [
    outermost(...pins.map(({ longitude }) => longitude)),
    outermost(...pins.map(({ latitude }) => latitude)),
  ];
  const sharing = (pin: PlacedPin) =>
    pins.filter(({ latitude, longitude }) => latitude === pin.latitude && longitude === pin.longitude);
  const distinct = pins.filter((pin) => sharing(pin)[0] === pin);
  return (
    <BaseMap
      label={t("map")}
      styleUrl={styleUrl}
      view={{
        bounds: [corner(Math.min), corner(Math.max)],
        // Without streets there is nothing to see up close.
        fitBoundsOptions: { padding: 56, maxZoom: styleUrl ? 17 : 14 },
      }}
      className="h-64 noscript:hidden sm:h-80"
    >
      {/* The doubtful ones come first in the list, and must lie on top. */}
      {distinct.toReversed().map((pin) => (
        <MapMarker key={pin.row} point={pin}>
          <span
            className={clsx(
              "grid h-7 min-w-7 place-items-center rounded-full border-2 px-1.5 font-sans text-xs font-bold shadow-md",
              pin.precision === "house"
                ? "border-canvas bg-accent text-on-accent"
                : "border-dashed border-warning bg-warning-soft text-warning",
            )}
          >
            {pin.row}
            {sharing(pin).length > 1 && ` +${sharing(pin).length - 1}`}
          </span>
        </MapMarker>
      ))}
    </BaseMap>
  );
}
