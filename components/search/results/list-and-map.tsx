"use client";

import { clsx } from "clsx";
import { List, Map as MapIcon } from "lucide-react";
import { useTranslations } from "next-intl";
import {
  type ComponentType,
  lazy,
  type ReactNode,
  Suspense,
  useEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import { flushSync } from "react-dom";
import { recall, remember } from "@/components/ui/tab-memory";
import { useHydrated } from "@/components/ui/use-hydrated";
import { ActiveSpotsContext, noActiveSpots } from "./active-spot";
import type { ResultsMapProps } from "./results-map";

const ResultsMap = lazy<ComponentType<ResultsMapProps>>(() =>
  import("./results-map").catch(() => ({ default: NoMap })),
);

function NoMap() {
  return <p className="p-6 text-center text-sm text-muted">{useTranslations("map")("unavailable")}</p>;
}

/** Tailwind's `lg`. */
const wideScreen = () => matchMedia("(min-width: 64rem)");

function onScreenChange(notify: () => void) {
  const query = wideScreen();
  query.addEventListener("change", notify);
  return () => query.removeEventListener("change", notify);
}

/** Side by side on a wide screen. A phone shows one of them, and loads the map only when asked. */
export function ListAndMap({ map, children }: { map: ResultsMapProps; children: ReactNode }) {
  const t = useTranslations("resultsMap");
  const isHydrated = useHydrated();
  const isWide = useSyncExternalStore(
    onScreenChange,
    () => wideScreen().matches,
    () => false,
  );
  const viewKey = `view ${map.memoryKey}`;
  const [view, setView] = useState<string>();
  if (isHydrated && !view) setView(recall(viewKey) ?? "list");
  useEffect(() => {
    if (view) remember(viewKey, view);
  }, [viewKey, view]);
  const wantsMap = view === "map";
  const [active, setActive] = useState(noActiveSpots);
  const frame = useRef<HTMLDivElement>(null);

  function toggle() {
    flushSync(() => setView(wantsMap ? "list" : "map"));
    frame.current?.scrollIntoView();
  }

  return (
    <ActiveSpotsContext value={{ active, setActive }}>
      <div
        ref={frame}
        className="relative grid grid-cols-1 gap-x-6 lg:not-noscript:grid-cols-[minmax(0,1fr)_41%]"
      >
        {isHydrated && (
          // The button floats over the results, and stops where they do.
          <div className="pointer-events-none absolute inset-0 z-20 flex items-end justify-center pb-7 lg:hidden [main:has(details[open]_form)_&]:hidden">
            <button
              type="button"
              onClick={toggle}
              className={clsx(
                "pointer-events-auto flex min-h-12 items-center gap-2 rounded-full bg-ink px-5 font-semibold text-canvas shadow-float",
                (wantsMap || map.spots.length > 0) && "sticky bottom-11",
              )}
            >
              {wantsMap ? <List className="size-5" /> : <MapIcon className="size-5" />}
              {t(wantsMap ? "showList" : "showMap")}
            </button>
          </div>
        )}
        <div className={clsx("space-y-6 max-lg:not-noscript:pb-24", wantsMap && "max-lg:hidden")}>
          {children}
        </div>
        <div
          className={clsx(
            "top-4 h-[calc(100dvh-2rem)] rounded-2xl bg-sunken noscript:hidden lg:sticky lg:max-h-168",
            !wantsMap && "max-lg:hidden",
          )}
        >
          {(isWide || wantsMap) && (
            <Suspense>
              <ResultsMap {...map} />
            </Suspense>
          )}
        </div>
      </div>
    </ActiveSpotsContext>
  );
}
