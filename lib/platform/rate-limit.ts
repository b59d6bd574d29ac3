import { createHash } from "node:crypto";
import { lte, sql } from "drizzle-orm";
import { RateLimiterMemory } from "rate-limiter-flexible";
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

/**
 * Counts one call by `key` (an address, an account) and refuses it past the rule's limit.
 * Call it outside a transaction, or a rollback would take the count back.
 */
export async function limitRate(context: Context, rule: RateRule, key: string): Promise<void> {
  if (context.settings.RATE_LIMITS === "off") return;
  // Keys come from callers: a digest has a fixed size and keeps addresses out of the table.
  const digest = createHash("sha256").update(`${rule.name}:${key}`).digest("base64url");
  const { points, millisecondsLeft } = await (rule.shared ? countInDatabase : countInMemory)(
    context,
    rule,
    digest,
  );
  if (points <= rule.limit) return;
  const seconds = Math.max(1, Math.ceil(millisecondsLeft / 1000));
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

async function countInMemory({ settings }: Context, rule: RateRule, key: string) {
  const limiter = singleton(
    `rate-limit:${settings.dataDir}:${rule.name}`,
    () => new RateLimiterMemory({ points: rule.limit, duration: rule.windowSeconds }),
  );
  const count = await limiter.penalty(key);
  return { points: count.consumedPoints, millisecondsLeft: count.msBeforeNext };
}

async function countInDatabase({ db, clock }: Context, rule: RateRule, key: string) {
  const now = clock.now();
  const resetsAt = new Date(now.getTime() + rule.windowSeconds * 1000);
  const lapsed = lte(rateLimits.resetsAt, now);
  const [count = { points: 1, resetsAt }] = await db
    .insert(rateLimits)
    .values({ key, points: 1, resetsAt })
    .onConflictDoUpdate({
      target: rateLimits.key,
      set: {
        points: sql`case when ${lapsed} then 1 else ${rateLimits.points} + 1 end`,
        resetsAt: sql`case when ${lapsed} then excluded.resets_at else ${rateLimits.resetsAt} end`,
      },
    })
    .returning();
  return { points: count.points, millisecondsLeft: count.resetsAt.getTime() - now.getTime() };
}
