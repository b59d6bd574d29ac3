import { expect, test } from "vitest";
import { limitCaller, perAddress, perSubject } from "@/lib/mcp/caller";
import { clientAddressHeader } from "@/lib/web/client-address";
import { searchWith } from "../support/mcp-clients";
import { connect, fetchMcp, mcpUrl, routeContext } from "./route";

const context = routeContext({ mode: "production" });

const post = (message, headers = {}) =>
  fetchMcp(mcpUrl, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, ...message }),
  });

test.each([
  [{ origin: "https://chatgpt.com" }, 200],
  [{ origin: "https://claude.ai" }, 200],
  [{ origin: "https://claude.com" }, 200],
  [{ origin: "https://oprit.test" }, 200],
  [{}, 200],
  [{ origin: "https://chatgpt.com.example.org" }, 403],
  [{ origin: "http://localhost:3000" }, 403],
  [{ origin: "null" }, 403],
  [{ host: "127.0.0.1:3000" }, 200],
  [{ host: "rebound.example.org" }, 403],
])("a request with %o gets %i", async (headers, status) => {
  expect((await post({ method: "tools/list" }, headers)).status).toBe(status);
});

test.each([{}, { accept: "*/*" }])("a body over 64 kB is refused, with %o", async (headers) => {
  const message = { method: "tools/list", params: { cursor: "a".repeat(64 * 1024) } };
  expect((await post(message, headers)).status).toBe(413);
});

const initialize = {
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "curl", version: "1" } },
};

test.each(["application/json", "*/*", ""])("a 2025 client that accepts %j is served JSON", async (accept) => {
  const greeting = await post(initialize, { accept });
  expect(greeting.headers.get("content-type")).toBe("application/json");
  expect((await greeting.json()).result).toMatchObject({ protocolVersion: "2025-06-18" });
  expect((await post({ method: "notifications/initialized", id: undefined }, { accept })).status).toBe(202);
  const params = { name: "search_parking_spots", arguments: { destination: "Gent", from: "tomorrow" } };
  const { result } = await (await post({ method: "tools/call", params }, { accept })).json();
  expect(result.structuredContent.destination).toBe("Ghent");
});

test("a 2025 client that accepts only a stream is served one", async () => {
  const greeting = await post(initialize, { accept: "text/event-stream" });
  expect(await greeting.text()).toMatch(/^data: .*"protocolVersion":"2025-06-18"/m);
});

test.each(["application/json", "text/event-stream"])(
  "a batch that cancels its own call comes to an end, as %s",
  async (accept) => {
    const params = { name: "search_parking_spots", arguments: { destination: "Gent", from: "tomorrow" } };
    const batch = [
      { jsonrpc: "2.0", id: 1, method: "tools/call", params },
      { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 1 } },
    ];
    const headers = { "content-type": "application/json", accept };
    const answer = await fetchMcp(mcpUrl, { method: "POST", headers, body: JSON.stringify(batch) });
    expect(await answer.text()).toContain("Ghent");
  },
);

test("no stream stays open, in either era", async () => {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": { name: "oprit-tests", version: "1" },
  };
  const notifications = { toolsListChanged: true, promptsListChanged: true, resourcesListChanged: true };
  const listening = await post(
    { method: "subscriptions/listen", params: { _meta, notifications } },
    { "mcp-protocol-version": "2026-07-28", "mcp-method": "subscriptions/listen" },
  );
  // Reading to the end would never return if the stream stayed open.
  expect(await listening.text()).toContain("notifications/subscriptions/acknowledged");
  expect((await fetchMcp(mcpUrl, { headers: { accept: "text/event-stream" } })).status).toBe(405);
});

test("one driver's limit leaves the others at the same address alone", async () => {
  const client = await connect({ headers: { [clientAddressHeader]: "203.0.113.1" } });
  const askAs = async (subject) =>
    (await searchWith(client, {}, { "openai/subject": subject })).content[0].text;
  const allowed = await Promise.all(Array.from({ length: perSubject.limit }, () => askAs("eager")));
  expect(allowed.join()).not.toContain("rate_limited");
  expect(await askAs("eager")).toMatch(/^rate_limited: .*in (1 minute|\d+ seconds)\./);
  expect(await askAs("patient")).toMatch(/^invalid_date/);
});

test("inventing subjects ends at the address's ceiling", async () => {
  const call = (address, subject) =>
    limitCaller(context, {
      hints: { "openai/subject": subject },
      request: { headers: new Headers({ [clientAddressHeader]: address }) },
    });
  for (let count = 0; count < perAddress.limit; count++) await call("203.0.113.2", `subject ${count}`);
  await expect(call("203.0.113.2", "one more")).rejects.toMatchObject({ code: "rate_limited" });
  await expect(call("203.0.113.3", "one more")).resolves.toBeUndefined();
});
