import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/find-program";

/** The specs run against the built demo: `npm test` builds it, or run `npm run build` first. */
export default defineConfig({
  testDir: "playwright",
  tsconfig: "playwright/tsconfig.json",
  // One worker leaves a third of two cores idle. Each has a demo of its own.
  workers: 2,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: [["list"], ["./playwright/support/axe-coverage.ts"]],
  use: {
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium() },
  },
});
