"use client";

import { clsx } from "clsx";
import { useLocale, useTranslations } from "next-intl";
import { use, useRef, useState, useSyncExternalStore } from "react";
import { useMap } from "@/components/map/base-map";
import { MapMarker } from "@/components/map/map-marker";
import { formatMoney } from "@/lib/core/money";
import { ActiveSpotsContext, noActiveSpots } from "./active-spot";
import { groupPins } from "./group-pins";
import { type PinnedSpot, PinPreview } from "./pin-preview";

/** The bottom of the map, which the tallest preview covers. */
const previewRoomPx = 375;

/** A pin shows the total. One that stands for several spots shows the lowest, and opens them all. */
export function PricePins({ spots }: { spots: PinnedSpot[] }) {
  const t = useTranslations("resultsMap");
  const language = useLocale();
  const { map } = useMap();
  const { active, setActive } = use(ActiveSpotsContext);
  const [openId, setOpenId] = useState<string>();
  const opener = useRef<HTMLButtonElement>(null);
  // What overlaps depends on the zoom.
  useSyncExternalStore(
    (onChange) => map.on("zoom", onChange).unsubscribe,
    () => map.getZoom().toFixed(1),
  );

  const cheapestFirst = spots.toSorted((a, b) => Number(a.total) - Number(b.total));
  const groups = groupPins(cheapestFirst, (spot) => map.project([spot.longitude, spot.latitude]));
  const open = groups.find((group) => group.some(({ id }) => id === openId));

  function show({ id, latitude, longitude }: PinnedSpot) {
    setOpenId(id);
    document.getElementById(id)?.scrollIntoView({ block: "nearest" });
    const covered = map.project([longitude, latitude]).y - (map.getContainer().clientHeight - previewRoomPx);
    if (covered > 0) map.panBy([0, covered]);
  }

  function close() {
    opener.current?.focus();
    setOpenId(undefined);
  }

  return (
    <>
      {groups.map((group) => {
        const [first] = group;
        const ids = group.map(({ id }) => id);
        const price = formatMoney(first.total, language);
        const isActive = ids.some((id) => active.ids.includes(id));
        const enter = () => setActive({ ids, fromMap: true });
        const leave = () => setActive(noActiveSpots);
        return (
          <MapMarker key={first.id} point={first}>
            <button
              ref={group === open ? opener : undefined}
              type="button"
              aria-label={t("pin", { count: group.length, name: first.name, price })}
              aria-expanded={group === open}
              data-active={isActive || undefined}
              onPointerEnter={enter}
              onPointerLeave={leave}
              onFocus={enter}
              onBlur={leave}
              onClick={() => (group === open ? close() : show(first))}
              className={clsx(
                "flex h-8.5 items-center gap-1 rounded-full border px-2.5 font-sans text-sm font-bold shadow-card",
                isActive || group === open
                  ? "border-ink bg-ink text-canvas"
                  : "border-line-strong bg-surface text-ink",
              )}
            >
              {price}
              {group.length > 1 && (
                <span className="-mr-1 rounded-full bg-accent-soft px-1.5 text-xs/5 text-accent-strong">
                  +{group.length - 1}
                </span>
              )}
            </button>
          </MapMarker>
        );
      })}
      {open && <PinPreview key={openId} spots={open} onClose={close} />}
    </>
  );
}
