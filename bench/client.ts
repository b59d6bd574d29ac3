import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";

const envelopes = {
  "2026-07-28": {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
  },
};

/** A client that does little, over one connection, so that its own work hides nothing. It gives bodies unread. */
export function clientOf(url, defer) {
  const agent = new Agent({ keepAlive: true });
  defer(async () => agent.destroy());
  const { hostname: host, port } = new URL(url);
  const send = (path, options, body) =>
    new Promise((resolve, reject) => {
      request({ host, port, path, agent, ...options }, (response) => resolve(text(response)))
        .on("error", reject)
        .end(body);
    });

  return {
    get: (path) => send(path),
    callTool(path, name, input, revision = "2026-07-28") {
      const headers = {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        "mcp-protocol-version": revision,
        "mcp-method": "tools/call",
        "mcp-name": name,
      };
      const params = { name, arguments: input, _meta: envelopes[revision] };
      const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params };
      return send(path, { method: "POST", headers }, JSON.stringify(message));
    },
  };
}

/** The message is the whole body, or the one event in it. */
export function toolResultOf(body) {
  const { result } = JSON.parse(body.slice(body.indexOf("{")));
  if (!result?.structuredContent) throw new Error(`The tool did not answer: ${body}`);
  return result.structuredContent;
}
