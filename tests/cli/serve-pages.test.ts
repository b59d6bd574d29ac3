import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { shelfBytes } from "@/cli/server/kept-pages";
import { servePages } from "@/cli/server/serve-pages";
import { keepPageWhileSame, readsNothing, secretOfThisAnswer } from "@/lib/web/keep-page";
import { currentResponse, failureMark } from "@/lib/web/next-internals";
import { pageLanguageHeader } from "@/lib/web/page-language";

const nonceOf = (number) => `nonce${number}-${number}ecnon`;

/** `render` stands for Next, behind a launcher that gives each request a nonce. */
async function site(render = writePage) {
  const state = { now: new Date("2027-04-22T10:00:10Z"), renders: 0, requests: 0 };
  const handle = servePages({ clock: { now: () => state.now } }, async (request, response) => {
    state.renders++;
    await render(request, response, nonceOf(state.requests));
  });
  const server = createServer((request, response) => {
    const policy = `script-src 'nonce-${nonceOf(++state.requests)}'`;
    request.headers["content-security-policy"] = policy;
    void currentResponse.run(
      response,
      handle,
      request,
      response.setHeader("content-security-policy", policy),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const get = (path, headers = {}) => fetch(`http://127.0.0.1:${server.address().port}${path}`, { headers });
  return { state, get, read: async (path, headers = {}) => (await get(path, headers)).text() };
}

function writePage({ url, headers }, response, nonce) {
  if (!url.includes("unkept")) keepPageWhileSame(readsNothing);
  response.setHeader("link", `</a.css>; nonce="${nonce}"`);
  response.write(`<html>Liège ${headers[pageLanguageHeader]} ${headers.cookie ?? "visitor"} `);
  response.end(`${nonce}</html>`);
}

test("a page that reads nothing is rendered once a minute in each language, and each answer has its own nonce", async () => {
  const { state, get, read } = await site();
  expect(await read("/fr")).toBe("<html>Liège fr visitor nonce1-1ecnon</html>");
  const again = await get("/fr", { "accept-encoding": "gzip, br" });
  expect(again.headers.get("content-encoding")).toBe("br");
  expect(await again.text()).toBe("<html>Liège fr visitor nonce2-2ecnon</html>");
  expect(again.headers.get("content-security-policy")).toBe("script-src 'nonce-nonce2-2ecnon'");
  expect(again.headers.get("link")).toBe('</a.css>; nonce="nonce2-2ecnon"');
  expect(state.renders).toBe(1);

  expect(await read("/nl")).toContain(" nl ");
  state.now = new Date("2027-04-22T10:01:00Z");
  await read("/fr");
  expect(state.renders).toBe(3);
});

test("a kept page is sent only while each visitor's own reading gives the same data", async () => {
  let readSpaces = async () => ({ a: 2, b: 5 });
  const read = async (spot) => (await readSpaces())[spot];
  const { state, ...pages } = await site(async ({ url }, response) => {
    const input = url.at(-1);
    const data = await read(input).catch(() => "failed");
    keepPageWhileSame({ read, input, data });
    response.end(`<html>${data}</html>`);
  });
  const both = async () => [await pages.read("/fr/spots/a"), await pages.read("/fr/spots/b"), state.renders];
  expect(await both()).toEqual(["<html>2</html>", "<html>5</html>", 2]);
  expect(await both()).toEqual(["<html>2</html>", "<html>5</html>", 2]);
  readSpaces = async () => ({ a: 0, b: 5 });
  expect(await both()).toEqual(["<html>0</html>", "<html>5</html>", 3]);
  readSpaces = async () => ({ a: 0 });
  expect(await both()).toEqual(["<html>0</html>", "<html>undefined</html>", 4]);
  readSpaces = () => Promise.reject(new Error("The database is away"));
  expect(await both()).toEqual(["<html>failed</html>", "<html>failed</html>", 6]);
});

test("a page that others push out while its data is read is rendered anew", async () => {
  let meanwhile = async () => {};
  const { state, read } = await site(({ url }, response) => {
    keepPageWhileSame({ read: () => meanwhile().then(() => 1), input: null, data: 1 });
    response.end(`<html>${url.at(-1).repeat(0.4 * shelfBytes)}</html>`);
  });
  await read("/fr/spots/a");
  meanwhile = async () => {
    for (const other of "bc") await read(`/fr/spots/${other}`);
  };
  expect([(await read("/fr/spots/a")).slice(0, 9), state.renders]).toEqual(["<html>aaa", 4]);
});

test("a page that was begun in an earlier minute is not kept", async () => {
  const { state, read } = await site(async (request, response, nonce) => {
    if (state.renders === 1) {
      state.now = new Date("2027-04-22T10:01:00Z");
      await read("/nl");
    }
    writePage(request, response, nonce);
  });
  await read("/fr");
  await read("/fr");
  expect(state.renders).toBe(3);
});

test.each([
  ["whole", (secret) => secret, 1],
  ["cut early", (secret) => `${secret.slice(0, 3)}</script><script>${secret.slice(3)}`, 3],
  ["cut late", (secret) => `${secret.slice(0, 29)}</script><script>${secret.slice(29)}`, 3],
])("no two answers share a secret that is written %s", async (_, write, renders) => {
  const { state, read } = await site((_request, response) => {
    keepPageWhileSame(readsNothing);
    const secret = secretOfThisAnswer();
    response.end(`<html>${secret} ${write(secret)}</html>`);
  });
  const pages = [await read("/fr"), await read("/fr"), await read("/fr")];
  const secrets = pages.map((page) => page.replace(/<\/?\w+>/g, "").split(" "));
  for (const [first, second] of secrets) expect([first.length, second]).toEqual([32, first]);
  expect(new Set(secrets.flat()).size).toBe(3);
  expect(state.renders).toBe(renders);
});

test("a page for a cookie of ours is neither kept nor taken from memory", async () => {
  const { read } = await site();
  expect(await read("/fr", { cookie: "oprit_checkout=hers" })).toContain("hers");
  expect(await read("/fr")).toContain("visitor");
  expect(await read("/fr", { cookie: "cdn=1; __Secure-oprit.session_token=his" })).toContain("his");
});

test("a page never sees another's cookie, and so is kept despite it", async () => {
  const { state, read } = await site();
  for (const cookie of ["cdn=hers", "cdn=his"]) expect(await read("/fr", { cookie })).toContain("visitor");
  expect(state.renders).toBe(1);
});

test("a click is kept apart from the document, and from a click on another page", async () => {
  const { state, read } = await site(({ headers }, response) => {
    keepPageWhileSame(readsNothing);
    response.end(headers.rsc ? `from ${headers["next-router-state-tree"]}` : "<html></html>");
  });
  const clickOn = (page) => read("/fr", { rsc: "1", "next-router-state-tree": page });
  const all = async () => [await clickOn("a"), await read("/fr"), await clickOn("b"), state.renders];
  expect(await all()).toEqual(["from a", "<html></html>", "from b", 3]);
  expect(await all()).toEqual(["from a", "<html></html>", "from b", 3]);
});

test.each([
  ["/fr/search?destination=unkept", {}],
  ["/fr/owner", {}],
  ["/fr", { authorization: "Bearer hers" }],
])("%s with %o is rendered each time", async (path, headers) => {
  const { state, read } = await site();
  await read(path, headers);
  expect(await read(path, headers)).toBe("<html>Liège fr visitor nonce2-2ecnon</html>");
  expect(state.renders).toBe(2);
});

test.each([
  ["failed", (response) => response.writeHead(500).end("<html></html>")],
  ["was cut short", (response) => response.end("<html>")],
  ["holds a part that failed", (response) => response.end(`<html>4${failureMark}}</html>`)],
  ["sets a cookie", (response) => response.setHeader("set-cookie", "a=b").end("<html></html>")],
])("a page that %s is not kept", async (_, answer) => {
  const { state, read } = await site((_request, response) => {
    keepPageWhileSame(readsNothing);
    answer(response);
  });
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
