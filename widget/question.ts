import { isRecurring, type Stay, stayLimits, stayOf, wallClockMinutes } from "@/lib/core/stay";
import type { ToolResult } from "@/lib/mcp/search/tool-result";

export type ToolInput = Record<string, unknown>;

type Filters = ToolResult["filters"];

/** A search in the tool's own words. */
export type Question = Partial<
  Stay &
    Omit<Filters, "max_total"> &
    Pick<ToolResult, "destination" | "radius_km" | "sort" | "language"> & { max_total: number | null }
>;

/** What a chip does. Doing it twice must change nothing more, so that a double tap asks the same. */
export type Change = (question: Question) => Question;

/**
 * What gives this result again, whatever day it is now. Her own words keep the note about the destination.
 * A host may have kept the result since before it held `filters`, `sort` and `spot_facts`.
 */
export function questionOf(result: ToolResult, input?: ToolInput): Question {
  const words = typeof input?.destination === "string" && input.destination;
  return {
    destination: words || (result.destination_query ?? result.destination),
    radius_km: result.radius_km,
    ...stayQuestion(result),
    // The quarter hour that it stood for is refused once it is an hour old.
    ...(input?.start_time === "now" && { start_time: "now" }),
    ...result.filters,
    max_total: Number(result.filters?.max_total) || null,
    sort: result.sort ?? "distance",
  };
}

/** A stay in the tool's own words, which replace all of another stay's. A monthly one takes no last day. */
export function stayQuestion({ from, to, start_time, end_time, weekdays, except, monthly }: Stay): Question {
  return { from, to: monthly ? undefined : to, start_time, end_time, weekdays, except, monthly };
}

/** Hosts may check arguments against the tool's schema, in which nothing absent is `null`. */
export function inputOf(question: Question): Question {
  return Object.fromEntries(Object.entries(question).filter(([, value]) => textOf(value) !== ""));
}

const textOf = (value: unknown) => String(value ?? "");

function differences(before: ToolInput, after: ToolInput): string[] {
  return Object.keys({ ...before, ...after }).filter((name) => textOf(before[name]) !== textOf(after[name]));
}

export const isSameQuestion = (a: ToolInput, b: ToolInput) => differences(a, b).length === 0;

/** The search on the website, changed in the same way. */
export function changedUrl(searchUrl: string, before: ToolInput, after: ToolInput): string {
  const url = new URL(searchUrl);
  for (const name of differences(before, after)) {
    if (textOf(after[name])) url.searchParams.set(name, textOf(after[name]));
    else url.searchParams.delete(name);
  }
  return url.href;
}

export function withChoice(list: "features" | "type", choice: string, isWanted: boolean): Change {
  return (question) => {
    const others = (question[list] ?? []).filter((other) => other !== choice);
    return { [list]: isWanted ? [...others, choice].sort() : others };
  };
}

/** Drops the filters that an alternative was tried without, which its link tells. */
export function filtersAt(url: string, filters: Partial<Filters> = {}): Question {
  const { searchParams } = new URL(url);
  const dropped = Object.keys(filters).filter((name) => !searchParams.has(name));
  const kept = searchParams.get("features")?.split(",");
  return {
    features: filters.features?.filter((feature) => kept?.includes(feature)),
    ...Object.fromEntries(dropped.map((name) => [name, null])),
  };
}

/** Each day of a stay of two, with the same hours. A stay that only runs through one night has no such days. */
export function singleDays(stay: Stay & { days: number }): Stay[] {
  if (stay.days !== 2 || isRecurring(stay)) return [];
  return [stay.from, stay.to]
    .map((day) => ({ ...stayOf(stay), from: day, to: day }))
    .filter((single) => wallClockMinutes(single) >= stayLimits.minMinutes);
}
