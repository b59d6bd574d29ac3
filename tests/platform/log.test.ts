import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { captureConsole } from "@/cli/server/next-app";
import { AppError } from "@/lib/core/app-error";
import { createLogger, currentRequest } from "@/lib/platform/log";
import { suiteContext } from "../support/context";

const context = suiteContext();
const secret = "code-0614\n    at the gate";

test.each([
  ["division by zero", sql`select ${secret}::text, 1 / 0`],
  ["invalid input syntax for type uuid", sql`select ${secret}::uuid`],
  ["invalid input syntax for type json", sql`select ${secret}::jsonb`],
  ["violates check constraint", sql`insert into installation (mode) values (${secret})`],
])("“%s” is logged without the query's values, however it gets there", async (reason, query) => {
  const lines = [];
  const log = createLogger("warn", { write: (line) => lines.push(line) });
  onTestFinished(captureConsole(log));
  const error = await context.db.execute(query).catch((thrown) => thrown);
  expect(error.message).toContain(secret);

  currentRequest.run("the-request", () => {
    log.error({ err: error }, "Failed");
    log.error({ err: new AppError("service_unavailable", "general", { cause: error }) }, "Failed");
    log.error({ err: Object.assign(new Error(error.message, { cause: error }), { secret }) }, "Failed");
    console.error("⨯", error);
    console.warn(`It failed: ${error}`, { secret });
  });
  expect(lines.map((line) => JSON.parse(line).requestId)).toEqual(Array(5).fill("the-request"));
  expect(lines.filter((line) => line.includes(reason))).toHaveLength(4);
  expect(lines.join()).not.toMatch(/0614|the gate/);
});
