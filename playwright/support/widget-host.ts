import { once } from "node:events";
import { createServer } from "node:http";
import { buildSync } from "esbuild";
import { toolInputSchema } from "@/lib/mcp/search/tool-description";
import { packageFile } from "@/lib/platform/package-files";
import { connectClient, searchWith } from "@/tests/support/mcp-clients";
import { launchDemo } from "./demo";
import { test as base } from "./test";

export { expect } from "./test";

const everyCapability = {
  openLinks: {},
  serverTools: {},
  updateModelContext: { text: {} },
  viewState: { maxBytes: 4096 },
};

const hostPage = `<!doctype html><html lang="en"><title>Assistant</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width"><body style="margin:0">
<iframe title="Oprit" sandbox="allow-scripts" style="display:block;width:100%;border:0"></iframe>
<script type="module" src="/host.js"></script>`;

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** The policy that MCP Apps tells a host to build from a resource's metadata. */
function policyOf({ resourceDomains, connectDomains }) {
  const resources = resourceDomains.join(" ");
  return [
    "default-src 'none'",
    `script-src 'unsafe-inline' ${resources}`,
    `style-src 'unsafe-inline' ${resources}`,
    `img-src data: ${resources}`,
    `connect-src ${connectDomains.join(" ") || "'none'"}`,
  ].join("; ");
}

const [script] = buildSync({
  entryPoints: [packageFile("playwright/support/widget-host-page.ts")],
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles;

/** Plays an assistant in `page`: the widget comes from the demo's `/mcp`, and runs under its own policy. */
export async function hostWidget(page, demo) {
  const client = await connectClient(`${demo.url}/mcp`);
  const [tool] = (await client.listTools()).tools;
  const [resource] = (await client.readResource({ uri: tool._meta.ui.resourceUri })).contents;
  const html = { "content-type": "text/html; charset=utf-8" };
  const files = {
    "/": [html, hostPage],
    "/host.js": [{ "content-type": "text/javascript" }, script.text],
    "/widget": [{ ...html, "content-security-policy": policyOf(resource._meta.ui.csp) }, resource.text],
  };
  const server = await serve((request, response) => {
    const [headers, body] = files[request.url] ?? [];
    response.writeHead(body ? 200 : 404, headers).end(body);
  });
  const calls = [];
  let isHolding = false;
  await page.exposeFunction("callTool", (call) => {
    // As a host that checks the arguments against the tool's schema.
    toolInputSchema.strict().parse(call.arguments);
    return new Promise((resolve, reject) => {
      const answer = () => client.callTool(call).then(resolve, reject);
      calls.push({ input: call.arguments, answer, fail: () => reject(new Error("No connection")) });
      if (!isHolding) answer();
    });
  });

  /** Calls a method of the official `AppBridge`. */
  const send = (method, params) =>
    page.evaluate(([name, given]) => window.bridge[name](given), [method, params]);
  async function open({ capabilities = everyCapability, refusesFullScreen = false, ...hostContext } = {}) {
    await page.goto(server.url);
    await page.evaluate((options) => window.startHost(options), {
      capabilities,
      hostContext,
      refusesFullScreen,
    });
  }
  return {
    widget: page.frameLocator("iframe"),
    open,
    send,
    /** The widget's own calls of the tool, each with its `input`. */
    calls,
    /** From now on a call waits for its `answer()` or `fail()`. */
    holdCalls() {
      isHolding = true;
    },
    /** Opens the widget with the server's answer to `input`, and returns that result. */
    async ask(input, options = {}) {
      await open(options);
      await send("sendToolInput", { arguments: input });
      const answer = await searchWith(client, input);
      await send("sendToolResult", answer);
      return answer.structuredContent;
    },
    /** What the widget has told the host: `{ links, heights, modelContexts, viewStates }`. */
    heard: () => page.evaluate(() => window.heard),
    async close() {
      server.close();
      await client.close();
    },
  };
}

/** `assistant` hosts the widget of `demo`, which is empty here and has its photos on a second origin. */
export const test = base.extend({
  demo: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const cdn = await serve(async (request, response) => {
        const photo = await fetch(`${demo.url}/photos${request.url}`).catch(
          () => new Response(null, { status: 502 }),
        );
        response
          .writeHead(photo.status, { "content-type": "image/webp" })
          .end(Buffer.from(await photo.arrayBuffer()));
      });
      const demo = await launchDemo({ empty: true, env: { PHOTO_CDN_URL: cdn.url } });
      await use(demo);
      cdn.close();
      await demo.stop();
    },
    { scope: "worker", timeout: 180_000 },
  ],

  assistant: async ({ page, demo }, use) => {
    const assistant = await hostWidget(page, demo);
    await use(assistant);
    await assistant.close();
  },
});
