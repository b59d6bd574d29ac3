import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["tests/**/*.test.{ts,tsx}"],
    // Neither Brussels nor UTC, so that a date read in the machine's zone shows up as a failure.
    env: { TZ: "America/Los_Angeles" },
    // Vitest would leave one core idle, which on two cores doubles the time.
    maxWorkers: "100%",
    // A process for each file would spend a sixth of the run on loading the same packages.
    isolate: false,
    setupFiles: "tests/support/start-afresh.ts",
    testTimeout: 60_000,
    hookTimeout: 90_000,
  },
});
