import { Clock, MapPin, MapPinOff } from "lucide-react";
import type { ReactNode } from "react";
import { timeZone } from "@/lib/core/brussels-time";
import { formatStay } from "@/lib/core/format-stay";
import { formatDistance } from "@/lib/core/geo";
import { formatMoney } from "@/lib/core/money";
import { dayParts, stayOf, stayQuery } from "@/lib/core/stay";
import type { Card, ToolResult } from "@/lib/mcp/search/tool-result";
import { HostLink, useView } from "./view";

interface SearchAgainProps {
  result: ToolResult;
  changes: Record<string, string | number>;
  children: ReactNode;
}

/** The same search with something changed: in place if the host lets us call the tool, else on the website. */
function SearchAgain({ result, changes, children }: SearchAgainProps) {
  const { capabilities, language, search } = useView();
  if (capabilities.serverTools) {
    const { destination, radius_km } = result;
    const input = { destination, radius_km, language, ...stayOf(result), ...changes };
    // Hosts may check arguments against the tool's schema, in which an absent time is not `null`.
    const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
    return (
      <button type="button" className="chip" onClick={() => search(given)}>
        {children}
      </button>
    );
  }
  const url = new URL(result.more_url);
  for (const [name, value] of Object.entries(changes)) url.searchParams.set(name, String(value));
  return (
    <HostLink className="chip" href={url.href}>
      {children}
    </HostLink>
  );
}

export function HoursInvitation({ result }: { result: ToolResult }) {
  const { t } = useView();
  // Swedish writes "2027-04-22 10:05:00", which sorts, and spares the bundle a time zone library.
  const now = new Date().toLocaleString("sv", { timeZone });
  const ahead = dayParts.filter((part) => `${result.from} ${part.start_time}` > now);
  return (
    <div className="suggestion">
      <p>
        <Clock />
        {t("moreWithHours")}
      </p>
      {result.days === 1 && (
        <div className="chips">
          {ahead.map(({ name, ...hours }) => (
            <SearchAgain key={name} result={result} changes={hours}>
              {t(name)} <span>{`${hours.start_time}–${hours.end_time}`}</span>
            </SearchAgain>
          ))}
        </div>
      )}
    </div>
  );
}

export function OtherDestinations({ result }: { result: ToolResult }) {
  const { t } = useView();
  return (
    <div className="suggestion">
      <p>
        <MapPin />
        {t("otherDestinations")}
      </p>
      <div className="chips">
        {result.other_destinations.map((destination) => (
          <SearchAgain key={destination} result={result} changes={{ destination }}>
            {destination}
          </SearchAgain>
        ))}
      </div>
    </div>
  );
}

/** Offers only searches that the server has tried, each with the nearest spot that it finds. */
export function NoSpots({ result }: { result: ToolResult }) {
  const { t, language } = useView();
  const { further, other_hours, other_days = [], combined = [] } = result.alternatives ?? {};
  const otherStays = other_hours ? [other_hours, ...other_days] : other_days;
  const radius = (km: number) => ({ radius: formatDistance(km * 1000, language) });
  const nearest = (spot: Card) => (
    <span>{`${formatMoney(spot.price.total, language)} · ${formatDistance(spot.distance_m, language)}`}</span>
  );
  return (
    <div className="notice">
      <MapPinOff />
      <h2>{t("noneTitle", radius(result.radius_km))}</h2>
      <p>{t(further || otherStays.length + combined.length > 0 ? "wouldWork" : "noneAdvice")}</p>
      <div className="chips">
        {combined.map((both) => (
          <SearchAgain
            key={both.url}
            result={result}
            changes={{ radius_km: both.radius_km, ...stayQuery(both) }}
          >
            {t("widen", radius(both.radius_km))} · {formatStay(both, language)} {nearest(both.spot)}
          </SearchAgain>
        ))}
        {further && (
          <SearchAgain result={result} changes={{ radius_km: further.radius_km }}>
            {t("widen", radius(further.radius_km))} {nearest(further.spot)}
          </SearchAgain>
        )}
        {otherStays.map((other) => (
          <SearchAgain key={other.url} result={result} changes={stayQuery(other)}>
            {formatStay(other, language)} {nearest(other.spot)}
          </SearchAgain>
        ))}
      </div>
    </div>
  );
}
