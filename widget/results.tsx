import { ArrowUpRight, CalendarDays } from "lucide-react";
import { useEffect, useRef } from "react";
import { formatStay } from "@/lib/core/format-stay";
import type { ToolResult } from "@/lib/mcp/search/tool-result";
import { Carousel } from "./carousel";
import { HostLink } from "./host-link";
import { NoSpots } from "./no-spots";
import { HoursInvitation, OtherDestinations } from "./suggestions";
import { useView } from "./view-context";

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
