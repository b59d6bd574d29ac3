import { lt } from "drizzle-orm";
import type { ErrorCode } from "@/lib/core/app-error";
import { dayMs } from "@/lib/core/brussels-time";
import { withoutPasses } from "@/lib/core/withhold";
import type { Platform } from "./context";
import type { Database } from "./database";
import { singleton } from "./singleton";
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

export const callsKeptDays = 30;

export async function eraseOldCalls({ db, clock }: Pick<Platform, "db" | "clock">): Promise<void> {
  await db.delete(mcpCalls).where(lt(mcpCalls.at, new Date(clock.now().getTime() - callsKeptDays * dayMs)));
}

export type Masked = Record<string, string | number>;

const maxLength = 120;
const dayOrTime = /^\d{1,4}([-/:h]\d{1,4}){1,2}$/;
const smallNumber = /^\d{1,3}(\.\d)?$/;

/** The only shapes in which a field keeps its digits. */
const harmless: Record<string, RegExp> = {
  destination: /^\d{4}$/,
  from: dayOrTime,
  to: dayOrTime,
  start_time: dayOrTime,
  end_time: dayOrTime,
  days: smallNumber,
  radius_km: smallNumber,
  spot_id: /^[a-z\d]{1,10}$/,
  spot_ids: /^[a-z\d]{1,10}(,[a-z\d]{1,10})*$/,
};

/** How Oprit itself names a place with a postcode: "1000 Brussel", or "Kerkstraat, 2440 Geel". */
const nameWithPostcode = /^([^\p{N}\p{C}@]+, )?\d{4} [^\p{N}\p{C}@]+$/u;

/**
 * A call's values as they may be kept. Every word with a digit or an @ becomes "#", because nothing
 * tells a house number from a postcode in "Chaussée de Waterloo 1151", and a position has many spellings.
 */
export function mask(values: Record<string, unknown>): Masked {
  const masked: Masked = {};
  for (const [name, value] of Object.entries(values)) {
    if (value == null || value === "") continue;
    const typed = name === "cursor" ? "…" : asText(value).slice(0, maxLength).trim();
    if (harmless[name]?.test(typed)) masked[name] = typeof value === "number" ? value : typed;
    else masked[name] = withoutNumbers(withoutPasses(typed));
  }
  return masked;
}

/** How a call was understood. In Oprit's own name for a place, four digits are never a house number. */
function maskUnderstood(values: Record<string, unknown>): Masked {
  const { destination } = values;
  const hasPostcode = typeof destination === "string" && nameWithPostcode.test(destination);
  return { ...mask(values), ...(hasPostcode && { destination: destination.slice(0, maxLength) }) };
}

function asText(value: unknown): string {
  const parts = Array.isArray(value) ? value.slice(0, 10) : [value];
  return parts.map((part) => (typeof part === "object" ? "…" : String(part))).join();
}

function withoutNumbers(text: string): string {
  // This also takes out what PostgreSQL cannot store, which would cost a whole batch.
  const words = text.split(/[\s\p{C}]+/u).filter(Boolean);
  return words.map((word) => (/[\p{N}@]/u.test(word) ? "#" : word)).join(" ");
}
