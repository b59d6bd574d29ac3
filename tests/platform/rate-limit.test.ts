import { describe, expect, test } from "vitest";
import { explainAppError } from "@/lib/platform/explain-error";
import { eraseRateCounts, limitRate } from "@/lib/platform/rate-limit";
import { rateLimits } from "@/lib/platform/tables";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";

async function admitted(context, rule, key, calls) {
  const results = await Promise.allSettled(
    Array.from({ length: calls }, () => limitRate(context, rule, key)),
  );
  return results.filter(({ status }) => status === "fulfilled").length;
}

describe.each(engines)("on %s", (engine) => {
  const context = suiteContext({ engine });

  test.each([false, true])("a burst gets exactly the limit, for each key (shared: %s)", async (shared) => {
    const rule = { name: `burst-${shared}`, limit: 5, windowSeconds: 3600, shared };
    expect(await admitted(context, rule, "192.0.2.1", 20)).toBe(5);
    expect(await admitted(context, rule, "192.0.2.2", 20)).toBe(5);
    const unlimited = { ...context, settings: { ...context.settings, RATE_LIMITS: "off" } };
    expect(await admitted(unlimited, rule, "192.0.2.1", 20)).toBe(20);
  });

  test.each([
    [1, "1 second"],
    [59, "59 seconds"],
    [60, "1 minute"],
    [61, "2 minutes"],
    [3593, "60 minutes"],
    [86_000, "24 hours"],
  ])("a wait of %i seconds reads as %s", async (windowSeconds, wait) => {
    const rule = { name: `wait-${windowSeconds}`, limit: 0, windowSeconds, shared: true };
    const refused = await limitRate(context, rule, "key").catch((error) => error);
    expect(explainAppError(refused, "en")).toMatchObject({
      detail: expect.stringContaining(`Try again in ${wait}.`),
      retryAfterSeconds: windowSeconds,
    });
  });

  test.each([false, true])(
    "a count says when it ends, and then starts afresh (shared: %s)",
    async (shared) => {
      const rule = { name: `window-${shared}`, limit: 1, windowSeconds: 600, shared };
      await limitRate(context, rule, "key");
      context.clock.advance({ minutes: 4 });
      await expect(limitRate(context, rule, "key")).rejects.toMatchObject({
        code: "rate_limited",
        details: { retryAfterSeconds: 360 },
      });
      context.clock.advance({ minutes: 6 });
      expect(await admitted(context, rule, "key", 3)).toBe(1);
    },
  );

  test("a shared count holds on another instance, and is erased only once it has ended", async () => {
    const rule = { name: "shared", limit: 1, windowSeconds: 2 * 86_400, shared: true };
    const otherInstance = { ...context, settings: { ...context.settings, dataDir: "elsewhere" } };
    await limitRate(context, rule, "key");
    context.clock.advance({ days: 1 });
    await eraseRateCounts(context);
    expect(await admitted(otherInstance, rule, "key", 1)).toBe(0);
    context.clock.advance({ days: 1 });
    await eraseRateCounts(context);
    expect(await context.db.$count(rateLimits)).toBe(0);
  });
});
