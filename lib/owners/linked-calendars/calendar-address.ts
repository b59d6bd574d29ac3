import { networkOfHost } from "@/lib/partners/guarded-fetch";
import type { Settings } from "@/lib/platform/settings";
import { calendarError } from "./calendar-problem";

/** Each provider shows the calendar's web page next to its feed, and people copy the wrong one. */
const providers = [
  { name: "Google", host: /(^|\.)google\.com$/, feed: /\/ical\/|\.ics$/ },
  { name: "Outlook", host: /^outlook\.((live|office|office365)\.com|cloud\.microsoft)$/, feed: /\.ics$/i },
  { name: "Apple", host: /(^|\.)icloud\.com$/, feed: /^\/(published|ca\/subscribe)\// },
];

const providerOf = ({ hostname }: URL) => providers.find(({ host }) => host.test(hostname));

/** All of an address that is ever shown again. */
export const nameOfAddress = (address: URL): string => providerOf(address)?.name ?? address.hostname;

/** The address to fetch, out of what she pasted. Only the demo reads a calendar on its own machine. */
export function parseCalendarAddress(
  pasted: string,
  { mode, PUBLIC_URL }: Pick<Settings, "mode" | "PUBLIC_URL">,
): URL {
  const visible = pasted.replace(/[\s\p{Cf}]/gu, "").replace(/^[<"']|[>"']$/g, "");
  const written = visible.replace(/^(webcals?:\/\/|(?=[\w-]+(\.[\w-]+)+\/))/i, "https://");
  if (!/^https?:\/\//i.test(written) || !URL.canParse(written)) throw calendarError("address");
  const address = new URL(written);
  if (address.username || address.password) throw calendarError("address");
  if (address.host === new URL(PUBLIC_URL).host) throw calendarError("own_feed");

  const network = networkOfHost(address);
  if (!network || (network === "loopback" && mode !== "demo")) throw calendarError("private_address");
  if (network === "public") address.protocol = "https:";
  if (providerOf(address)?.feed.test(address.pathname) === false) throw calendarError("web_page");
  return address;
}
