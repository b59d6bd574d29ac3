import {
  ArrowUpRight,
  CalendarDays,
  ChevronLeft,
  ChevronRight,
  CircleAlert,
  Info,
  Maximize2,
  Minimize2,
} from "lucide-react";
import { type MouseEvent, useEffect, useRef, useState } from "react";
import { formatStay } from "@/lib/core/format-stay";
import type { ToolResult } from "@/lib/mcp/search/tool-result";
import { Chips } from "./chips";
import { isFullScreen } from "./host";
import { Overview } from "./overview";
import { SpotCard } from "./spot-card";
import { HoursInvitation, NoSpots, OtherDestinations } from "./suggestions";
import { HostLink, useView } from "./view";

export function Results({ result: given }: { result: ToolResult }) {
  // Spots that lack a few days follow the free ones, and each card says which.
  const result = { ...given, spots: [...given.spots, ...(given.nearly_free ?? []).map(({ spot }) => spot)] };
  const view = useView();
  const { t, language, pending } = view;
  const heading = useRef<HTMLHeadingElement>(null);
  const found = result.spots.length > 0;
  const Spots = isFullScreen(view) ? Overview : Carousel;

  // The chip that asked for this result may be gone, and the keyboard's place with it.
  useEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body)
      heading.current?.focus({ preventScroll: true });
  });

  return (
    <div className="results">
      <header>
        <h1 ref={heading} tabIndex={-1}>
          {result.destination}
        </h1>
        <HostLink className="see-all" href={result.more_url}>
          {t(found ? "seeAll" : "openSite")}
          <ArrowUpRight />
        </HostLink>
        <p className="stay">
          <CalendarDays />
          <span>
            {formatStay(result, language)
              .match(/[^·]+(· )?/g)
              ?.map((part) => (
                <span key={part} className="part">
                  {part}
                </span>
              ))}
          </span>
        </p>
        <FullScreenButton hasSpots={found} />
      </header>
      {result.destination_note && (
        <p className="note">
          <Info />
          {result.destination_note}
        </p>
      )}
      <Chips result={result} />
      <Setback />
      <p className="unseen" role="status">
        {pending ? t("searching") : t("shown", { count: result.spots.length })}
      </p>
      <div className="answer" aria-busy={Boolean(pending)}>
        {found ? <Spots key={result.more_url} result={result} /> : <NoSpots result={result} />}
      </div>
      {found && result.more_with_hours && <HoursInvitation result={result} />}
      {result.other_destinations.length > 0 && <OtherDestinations result={result} />}
    </div>
  );
}

function FullScreenButton({ hasSpots }: { hasSpots: boolean }) {
  const view = useView();
  const { t, context, map, display } = view;
  const isOpen = isFullScreen(view);
  const opening = map ? "showMap" : "enlarge";
  if (!isOpen && !(hasSpots && context.availableDisplayModes?.includes("fullscreen"))) return null;
  // The second half of a double tap would undo the first.
  function toggle({ detail: clicks }: MouseEvent) {
    if (clicks < 2) display(isOpen ? "inline" : "fullscreen");
  }
  return (
    <button type="button" className="see-all" onClick={toggle}>
      {t(isOpen ? "close" : opening)}
      {isOpen ? <Minimize2 /> : <Maximize2 />}
    </button>
  );
}

/** What a tap did not bring about. The cards stay as they were. */
function Setback() {
  const { t, failure, isFullScreenRefused, search } = useView();
  if (!failure && !isFullScreenRefused) return null;
  const { kind, sentence, retry } = failure ?? {};
  return (
    <div className="note setback" role="alert">
      <CircleAlert />
      <p>
        {failure ? `${t(kind === "slow" ? "slowKept" : "failedKept")} ${sentence ?? ""}` : t("noFullScreen")}
      </p>
      {retry && (
        <button type="button" className="chip" onClick={() => search(retry)}>
          {t("retry")}
        </button>
      )}
    </div>
  );
}

/** One row whatever the number of spots, so that the widget fits a host that caps its height. */
function Carousel({ result }: { result: ToolResult }) {
  const { t } = useView();
  const row = useRef<HTMLOListElement>(null);
  const [more, setMore] = useState({ before: false, after: false });

  useEffect(() => {
    const list = row.current;
    if (!list) return;
    const measure = () =>
      setMore({
        before: list.scrollLeft > 1,
        after: list.scrollLeft + list.clientWidth < list.scrollWidth - 1,
      });
    const observer = new ResizeObserver(measure);
    observer.observe(list);
    list.addEventListener("scroll", measure);
    return () => {
      observer.disconnect();
      list.removeEventListener("scroll", measure);
    };
  }, []);

  const turn = (direction: number) =>
    row.current?.scrollBy({ left: direction * row.current.clientWidth * 0.7 });

  // An arrow at the end is `aria-disabled`, not `disabled`, so that it keeps the keyboard's focus.
  return (
    <div className="carousel">
      <ol
        className="cards"
        ref={row}
        onFocus={({ target }) => {
          if (target.matches(":focus-visible")) target.scrollIntoView({ block: "nearest", inline: "start" });
        }}
      >
        {result.spots.map((spot) => (
          <li key={spot.id}>
            <SpotCard spot={spot} result={result} />
          </li>
        ))}
      </ol>
      {(more.before || more.after) && (
        <>
          <button
            type="button"
            className="arrow previous"
            aria-label={t("previous")}
            aria-disabled={!more.before}
            onClick={() => turn(-1)}
          >
            <ChevronLeft />
          </button>
          <button
            type="button"
            className="arrow next"
            aria-label={t("next")}
            aria-disabled={!more.after}
            onClick={() => turn(1)}
          >
            <ChevronRight />
          </button>
        </>
      )}
    </div>
  );
}
