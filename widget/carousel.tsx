import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Card } from "@/lib/mcp/search/tool-result";
import { SpotCard } from "./spot-card";
import { useView } from "./view-context";

/** One row whatever the number of spots, so that the widget fits a host that caps its height. */
export function Carousel({ spots, isTimed }: { spots: Card[]; isTimed: boolean }) {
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
