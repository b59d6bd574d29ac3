import { isDay, today } from "@/lib/core/brussels-time";
import { parseStay, readStay } from "@/lib/core/parse-stay";
import { fromNow, periodOf, type Stay, stayQuery } from "@/lib/core/stay";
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
export function requestedStay({ from = "today", to, start_time, end_time }: PageQuery) {
  return { from, to, start_time, end_time };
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
    const from = query.from && isDay(query.from) ? query.from : today(now);
    const to = query.to && isDay(query.to) ? query.to : from;
    return { from, to, start_time: query.start_time ?? null, end_time: query.end_time ?? null };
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
