import { photoOrigin, readWidget } from "@/lib/mcp/search/widget-resource";
import { publicContext } from "@/lib/public-context";

/** The widget for our own assistants page, confined as an assistant would confine it. */
export async function GET(): Promise<Response> {
  const { settings } = publicContext();
  const policy = [
    "sandbox allow-scripts",
    "default-src 'none'",
    "script-src 'unsafe-inline'",
    "style-src 'unsafe-inline'",
    `img-src ${photoOrigin(settings)}`,
    "frame-ancestors 'self'",
  ];
  return new Response(await readWidget(settings), {
    headers: {
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": policy.join("; "),
      "cache-control": "no-cache",
      "x-robots-tag": "noindex",
    },
  });
}
