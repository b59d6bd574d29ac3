import type { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import { fallbackLanguage } from "@/lib/core/language";
import { translator } from "@/lib/platform/translator";
import { callerOf } from "../caller";
import { inlineText } from "../inline-text";
import { oneDayRule } from "./tool-input";

const listing = {
  title: "Find parking in Belgium",
  description: `Find a free driveway or garage near a destination. ${oneDayRule}`,
  argsSchema: z.object({
    destination: z.string().optional().describe("A Belgian town, station, venue, street or postcode."),
    when: z.string().optional().describe('In your own words, such as "tomorrow afternoon".'),
    language: z.string().optional().describe("nl, fr, de or en."),
  }),
};

export function addFindParkingPrompt(server: McpServer): void {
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
