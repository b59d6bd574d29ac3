"use client";

import { clsx } from "clsx";
import { X } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { use, useEffect, useRef, useState, useSyncExternalStore } from "react";
import { MapMarker, useMap } from "@/components/ui/base-map";
import { Button } from "@/components/ui/button";
import type { Coordinates } from "@/lib/core/geo";
import { formatMoney } from "@/lib/core/money";
import { ActiveSpotsContext, noActiveSpots } from "./active-spot";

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
              aria-label={t("pin", {
                count: group.length,
                name: first.name,
                price: [price, first.totalFor].join(" ").trim(),
              })}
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
              <span className="leading-3.5">
                {price}
                {first.totalFor && (
                  <span className="block text-[0.625rem]/3 font-medium">{first.totalFor}</span>
                )}
              </span>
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

/** The room that a pin needs on the screen, in pixels. */
const pinSize = { width: 104, widthWithWords: 124, height: 38 };

interface ScreenPoint {
  x: number;
  y: number;
}

/** Spots whose pins would overlap share one, which stands where the first of them does. */
function groupPins(
  spots: PinnedSpot[],
  pointOf: (spot: PinnedSpot) => ScreenPoint,
): [PinnedSpot, ...PinnedSpot[]][] {
  const groups: { at: ScreenPoint; spots: [PinnedSpot, ...PinnedSpot[]] }[] = [];
  for (const spot of spots) {
    const { x, y } = pointOf(spot);
    const width = spot.totalFor ? pinSize.widthWithWords : pinSize.width;
    const group = groups.find(({ at }) => Math.abs(at.x - x) < width && Math.abs(at.y - y) < pinSize.height);
    if (group) group.spots.push(spot);
    else groups.push({ at: { x, y }, spots: [spot] });
  }
  return groups.map((group) => group.spots);
}

export interface PinnedSpot extends Coordinates {
  id: string;
  name: string;
  /** Its type and distance, in words. */
  summary: string;
  total: string;
  /** What the total of a recurring stay is for. */
  totalFor?: string;
  photoUrl: string;
  href: string;
}

/** The spots behind a pin. It takes the focus, so that the keyboard goes from a pin straight to them. */
function PinPreview({ spots, onClose }: { spots: PinnedSpot[]; onClose: () => void }) {
  const t = useTranslations();
  const language = useLocale();
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => panel.current?.focus({ preventScroll: true }), []);
  const title = t("resultsMap.preview", { count: spots.length });

  return (
    <div
      ref={panel}
      role="dialog"
      tabIndex={-1}
      aria-label={title}
      onKeyDown={(event) => event.key === "Escape" && onClose()}
      className="absolute inset-x-3 bottom-22 z-10 mx-auto max-w-md rounded-2xl border border-line bg-surface shadow-float outline-none lg:bottom-10"
    >
      <div className="flex items-center justify-between pt-1 pr-1 pl-4">
        <p className="text-sm font-semibold text-muted">{title}</p>
        <Button variant="quiet" size="small" aria-label={t("ui.close")} onClick={onClose}>
          <X />
        </Button>
      </div>
      <ul className="max-h-52 overflow-y-auto overscroll-contain px-2 pb-2">
        {spots.map((spot) => (
          <li key={spot.id}>
            <Link
              href={spot.href}
              prefetch={false}
              className="flex items-center gap-3 rounded-xl p-2 -outline-offset-2 hover:bg-sunken"
            >
              <img
                src={spot.photoUrl}
                alt=""
                className="size-16 shrink-0 rounded-lg bg-sunken object-cover"
              />
              <span className="min-w-0 flex-1">
                <span className="line-clamp-2 text-sm font-bold leading-snug">{spot.name}</span>
                <span className="block truncate text-sm text-muted">{spot.summary}</span>
              </span>
              <span className="text-right text-xs text-muted">
                <strong className="block text-lg font-extrabold tracking-tight text-ink">
                  {formatMoney(spot.total, language)}
                </strong>{" "}
                {spot.totalFor}
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}
