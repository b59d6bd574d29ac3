import { readFile } from "node:fs/promises";
import type { McpServer } from "@modelcontextprotocol/server";
import { fallbackLanguage } from "@/lib/core/language";
import { photoBaseUrl } from "@/lib/listings/photos/photo-url";
import type { Platform } from "@/lib/platform/context";
import { explainError } from "@/lib/platform/explain-error";
import { packageFile } from "@/lib/platform/package-files";
import type { Settings } from "@/lib/platform/settings";

/** Hosts keep this for as long as a conversation lives, so it holds no hash and must always read. */
export const widgetUri = "ui://oprit/cards-v1.html";

const mimeType = "text/html;profile=mcp-app";

const description =
  "Cards of the free spots, each with a photo, the total price, the walk, the facts that she asked about and a " +
  "link to book, under the place and the stay that were searched. She can change the filters and the order " +
  "there, and open a map. The driver sees all this, so do not list the spots again.";

/** With the site's address, so that it can link there without a result. */
export async function readWidget({ PUBLIC_URL }: Pick<Settings, "PUBLIC_URL">): Promise<string> {
  const html = await readFile(packageFile("dist", "widget", "cards.html"), "utf8");
  return html.replace("<html", `<html data-site="${new URL(PUBLIC_URL).origin}"`);
}

/** The one origin from which the widget loads anything. */
export function photoOrigin(settings: Settings): string {
  return new URL(photoBaseUrl(settings)).origin;
}

/** The same policy twice: in the MCP Apps standard's words and in ChatGPT's own. */
function widgetMeta(settings: Settings) {
  const site = new URL(settings.PUBLIC_URL).origin;
  const resourceDomains = [photoOrigin(settings)];
  return {
    // No `ui.domain`: Claude rejects it.
    ui: {
      csp: { resourceDomains, connectDomains: [] },
      prefersBorder: true,
      availableDisplayModes: ["inline", "fullscreen"],
    },
    "openai/widgetCSP": { resource_domains: resourceDomains, connect_domains: [], redirect_domains: [site] },
    "openai/widgetDescription": description,
    "openai/widgetDomain": site,
    "openai/widgetPrefersBorder": true,
  };
}

export function addWidget(server: McpServer, { settings, log }: Pick<Platform, "settings" | "log">): void {
  const _meta = widgetMeta(settings);
  server.registerResource(
    "cards",
    widgetUri,
    { title: "Parking spots", description, mimeType, _meta },
    async () => {
      const text = await readWidget(settings).catch((error) => {
        // The SDK sends a thrown message to the caller, and this one would hold a path.
        throw new Error(explainError(error, fallbackLanguage, log).detail);
      });
      return { contents: [{ uri: widgetUri, mimeType, text, _meta }] };
    },
  );
}
