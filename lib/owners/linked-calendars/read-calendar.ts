import { once } from "node:events";
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import { timeZone } from "@/lib/core/brussels-time";
import { type Period, quarterMs } from "@/lib/core/stay";
import { packageFile } from "@/lib/platform/package-files";
import { singleton } from "@/lib/platform/singleton";
import { type CalendarProblem, calendarError } from "./calendar-problem";
import type { EventFilter } from "./event-filter";
import { type CalendarLimits, calendarLimits } from "./limits";

/** One time that an event takes place, in milliseconds since 1970. */
export interface Occurrence {
  /** The same for all repeats of an event, and says nothing about it. */
  event: string;
  start: number;
  end: number;
}

export interface Reading {
  /** It has no event at all, whether it would count or not. */
  isEmpty: boolean;
  occurrences: Occurrence[];
}

export interface ReadRequest {
  file: Uint8Array;
  filter: EventFilter;
  from: number;
  until: number;
  /** Of all-day events, and of times that name no zone. */
  homeZone: string;
  limits: CalendarLimits;
}

/** What a calendar closes within a period, rounded outward to quarter hours, earliest first. */
export async function readCalendar(
  file: Uint8Array,
  filter: EventFilter,
  within: Period,
  limits = calendarLimits,
): Promise<Reading> {
  const [from, until] = [within.start.getTime(), within.end.getTime()];
  // One at a time, so that the thread's limit is also the server's.
  const oneAtATime = singleton("calendar-reader", () => pLimit(1));
  const answer = await oneAtATime(() => askThread({ file, filter, from, until, homeZone: timeZone, limits }));
  if (typeof answer === "string") throw calendarError(answer);
  const occurrences = answer.occurrences.map(({ event, start, end }) => ({
    event,
    start: Math.max(from, Math.floor(start / quarterMs) * quarterMs),
    end: Math.min(until, Math.ceil(end / quarterMs) * quarterMs),
  }));
  return { ...answer, occurrences: occurrences.sort((one, other) => one.start - other.start) };
}

/** The library is synchronous, and searches for ever for a repeat that never comes, such as 30 February. */
async function askThread(request: ReadRequest): Promise<Reading | CalendarProblem> {
  const { heapMegabytes, readSeconds } = request.limits;
  const thread = new Worker(packageFile("lib", "owners", "linked-calendars", "calendar-thread.mjs"), {
    execArgv: [],
    workerData: request,
    resourceLimits: { maxOldGenerationSizeMb: heapMegabytes },
  });
  try {
    const [answer] = await once(thread, "message", { signal: AbortSignal.timeout(readSeconds * 1000) });
    return answer;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ERR_WORKER_OUT_OF_MEMORY" || code === "ABORT_ERR") return "too_many_events";
    throw error;
  } finally {
    await thread.terminate();
  }
}
