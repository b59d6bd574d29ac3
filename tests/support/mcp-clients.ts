import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OlderStdioTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

/** The official 2.x client, pinned to the newest protocol, and the 1.x client that older hosts run. */
export const eras = ["2026-07-28", "1.x"];

const identity = { name: "oprit-tests", version: "1" };

/** A connected client that has listed the tools, so that it checks results against their schemas. */
export async function connectClient(url, { era = eras[0], headers = {}, fetch = undefined } = {}) {
  const Transport = era === "1.x" ? OlderTransport : StreamableHTTPClientTransport;
  return connectOver(new Transport(new URL(url), { fetch, requestInit: { headers } }), era);
}

/** The same, to a program that the client starts. */
export function connectStdioClient(program, era) {
  const Transport = era === "1.x" ? OlderStdioTransport : StdioClientTransport;
  return connectOver(new Transport(program), era);
}

async function connectOver(transport, era) {
  const client =
    era === "1.x"
      ? new OlderClient(identity)
      : new Client(identity, { versionNegotiation: { mode: { pin: era } } });
  // A program may first have to create its database, so only the test's own deadline applies.
  await client.connect(transport, { timeout: 600_000 });
  await client.listTools();
  return client;
}

/** A `fetch` that goes straight to a route's handler. */
export const fetchFrom = (handler) => (url, init) => {
  const request = new Request(url, init);
  if (!request.headers.has("host")) request.headers.set("host", new URL(url).host);
  return handler(request);
};

export const searchWith = (client, input, _meta = undefined) =>
  client.callTool({ name: "search_parking_spots", arguments: input, _meta });
