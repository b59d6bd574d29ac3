import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { POST as catalog } from "@/app/mcp/catalog/route";
import { POST as search } from "@/app/mcp/route";
import type { Platform } from "@/lib/platform/context";
import { encodingFor, sendWhole } from "./compress";
import type { Handler } from "./handle-request";

const routes = new Map([
  ["/mcp", search],
  ["/mcp/catalog", catalog],
]);

/** Calls the routes of the public MCP servers without Next, whose own work on a request takes as long as a search. */
export function serveTools({ log }: Pick<Platform, "log">, handle: Handler): Handler {
  return async (request, response) => {
    const route = request.method === "POST" && routes.get(request.url ?? "");
    if (!route) return handle(request, response);
    const body = await bodyOf(request);
    if (!body) return;
    const init = { method: "POST", headers: request.headers as Record<string, string>, body };
    const answer = await route(new Request(`http://localhost${request.url}`, init)).catch((err) => {
      log.error({ err }, "An MCP request failed");
      return new Response(null, { status: 500 });
    });
    response.statusCode = answer.status;
    response.setHeaders(answer.headers);
    if (!answer.body) return void response.end();
    if (answer.headers.get("content-type") !== "text/event-stream")
      return sendWhole(response, Buffer.from(await answer.arrayBuffer()), encodingFor(request));
    // A client that hangs up cancels the stream, which is no failure.
    await pipeline(Readable.fromWeb(answer.body as ReadableStream), response).catch(() => {});
  };
}

/** Its size has been checked. Undefined if the client hung up. */
function bodyOf(request: IncomingMessage): Promise<Buffer<ArrayBuffer> | undefined> {
  return request.toArray().then(Buffer.concat, () => undefined);
}
