import { rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { sheet } from "@/tests/listings/support";
import { userActor } from "@/tests/support/actors";
import { connectClient, connectStdioClient, eras, searchWith } from "@/tests/support/mcp-clients";
import { freePorts } from "@/tests/support/ports";
import { temporaryFolder } from "@/tests/support/processes";
import { addSpot } from "@/tests/support/spots";
import { executable, startOprit } from "./support/demo";
import { startSession } from "./support/sign-in";
import { friday, thursday } from "./support/site";
import { expect, test } from "./support/test";

const stay = { from: thursday, to: friday };

const connectToCommand = (dataDir, era) =>
  connectStdioClient(
    { command: process.execPath, args: [executable, "mcp", "--data-dir", dataDir], cwd: dataDir },
    era,
  );

async function call(client, name, input) {
  const { structuredContent, content } = await client.callTool({ name, arguments: input });
  expect(structuredContent, content[0].text).toBeDefined();
  return structuredContent;
}

test("after an owner changes a price, every entry point gives the new total", async ({
  page,
  request,
  demo,
}) => {
  const owner = await userActor(demo.context());
  const { id } = await addSpot(demo.context(), { ownerId: owner.userId, latitude: 50.35, longitude: 5.1 });
  const search = await connectClient(`${demo.url}/mcp`);
  const catalogs = [
    await connectClient(`${demo.url}/mcp/catalog`),
    await connectToCommand(demo.dataDir, eras[0]),
  ];

  async function expectTotal(total) {
    const found = await searchWith(search, { destination: "50.35, 5.1", ...stay, language: "en" });
    const card = found.structuredContent.spots.find((spot) => spot.id === id);
    const answers = [card, await (await request.get(`/api/v1/spots/${id}`, { params: stay })).json()];
    for (const catalog of catalogs)
      answers.push(await call(catalog, "check_price", { spot_id: id, ...stay }));
    expect(answers.map(({ price }) => price.total)).toEqual([total, total, total, total]);
    await page.goto(card.url);
    await expect(page.getByRole("button", { name: `Pay €${total}` })).toBeVisible();
  }

  await startSession(page, demo, owner.email);
  await expectTotal("24.00");
  await page.goto(`/en/owner/listings/${id}/prices`);
  await page.getByLabel("Price per day (€)").fill("15,50");
  await page.getByRole("button", { name: "Save" }).click();
  await page.waitForURL((url) => !url.pathname.endsWith("/prices"));
  await expectTotal("31.00");
  await Promise.all([search, ...catalogs].map((client) => client.close()));
});

test("`oprit mcp` answers in both eras before, while and after the web server runs", async () => {
  const [dataDir, port] = await Promise.all([temporaryFolder(), freePorts(2)]);
  const connectAll = () => Promise.all(eras.map((era) => connectToCommand(dataDir, era)));
  const closeAll = (clients) => Promise.all(clients.map((client) => client.close()));
  async function expectTheSpot(clients) {
    for (const client of clients) {
      const [spot] = (await call(client, "list_spots", { destination: "Gare du Midi" })).spots;
      expect(spot.url).toContain(`http://localhost:${port}/spots/`);
      expect(await call(client, "check_price", { spot_id: spot.id, ...stay })).toMatchObject({ days: 2 });
    }
  }

  // One of these runs the embedded database, also for the web server that starts after them.
  const before = await connectAll();
  for (const client of before) expect((await call(client, "list_spots", {})).spots).toEqual([]);
  const server = startOprit(["demo", "--port", String(port), "--data-dir", dataDir, "--empty"]);
  await server.until(() => server.output.stdout.includes("is ready"));
  const file = path.join(dataDir, "spots.csv");
  await writeFile(file, sheet({}));
  const importing = ["listings", "import", file, "--owner", "owner@example.com", "--publish"];
  expect((await startOprit([...importing, "--data-dir", dataDir]).exited).code).toBe(0);
  await expectTheSpot(before);

  // The web server takes the database over when they leave, and hands it on when it stops.
  await closeAll(before);
  expect((await fetch(`http://localhost:${port}/api/health`)).status).toBe(200);
  const during = await connectAll();
  await expectTheSpot(during);
  expect((await server.stop()).code).toBe(0);
  await expectTheSpot(during);
  await closeAll(during);
  await rm(dataDir, { recursive: true });
});

test("its standard output is only the protocol, and it ends when its input does", async ({ demo }) => {
  const command = startOprit(["mcp", "--data-dir", demo.dataDir], { env: { LOG_LEVEL: "debug" } });
  const hello = {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "pipe", version: "1" },
  };
  const messages = [
    { id: 1, method: "initialize", params: hello },
    { method: "notifications/initialized" },
    { neither: "a request nor a notification" },
    { id: 2, method: "tools/call", params: { name: "list_spots", arguments: { destination: "Liège" } } },
  ];
  for (const message of messages)
    command.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  await command.until(() => command.output.stdout.includes('"id":2'));
  command.child.stdin.end();

  const { code, stdout, stderr } = await command.exited;
  expect(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { id: 1, result: { serverInfo: { name: "oprit-catalog" } } },
    { id: 2, result: { structuredContent: { destination: "Liège" } } },
  ]);
  expect(stderr).toContain("An MCP message was rejected");
  expect(code).toBe(0);
});
