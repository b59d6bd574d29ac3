import { findChromium } from "@/scripts/find-program";
import { connectClient, searchWith } from "@/tests/support/mcp-clients";
import { thursday } from "./support/site";
import { expect, test } from "./support/test";

test("an agent in the browser searches and quotes with the MCP servers' tools, and cannot pay", async ({
  playwright,
  demo,
}) => {
  // A browser of its own: `test.use` would start another worker, and so another demo.
  await using browser = await playwright.chromium.launch({
    executablePath: findChromium(),
    args: ["--enable-features=WebMCP"],
  });
  const page = await browser.newPage();
  const tools = async () => (await page.webmcp.tools()).toSorted((a, b) => a.name.localeCompare(b.name));
  const client = await connectClient(`${demo.url}/mcp`);
  const [{ name, description, inputSchema }] = (await client.listTools()).tools;
  const annotations = { readOnly: true, untrustedContent: true };

  await page.goto(`${demo.url}/fr/search?destination=Gent&from=${thursday}`);
  await expect.poll(tools).toMatchObject([
    { name: "check_price", annotations, inputSchema: { required: ["spot_id", "from"] } },
    { name, description, inputSchema, annotations },
  ]);
  const asked = { destination: "Gent", from: thursday, features: ["covered"], sort: "price" };
  const { structuredContent: found } = await page.webmcp.callTool(name, asked);
  expect(found).toEqual((await searchWith(client, { ...asked, language: "fr" })).structuredContent);
  expect(await page.webmcp.callTool(name, { destination: "Gent", from: "hier" })).toMatchObject({
    isError: true,
  });

  await page.locator('main a[href*="/spots/"]').first().click();
  await expect.poll(tools).toMatchObject([{ inputSchema: { required: ["from"] } }, { name }]);
  const { structuredContent: quote } = await page.webmcp.callTool("check_price", { from: thursday });
  expect(quote).toMatchObject({ available: true, days: 1 });
  expect(new URL(quote.url).pathname).toBe(new URL(page.url()).pathname);

  await page.locator('footer a[href="/fr/terms"]').click();
  await expect.poll(tools).toEqual([]);
  await client.close();
});
