import { ArrowUpRight, CalendarDays, CarFront, ChevronLeft, ChevronRight, Footprints } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { formatStay } from "@/lib/core/format-stay";
import { formatDistance } from "@/lib/core/geo";
import { formatMoney } from "@/lib/core/money";
import type { Card, ToolResult } from "@/lib/mcp/search/tool-result";
import { HoursInvitation, NoSpots, OtherDestinations } from "./suggestions";
import { HostLink, useView } from "./view";

export function Results({ result, searching }: { result: ToolResult; searching: boolean }) {
  const { t, language } = useView();
  const heading = useRef<HTMLHeadingElement>(null);
  const found = result.spots.length > 0;

  // The chip that asked for this result is gone, and the keyboard's place with it.
  useEffect(() => {
    if (result && document.hasFocus()) heading.current?.focus({ preventScroll: true });
  }, [result]);

  return (
    <div className="results" aria-busy={searching}>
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
          {formatStay(result, language)}
        </p>
      </header>
      {result.destination_note && <p className="stay">{result.destination_note}</p>}
      {found ? (
        <Carousel key={result.more_url} spots={result.spots} isTimed={result.start_time !== null} />
      ) : (
        <NoSpots result={result} />
      )}
      {found && result.more_with_hours && <HoursInvitation result={result} />}
      {result.other_destinations.length > 0 && <OtherDestinations result={result} />}
    </div>
  );
}

/** One row whatever the number of spots, so that the widget fits a host that caps its height. */
function Carousel({ spots, isTimed }: { spots: Card[]; isTimed: boolean }) {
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
        {spots.map((spot) => (
          <li key={spot.id}>
            <SpotCard spot={spot} isTimed={isTimed} />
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

function SpotCard({ spot, isTimed }: { spot: Card; isTimed: boolean }) {
  const { t, language } = useView();
  const [photoBroken, setPhotoBroken] = useState(false);
  const { total, average_per_day: average } = spot.price;
  return (
    <HostLink className="card" href={spot.url}>
      <div className="details">
        <h2>{spot.name}</h2>
        <p className="address">{spot.address}</p>
        <p className="spaces">
          {spot.available_spaces === 1 ? t("oneSpace") : t("spaces", { count: spot.available_spaces })}
          {!isTimed && average !== total && (
            <span>{t("perDay", { average: formatMoney(average, language) })}</span>
          )}
        </p>
        <div className="offer">
          <p className="price">
            <strong>{formatMoney(total, language)}</strong> {t("total")}
          </p>
          <span className="action">{t("view")}</span>
        </div>
      </div>
      <div className="photo">
        {photoBroken ? (
          <CarFront className="no-photo" role="img" aria-label={t("noPhoto")} />
        ) : (
          <img src={spot.photo_url} alt="" loading="lazy" onError={() => setPhotoBroken(true)} />
        )}
        <span className="distance">
          <Footprints />
          {formatDistance(spot.distance_m, language)}
        </span>
      </div>
    </HostLink>
  );
}
