import type { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import { fallbackLanguage } from "@/lib/core/language";
import { translator } from "@/lib/platform/translator";
import { callerOf } from "../caller";
import { createServer } from "../create-server";
import { inlineText } from "../inline-text";
import { addSearchTool, type SearchToolContext } from "./search-tool";
import { oneDayRule } from "./tool-description";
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

const listing = {
  title: "Find parking in Belgium",
  description: `Find a free driveway or garage near a destination. ${oneDayRule}`,
  argsSchema: z.object({
    destination: z.string().optional().describe("A Belgian town, station, venue, street or postcode."),
    when: z.string().optional().describe('In your own words, such as "tomorrow afternoon".'),
    language: z.string().optional().describe("nl, fr, de or en."),
  }),
};

function addFindParkingPrompt(server: McpServer): void {
  server.registerPrompt("find-parking", listing, ({ destination, when, language }, request) => {
    const t = translator(callerOf(server, request, language).language ?? fallbackLanguage);
    const text = [
      t("mcp.prompt.goal"),
      destination
        ? t("mcp.prompt.where", { destination: inlineText(destination) })
        : t("mcp.prompt.askWhere"),
      when ? t("mcp.prompt.when", { when: inlineText(when) }) : t("mcp.prompt.askWhen"),
      t("mcp.prompt.rules"),
    ].join("\n");
    return { messages: [{ role: "user", content: { type: "text", text } }] };
  });
}
