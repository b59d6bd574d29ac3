// Runs Vitest, then Playwright. Arguments name test files or folders, and pick the runner.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";
import { findChromium, findProgram } from "@/scripts/find-program";
import { servers, startPostgres } from "./support/servers";

const playwright = "node_modules/@playwright/test/cli.js";

async function succeeds(command, ...args) {
  const [code] = await once(spawn(command, args, { stdio: "inherit" }), "exit");
  return code === 0;
}

async function provideChromium() {
  if (findChromium() || existsSync(chromium.executablePath())) return true;
  console.log("Installing Chromium…");
  // A bare container lacks the libraries that Playwright's own build needs. Debian's package brings them.
  if (process.getuid?.() === 0 && findProgram(["apt-get"])) {
    await succeeds("apt-get", "update", "-qq");
    await succeeds("apt-get", "install", "-qq", "--no-install-recommends", "chromium");
    if (findChromium()) return true;
  }
  if (await succeeds(process.execPath, playwright, "install", "chromium")) return true;
  console.error("The browser tests need Chromium. Install it, or name it in CHROMIUM_PATH.");
  return false;
}

const missing = Object.keys(servers).filter((name) => !servers[name]);
if (process.env.CI && missing.length > 0) {
  console.error(`CI may skip no suite. Install ${missing.join(", ")}.`);
  process.exit(1);
}

const postgres = servers.PostgreSQL && !process.env.TEST_DATABASE_URL ? await startPostgres() : undefined;
if (postgres) process.env.TEST_DATABASE_URL = postgres.url;

process.env.OPRIT_EXECUTABLE ??= path.resolve("dist/oprit.js");

const args = process.argv.slice(2);
const namesSpecs = args.some((arg) => arg.includes("playwright"));
const results = [];
if (!namesSpecs)
  results.push(await succeeds(process.execPath, "node_modules/vitest/vitest.mjs", "run", ...args));
if (namesSpecs || args.length === 0)
  results.push((await provideChromium()) && (await succeeds(process.execPath, playwright, "test", ...args)));

await postgres?.stop();
for (const name of missing)
  console.log(`Skipped the suites that need ${name}, which is not on this machine.`);
process.exitCode = results.every(Boolean) ? 0 : 1;
