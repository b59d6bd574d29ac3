import type { ErrorCode } from "@/lib/core/app-error";
import type { Platform } from "../context";
import type { Database } from "../database";
import { singleton } from "../singleton";
import { mask, maskUnderstood } from "./mask";
import { mcpCalls } from "./tables";

export type CallLogContext = Pick<Platform, "db" | "clock" | "log">;

export interface Call {
  tool: string;
  arguments: Record<string, unknown>;
  result?: Record<string, unknown>;
  errorCode?: ErrorCode;
  durationMs: number;
  client: unknown;
  protocol: unknown;
}

export const batching = {
  waitMs: 1000,
  /** While the database does not keep up, further calls go unrecorded. */
  maxWaiting: 2000,
  /** Refusing a flood is cheap, and must not fill the disk instead. */
  maxRateLimited: 10,
};

interface Waiting {
  rows: (typeof mcpCalls.$inferInsert)[];
  rateLimited: number;
  timer?: NodeJS.Timeout;
  written: Promise<void>;
}

function waitingFor(db: Database): Waiting {
  const all = singleton("waiting-calls", () => new WeakMap<Database, Waiting>());
  const waiting = all.get(db) ?? { rows: [], rateLimited: 0, written: Promise.resolve() };
  all.set(db, waiting);
  return waiting;
}

/** Notes a call in memory. It is written later, with others, so the caller never waits for it. */
export function recordCall(context: CallLogContext, call: Call): void {
  const waiting = waitingFor(context.db);
  if (waiting.rows.length >= batching.maxWaiting) return;
  if (call.errorCode === "rate_limited" && ++waiting.rateLimited > batching.maxRateLimited) return;
  const { destination, from, to, days, start_time, end_time, radius_km, language, spots } = call.result ?? {};
  waiting.rows.push({
    at: context.clock.now(),
    tool: call.tool,
    arguments: mask(call.arguments),
    understood: maskUnderstood({ destination, from, to, days, start_time, end_time, radius_km, language }),
    resultCount: Array.isArray(spots) ? spots.length : null,
    errorCode: call.errorCode,
    durationMs: call.durationMs,
    // The name alone: what follows it in a user agent can single out a machine.
    client: startOf(call.client, /^\p{L}[\p{L}\d _-]{0,39}/u),
    protocol: startOf(call.protocol, /^\d{4}-\d\d-\d\d/),
  });
  waiting.timer ??= setTimeout(() => writeCalls(context), batching.waitMs).unref();
}

const startOf = (claim: unknown, shape: RegExp) =>
  typeof claim === "string" ? shape.exec(claim)?.[0].trim() : undefined;

/** Writes what is waiting, after any earlier batch. It never fails: a batch that cannot be stored is dropped. */
export function writeCalls({ db, log }: Pick<Platform, "db" | "log">): Promise<void> {
  const waiting = waitingFor(db);
  waiting.written = waiting.written.then(async () => {
    clearTimeout(waiting.timer);
    waiting.timer = undefined;
    waiting.rateLimited = 0;
    const rows = waiting.rows.splice(0);
    try {
      if (rows.length > 0) await db.insert(mcpCalls).values(rows);
    } catch (error) {
      // Drizzle's own error would repeat the whole batch in the log.
      log.warn({ err: (error as Error).cause, calls: rows.length }, "MCP calls could not be recorded");
    }
  });
  return waiting.written;
}
