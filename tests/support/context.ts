import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { createAppContext } from "@/lib/app-context";
import { createLogger } from "@/lib/platform/log";
import { environmentSchema } from "@/lib/platform/settings";
import { createPublicContext } from "@/lib/public-context";
import { testClock, testStart } from "./clock";
import { createTestDatabase } from "./database";

/** The app's real services on a new database, with a clock that the test sets. */
export async function createTestContext({ engine = undefined, clock = testClock(), settings = {} } = {}) {
  const database = await createTestDatabase(engine);
  const dataDir = await mkdtemp(path.join(tmpdir(), "oprit-test-"));
  const environment = environmentSchema.parse({
    PUBLIC_URL: "https://oprit.test",
    APP_SECRET: "s".repeat(32),
  });
  const platform = {
    db: database.db,
    clock,
    log: createLogger(process.env.LOG_LEVEL ?? "silent"),
    settings: { ...environment, mode: "demo", dataDir, ...settings },
  };
  async function close() {
    await database.close();
    await rm(dataDir, { recursive: true, force: true });
  }
  return { ...createAppContext(createPublicContext(platform)), pool: database.pool, close };
}

/** One context for the enclosing suite. The clock starts afresh for each test. */
export function suiteContext(options = {}) {
  const context = {};
  beforeAll(async () => {
    Object.assign(
      context,
      await createTestContext(typeof options === "function" ? await options() : options),
    );
  });
  beforeEach(() => context.clock.set(testStart));
  afterAll(() => context.close?.());
  return context;
}
