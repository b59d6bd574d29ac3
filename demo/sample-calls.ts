import { isAppError } from "@/lib/core/app-error";
import { addDays, dayMs, today } from "@/lib/core/brussels-time";
import {
  type Call,
  type CallLogContext,
  callsKeptDays,
  recordCall,
  writeCalls,
} from "@/lib/platform/call-log";
import { seededRandom } from "@/lib/platform/seeded-random";
import { type SearchContext, type SearchInput, searchSpots } from "@/lib/search/search-spots";

const callCount = 150;

/** The last one counts nights like a hotel, so that the report has such a client to show. */
const clients = [
  { client: "sample-chat", protocol: "2026-07-28", twoDayOdds: 0.1 },
  { client: "sample-desktop", protocol: "2025-11-25", twoDayOdds: 0.15 },
  { client: "sample-travel-agent", protocol: "2025-06-18", twoDayOdds: 0.8 },
];

const places = {
  withSpots: ["Gare du Midi", "Gent-Sint-Pieters", "Antwerpen-Centraal", "Leuven", "Brugge", "Namur", "1000"],
  withoutSpots: ["Bastogne", "Ieper", "Dinant"],
  notFound: ["Amsterdam Schiphol", "near my hotel"],
};

/** A month of questions for the call log. The questions are made up; each is really searched. */
export async function playSampleCalls(
  context: SearchContext & CallLogContext,
  signal?: AbortSignal,
): Promise<void> {
  const random = seededRandom("calls");
  const now = context.clock.now().getTime();
  for (let played = 0; played < callCount && !signal?.aborted; played++) {
    const at = new Date(now - random.between(0, (callsKeptDays - 2) * dayMs));
    const then = { ...context, clock: { now: () => at } };
    const { twoDayOdds, ...program } = random.pick(clients);
    const from = addDays(today(at), random.chance(0.04) ? -1 : random.between(1, 14));
    const question = {
      destination: random.pick(
        random.chance(0.85) ? places.withSpots : [...places.withoutSpots, ...places.notFound],
      ),
      from,
      to: addDays(from, random.chance(twoDayOdds) ? 1 : 0),
      ...(random.chance(0.25) && { start_time: "09:00", end_time: "17:30" }),
    };
    const started = performance.now();
    const outcome = await outcomeOf(then, question);
    const durationMs = performance.now() - started;
    recordCall(then, {
      tool: "search_parking_spots",
      arguments: question,
      durationMs,
      ...program,
      ...outcome,
    });
  }
  await writeCalls(context);
}

async function outcomeOf(
  context: SearchContext,
  question: SearchInput,
): Promise<Pick<Call, "result" | "errorCode">> {
  try {
    return { result: { ...(await searchSpots(context, { ...question, limit: 10 })) } };
  } catch (error) {
    if (!isAppError(error)) throw error;
    return { errorCode: error.code };
  }
}
