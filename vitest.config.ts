import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["tests/**/*.test.{ts,tsx}"],
    // Neither Brussels nor UTC, so that a date read in the machine's zone shows up as a failure.
    env: { TZ: "America/Los_Angeles" },
    testTimeout: 60_000,
    hookTimeout: 90_000,
  },
});
