import { type CacheScope, McpServer } from "@modelcontextprotocol/server";
import manifest from "@/package.json";

interface ServerDescription {
  name: string;
  title: string;
  /** Read by the model before it picks a tool. */
  instructions: string;
  /** What it offers besides tools. */
  offers?: ("prompts" | "resources")[];
  /** `private` where an answer depends on who asks. */
  cacheScope: CacheScope;
}

const cacheTtlMs = 5 * 60_000;

/** A server whose lists change only with a deploy, so that no host holds a stream open to hear of it. */
export function createServer({
  instructions,
  offers = [],
  cacheScope,
  ...names
}: ServerDescription): McpServer {
  const hint = { ttlMs: cacheTtlMs, cacheScope };
  return new McpServer(
    { ...names, version: manifest.version },
    {
      instructions,
      capabilities: Object.fromEntries(["tools", ...offers].map((kind) => [kind, { listChanged: false }])),
      cacheHints: {
        "server/discover": hint,
        "tools/list": hint,
        "prompts/list": hint,
        "resources/list": hint,
        "resources/templates/list": hint,
        "resources/read": hint,
      },
    },
  );
}
