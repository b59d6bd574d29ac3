import { isAppError } from "@/lib/core/app-error";
import { allowedNetwork, guardedFetch } from "@/lib/partners/guarded-fetch";
import { calendarError } from "./calendar-problem";
import { calendarLimits } from "./limits";

const redirects = [301, 302, 303, 307, 308];
const refusals = [400, 401, 403, 404, 410];

/** The file at an address that `parseCalendarAddress` gave. Each redirect passes the guard again. */
export async function fetchCalendar(address: URL, limits = calendarLimits): Promise<Uint8Array> {
  const fetch = guardedFetch(
    { url: address.href },
    {
      maxBytes: limits.megabytes * 1024 * 1024,
      tooLong: () => calendarError("too_large"),
      purpose: "calendar sync",
    },
  );
  const signal = AbortSignal.timeout(limits.fetchSeconds * 1000);
  try {
    let url = address;
    for (let followed = 0; followed <= limits.redirects; followed++) {
      const answer = await fetch(url, { signal, headers: { accept: "text/calendar, */*;q=0.5" } });
      if (answer.status === 200) return new Uint8Array(await answer.arrayBuffer());
      await answer.body?.cancel();
      const location = redirects.includes(answer.status) && answer.headers.get("location");
      if (!location) throw calendarError(refusals.includes(answer.status) ? "refused" : "unreachable");
      url = new URL(location, url);
      if (!allowedNetwork(url, address.href)) throw calendarError("private_address");
    }
    throw calendarError("unreachable");
  } catch (error) {
    throw isAppError(error) ? error : calendarError(signal.aborted ? "slow" : "unreachable");
  }
}
