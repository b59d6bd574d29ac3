import { ArrowUpRight, CalendarDays, MapPinOff } from "lucide-react";
import { useEffect, useRef } from "react";
import { formatStay } from "@/lib/core/format-stay";
import { formatDistance } from "@/lib/core/geo";
import type { ToolResult } from "@/lib/mcp/search/tool-result";
import { Carousel } from "./carousel";
import { HostLink } from "./host-link";
import { HoursInvitation, OtherDestinations, SearchAgain } from "./suggestions";
import { useView } from "./view-context";

const widerRadiiKm = [10, 30];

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
      {found ? <Carousel key={result.more_url} spots={result.spots} /> : <NoSpots result={result} />}
      {result.more_with_hours && <HoursInvitation result={result} />}
      {result.other_destinations.length > 0 && <OtherDestinations result={result} />}
    </div>
  );
}

function NoSpots({ result }: { result: ToolResult }) {
  const { t, language } = useView();
  const radius = (km: number) => ({ radius: formatDistance(km * 1000, language) });
  const wider = widerRadiiKm.find((km) => km > result.radius_km);
  return (
    <div className="notice">
      <MapPinOff />
      <h2>{t("noneTitle", radius(result.radius_km))}</h2>
      <p>{t("noneAdvice")}</p>
      {wider && (
        <SearchAgain result={result} changes={{ radius_km: wider }}>
          {t("widen", radius(wider))}
        </SearchAgain>
      )}
    </div>
  );
}
