import { setTimeout as pause } from "node:timers/promises";
import { sql } from "drizzle-orm";
import pLimit, { type LimitFunction } from "p-limit";
import { type Database, poolSizeOf } from "@/lib/platform/database";
import { singleton } from "@/lib/platform/singleton";

// Buyers wait in memory rather than on a connection, so that a rush leaves most of the pool to everyone else.
// This only shares out connections: the database decides who gets a space.

/** In one process. While one buyer has the spot's lock, a second can get ready for it. */
const atOnce = 2;
const shareOfPool = 1 / 4;

/** A sale holds a spot's lock for milliseconds. An import that changes the spot holds it until its end. */
const patienceMs = 500;

interface Line {
  limit: LimitFunction;
  length: number;
}

/** Runs a buyer's queries when it is her turn in the line of that name. They must not wait for another service. */
export async function inLine<Result>(
  db: Database,
  name: string,
  queries: () => Promise<Result>,
): Promise<Result> {
  const { lines, anySpot } = singleton("buyers", () => ({
    lines: new Map<string, Line>(),
    anySpot: pLimit(Math.max(atOnce, Math.floor(poolSizeOf(db) * shareOfPool))),
  }));
  const line = lines.get(name) ?? { limit: pLimit(atOnce), length: 0 };
  lines.set(name, line);
  line.length++;
  try {
    return await line.limit(async () => {
      for (;;) {
        try {
          return await anySpot(queries);
        } catch (error) {
          if (!isLockTimeout(error)) throw error;
          await pause(patienceMs);
        }
      }
    });
  } finally {
    if (--line.length === 0) lines.delete(name);
  }
}

/**
 * The same for the transaction that takes a space. It has a line of its own, so that the first buyer need not wait
 * for the last one's price. Where a lock stays taken, it gives its connection back and starts again later.
 */
export function transactInLine<Result>(
  db: Database,
  spotId: string,
  work: (tx: Database) => Promise<Result>,
): Promise<Result> {
  return inLine(db, `hold ${spotId}`, () =>
    db.transaction(async (tx) => {
      await tx.execute(sql`select set_config('lock_timeout', ${String(patienceMs)}, true)`);
      return work(tx);
    }),
  );
}

/** Drizzle wraps the driver's error. */
function isLockTimeout(error: unknown): boolean {
  return (
    error instanceof Error && (("code" in error && error.code === "55P03") || isLockTimeout(error.cause))
  );
}
