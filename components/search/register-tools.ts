import { Client, StreamableHTTPClientTransport, type Tool } from "@modelcontextprotocol/client";
import type { Language } from "@/lib/core/language";

type Arguments = Record<string, unknown>;

interface PageTool extends Pick<Tool, "name" | "title" | "description" | "inputSchema"> {
  annotations: { readOnlyHint?: boolean; untrustedContentHint: boolean };
  execute(input: Arguments): Promise<unknown>;
}

declare global {
  interface Document {
    /** WebMCP, which TypeScript does not know yet. */
    modelContext?: { registerTool(tool: PageTool, options: { signal: AbortSignal }): Promise<void> };
  }
}

interface Page {
  language: Language;
  spotId?: string;
}

/** These only read. Paying stays with the person. */
const offered = [
  { server: "/mcp", name: "search_parking_spots" },
  { server: "/mcp/catalog", name: "check_price" },
];

/** Hands our MCP servers' own tools on to the browser, so that neither is defined twice. */
export async function registerTools(page: Page, signal: AbortSignal): Promise<void> {
  await Promise.all(
    offered.map(async ({ server, name }) => {
      const client = new Client(
        { name: "oprit-webmcp", version: "1" },
        { versionNegotiation: { mode: "auto" } },
      );
      await client.connect(new StreamableHTTPClientTransport(new URL(server, location.href)));
      const tool = (await client.listTools()).tools.find((listed) => listed.name === name);
      if (tool) await document.modelContext?.registerTool(pageTool(client, tool, page), { signal });
    }),
  );
}

/** What the page shows stands in for an argument that the agent leaves out. */
function pageTool(client: Client, tool: Tool, { language, spotId }: Page): PageTool {
  const { name, title, description, inputSchema } = tool;
  const isAboutThisSpot = spotId && inputSchema.required?.includes("spot_id");
  const defaults = { language, ...(isAboutThisSpot && { spot_id: spotId }) };
  return {
    name,
    title,
    description: isAboutThisSpot
      ? `${description} Without \`spot_id\` it is about this page's spot.`
      : description,
    inputSchema: { ...inputSchema, required: inputSchema.required?.filter((input) => !(input in defaults)) },
    // Owners write the names of their spots.
    annotations: { readOnlyHint: tool.annotations?.readOnlyHint, untrustedContentHint: true },
    async execute(input) {
      const { _meta, ...result } = await client.callTool({ name, arguments: { ...defaults, ...input } });
      return result;
    },
  };
}
