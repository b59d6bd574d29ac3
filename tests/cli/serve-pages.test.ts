import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { servePages } from "@/cli/server/serve-pages";
import { pageLanguageHeader } from "@/lib/web/page-language";

/** `render` stands for Next, behind a launcher that gives each request a nonce. */
async function site(render = writePage) {
  const state = { now: new Date("2027-04-22T10:00:10Z"), renders: 0, requests: 0 };
  const handle = servePages({ clock: { now: () => state.now } }, async (request, response) => {
    state.renders++;
    await render(request, response, `n${state.requests}n`);
  });
  const server = createServer((request, response) => {
    const policy = `script-src 'nonce-n${++state.requests}n'`;
    request.headers["content-security-policy"] = policy;
    void handle(request, response.setHeader("content-security-policy", policy));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const get = (path, headers = {}) => fetch(`http://127.0.0.1:${server.address().port}${path}`, { headers });
  return { state, get, read: async (path, headers = {}) => (await get(path, headers)).text() };
}

function writePage({ headers }, response, nonce) {
  response.setHeader("link", `</a.css>; nonce="${nonce}"`);
  response.write(`<html>Liège ${headers[pageLanguageHeader]} ${headers.cookie ?? "visitor"} `);
  response.end(`${nonce}</html>`);
}

test("the home page is rendered once a minute in each language, and each answer has its own nonce", async () => {
  const { state, get, read } = await site();
  expect(await read("/fr")).toBe("<html>Liège fr visitor n1n</html>");
  const again = await get("/fr", { "accept-encoding": "gzip, br" });
  expect(again.headers.get("content-encoding")).toBe("br");
  expect(await again.text()).toBe("<html>Liège fr visitor n2n</html>");
  expect(again.headers.get("content-security-policy")).toBe("script-src 'nonce-n2n'");
  expect(again.headers.get("link")).toBe('</a.css>; nonce="n2n"');
  expect(state.renders).toBe(1);

  expect(await read("/nl")).toContain(" nl ");
  state.now = new Date("2027-04-22T10:01:00Z");
  await read("/fr");
  expect(state.renders).toBe(3);
});

test("a page for a cookie is neither kept nor taken from memory", async () => {
  const { read } = await site();
  expect(await read("/fr", { cookie: "a=hers" })).toContain("hers");
  expect(await read("/fr")).toContain("visitor");
  expect(await read("/fr", { cookie: "a=his" })).toContain("his");
});

test.each([
  ["/fr/search?destination=Gent", {}],
  ["/fr/spots/garage-abc", {}],
  ["/fr?from=today", {}],
  ["/fr", { rsc: "1" }],
])("%s with %o is rendered each time", async (path, headers) => {
  const { state, read } = await site();
  await read(path, headers);
  expect(await read(path, headers)).toBe("<html>Liège fr visitor n2n</html>");
  expect(state.renders).toBe(2);
});

test.each([
  ["failed", (response) => response.writeHead(500).end("<html></html>")],
  ["was cut short", (response) => response.end("<html>")],
  ["sets a cookie", (response) => response.setHeader("set-cookie", "a=b").end("<html></html>")],
])("a home page that %s is not kept", async (_, answer) => {
  const { state, read } = await site((_request, response) => answer(response));
  await read("/fr");
  await read("/fr");
  expect(state.renders).toBe(2);
});

test.each(["br", "gzip"])("the start of a page does not wait for a slow end, in %s", async (encoding) => {
  let finish = () => {};
  const { get } = await site((_request, response) => {
    response.write("first");
    finish = () => response.end("last");
  });
  const answer = await get("/fr/search", { "accept-encoding": `deflate, ${encoding}` });
  const reader = answer.body.pipeThrough(new TextDecoderStream()).getReader();
  expect(answer.headers.get("content-encoding")).toBe(encoding);
  expect((await reader.read()).value).toBe("first");
  finish();
  expect((await reader.read()).value).toBe("last");
});

test.each(["identity", "gzip;q=0"])("a client that accepts %s gets plain text", async (accepted) => {
  const answer = await (await site()).get("/fr/search", { "accept-encoding": accepted });
  expect([answer.headers.get("content-encoding"), await answer.text()]).toEqual([
    null,
    expect.stringContaining("Liège"),
  ]);
});

test("only the path says which language a page has", async () => {
  const { read } = await site();
  expect(await read("/de/owner", { [pageLanguageHeader]: "nl" })).toContain(" de ");
  expect(await read("/delft", { [pageLanguageHeader]: "nl" })).toContain(" undefined ");
});
