import { isDay, today } from "@/lib/core/brussels-time";
import { flagInput } from "@/lib/core/input";
import { parseStay, readStay } from "@/lib/core/parse-stay";
import { lastDayOfWeeks, monthlyInstead, usualWeeks } from "@/lib/core/repeat";
import { fromNow, periodOf, type Stay, stayOf, stayQuery, weekdayCodes } from "@/lib/core/stay";
import { listInputs } from "@/lib/search/search-input";

export type SearchParams = Promise<Record<string, string | string[] | undefined>>;
export type PageQuery = Record<string, string | undefined>;

/** The query with one value for each name, a list with commas, and without the empty ones that a plain form sends. */
export async function readQuery(searchParams: SearchParams): Promise<PageQuery> {
  const entries = Object.entries(await searchParams);
  return Object.fromEntries(
    entries.map(([name, value]) => {
      const values = [value].flat().filter(Boolean);
      return [name, (listInputs.includes(name) ? values.join() : values[0]) || undefined];
    }),
  );
}

/** The stay in a page's address. A page without dates is about today. */
export function requestedStay(query: PageQuery) {
  const { from = "today", to, start_time, end_time, weekdays, except, monthly, repeat } = query;
  const asked = { from, to, start_time, end_time, weekdays, except, monthly };
  // A form without JavaScript sends the fields of every kind of stay, and `repeat` to say which count.
  if (repeat === "once") return { ...asked, weekdays: undefined, except: undefined };
  if (repeat === "monthly") return { ...asked, to: undefined, except: undefined, monthly: "true" };
  if (repeat !== "weekly") return asked;
  const usualEnd = isDay(from) ? lastDayOfWeeks(from, usualWeeks) : undefined;
  // Without a weekday it must be refused, not read as all those days in a row.
  return { ...asked, from: query.from, to: to ?? usualEnd, weekdays: weekdays ?? "none" };
}

/** The stay in a page's address as every use case understands it, unless they refuse it. */
export function understoodStay(query: PageQuery, now: Date): Stay | undefined {
  try {
    return parseStay(requestedStay(query), now);
  } catch {
    return undefined;
  }
}

/** What the stay's fields show: of a stay that cannot be read, as much as they can hold. */
export function shownStay(query: PageQuery, now: Date): Stay {
  try {
    return understoodStay(query, now) ?? readStay(requestedStay(query), now);
  } catch {
    const { start_time = null, end_time = null, ...asked } = requestedStay(query);
    const from = asked.from && isDay(asked.from) ? asked.from : today(now);
    const to = asked.to && isDay(asked.to) ? asked.to : from;
    const named = asked.weekdays?.toLowerCase().split(/\s*,\s*/);
    const weekdays = named && weekdayCodes.filter((code) => named.includes(code));
    const monthly = flagInput.safeParse(asked.monthly).data;
    const except = weekdays && !monthly ? asked.except?.split(",").filter(isDay) : undefined;
    return stayOf({ from, to, start_time, end_time, weekdays, except, monthly });
  }
}

/** The `results` text that says how a stay was understood, where that is not as it was given. */
export function stayNoteOf(query: PageQuery, now: Date): "assumesToday" | "startsNow" | undefined {
  const stay = understoodStay(query, now);
  if (!stay) return undefined;
  if (periodOf(readStay(requestedStay(query), now)).start < periodOf(stay).start) return "startsNow";
  return query.from ? undefined : "assumesToday";
}

/** What can still be booked of a stay that is refused because it began too long ago. */
export function restOfStay(query: PageQuery, now: Date): Stay | undefined {
  try {
    const rest = fromNow(readStay(requestedStay(query), now), now);
    return understoodStay(query, now) ? undefined : parseStay(stayQuery(rest), now);
  } catch {
    return undefined;
  }
}

/** The monthly stay that can be asked for in the place of a long one, also of one that is refused as too long. */
export function monthlyInsteadOf(query: PageQuery, now: Date): Stay | undefined {
  const monthly = monthlyInstead(shownStay(query, now));
  return monthly?.weekdays?.length === 0 ? undefined : monthly && understoodStay(stayQuery(monthly), now);
}
