import { test as base, expect } from "@playwright/test";
import { launchDemo } from "./demo";

export { expect };

export const test = base.extend({
  /** One demo with the sample spots, shared by all specs. Add your own spots, far from other specs'. */
  demo: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const demo = await launchDemo({ env: { LOG_LEVEL: "info" } });
      await demo.untilHistoryIsPlayed();
      await use(demo);
      await demo.stop();
    },
    { scope: "worker", timeout: 180_000 },
  ],

  baseURL: ({ demo }, use) => use(demo.url),

  /** Starts another demo, such as `startDemo({ empty: true, env: { HOLD_MINUTES: "1" } })`, for this test. */
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  startDemo: async ({}, use) => {
    const started = [];
    await use(async (options) => {
      started.push(await launchDemo(options));
      return started.at(-1);
    });
    await Promise.all(started.map((demo) => demo.stop()));
  },

  /** Console errors fail a test. One that provokes them says so: `expectedErrors.push(/404/)`. */
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  expectedErrors: ({}, use) => use([]),

  context: async ({ context, expectedErrors }, use) => {
    const errors = [];
    context.on("weberror", (event) => errors.push(event.error().message));
    context.on("console", (message) => {
      if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
    });
    await use(context);
    const unexpected = errors.filter((text) => !expectedErrors.some((pattern) => pattern.test(text)));
    expect(unexpected, "errors in the browser's console").toEqual([]);
  },
});
