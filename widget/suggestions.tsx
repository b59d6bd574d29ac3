import { Clock, MapPin } from "lucide-react";
import type { ReactNode } from "react";
import { timeZone } from "@/lib/core/brussels-time";
import { dayParts, stayOf } from "@/lib/core/stay";
import type { ToolResult } from "@/lib/mcp/search/tool-result";
import { HostLink } from "./host-link";
import { useView } from "./view-context";

interface SearchAgainProps {
  result: ToolResult;
  changes: Record<string, string | number>;
  children: ReactNode;
}

/** The same search with something changed: in place if the host lets us call the tool, else on the website. */
export function SearchAgain({ result, changes, children }: SearchAgainProps) {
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
