import type { McpServer } from "@modelcontextprotocol/server";
import { createServer } from "../create-server";
import { addFindParkingPrompt } from "./find-parking-prompt";
import { addSearchTool, type SearchToolContext } from "./search-tool";
import { oneDayRule } from "./tool-input";
import { addWidget } from "./widget-resource";

/** The server that a driver adds to her assistant: no login, and one tool that only reads. */
export function createSearchServer(context: SearchToolContext): McpServer {
  const server = createServer({
    name: "oprit",
    title: "Oprit",
    instructions:
      "Oprit rents out private driveways and garages in Belgium. Search, then give the driver the link: " +
      `she books and pays on that page, never in the conversation. Days are inclusive. ${oneDayRule}`,
    offers: ["prompts", "resources"],
    cacheScope: "public",
  });
  addSearchTool(server, context);
  addFindParkingPrompt(server);
  addWidget(server, context);
  return server;
}
