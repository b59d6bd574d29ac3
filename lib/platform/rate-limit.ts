import { hash } from "node:crypto";
import { lte, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { AppError } from "@/lib/core/app-error";
import type { Platform } from "./context";
import { singleton } from "./singleton";
import { rateLimits } from "./tables";

export interface RateRule {
  /** Unique among rules. */
  name: string;
  /** How many calls one key may make in a window. */
  limit: number;
  windowSeconds: number;
  /**
   * Counts in the database, across instances: for what costs money, sends mail or can be guessed at.
   * Otherwise each instance counts in memory, which is cheap enough for every search.
   */
  shared?: boolean;
}

type Context = Pick<Platform, "db" | "clock" | "settings">;

/** The calls of one key in a window, which its first call opens. */
type Count = typeof rateLimits.$inferSelect;

/** Takes the count that a call would open, and gives the one that it belongs to. */
export type CountCall = (ruleName: string, first: Count, now: Date) => Count | Promise<Count>;

const elsewhere = singleton("rate-counter", (): { countCall?: CountCall } => ({}));

/** The processes of an instance let their supervisor count, so that a limit does not grow with the cores. */
export function countCallsWith(countCall: CountCall): void {
  elsewhere.countCall = countCall;
}

/**
 * Counts one call by `key` (an address, an account) and refuses it past the rule's limit.
 * Call it outside a transaction, or a rollback would take the count back.
 */
export async function limitRate(context: Context, rule: RateRule, key: string): Promise<void> {
  if (context.settings.RATE_LIMITS === "off") return;
  // Keys come from callers: a digest has a fixed size and keeps addresses out of the table.
  const digest = hash("sha256", `${rule.name}:${key}`, "base64url");
  const now = context.clock.now();
  const first = { key: digest, points: 1, resetsAt: new Date(now.getTime() + rule.windowSeconds * 1000) };
  const { points, resetsAt } = rule.shared
    ? await countInDatabase(context, first, now)
    : await (elsewhere.countCall ?? countInMemory)(`${context.settings.dataDir}:${rule.name}`, first, now);
  if (points <= rule.limit) return;
  const seconds = Math.ceil((resetsAt.getTime() - now.getTime()) / 1000);
  throw new AppError("rate_limited", "general", { params: roundedUp(seconds), retryAfterSeconds: seconds });
}

/** A wait as a person would say it. */
function roundedUp(seconds: number) {
  if (seconds < 60) return { count: seconds, unit: "seconds" };
  const minutes = Math.ceil(seconds / 60);
  return minutes < 120
    ? { count: minutes, unit: "minutes" }
    : { count: Math.ceil(minutes / 60), unit: "hours" };
}

export async function eraseRateCounts({ db, clock }: Pick<Platform, "db" | "clock">): Promise<void> {
  await db.delete(rateLimits).where(lte(rateLimits.resetsAt, clock.now()));
}

/** Each rule keeps the callers that it saw last, so one that floods it is the last to go. */
export function countInMemory(ruleName: string, first: Count, now: Date): Count {
  const counts = singleton(`rate-limit:${ruleName}`, () => new LRUCache<string, Count>({ max: 20_000 }));
  const earlier = counts.get(first.key);
  const count = earlier && earlier.resetsAt > now ? { ...earlier, points: earlier.points + 1 } : first;
  counts.set(first.key, count);
  return count;
}

async function countInDatabase({ db }: Context, first: Count, now: Date): Promise<Count> {
  const lapsed = lte(rateLimits.resetsAt, now);
  const [count = first] = await db
    .insert(rateLimits)
    .values(first)
    .onConflictDoUpdate({
      target: rateLimits.key,
      set: {
        points: sql`case when ${lapsed} then 1 else ${rateLimits.points} + 1 end`,
        resetsAt: sql`case when ${lapsed} then excluded.resets_at else ${rateLimits.resetsAt} end`,
      },
    })
    .returning();
  return count;
}
