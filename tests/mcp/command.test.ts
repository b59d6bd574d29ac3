import { rm } from "node:fs/promises";
import { expect, onTestFinished, test } from "vitest";
import { mcpCalls } from "@/lib/platform/tables";
import { oprit, startNode } from "../support/command-line";
import { createTestDatabase } from "../support/database";
import { describeWith } from "../support/describe-with";
import { temporaryFolder } from "../support/processes";

describeWith("PostgreSQL", "`oprit mcp`", () => {
  test("lets a call end before it closes the database, when its input closes in the middle", async () => {
    const [{ db, url, close }, cwd] = await Promise.all([createTestDatabase("postgres"), temporaryFolder()]);
    onTestFinished(() => Promise.all([close(), rm(cwd, { recursive: true })]));
    const command = startNode([...oprit, "mcp"], { cwd, env: { DATABASE_URL: url } });
    const line = (id, method, params) => `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`;
    const clientInfo = { name: "pipe", version: "1" };
    command.child.stdin.write(
      line(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo }),
    );
    await command.until(() => command.output.stdout.includes('"id":1'));

    command.child.stdin.end(
      line(2, "tools/call", { name: "list_spots", arguments: { destination: "Gent" } }),
    );
    expect(await command.exited).toMatchObject({ code: 0, stderr: "" });
    expect(await db.select().from(mcpCalls)).toMatchObject([{ tool: "list_spots", errorCode: null }]);
  });
});
