import { createServer } from "node:http";
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";
import { roles } from "@/lib/core/actor";
import { grantRole } from "@/lib/staff/change-role";
import { connectClient } from "@/tests/support/mcp-clients";
import { memoryProvider } from "@/tests/support/oauth-provider";
import { expectAccessible } from "./support/accessibility";
import { bookPass } from "./support/bookings";
import { enterMailedCode, signIn, skipPasskey, startSession } from "./support/sign-in";
import { test as base, expect } from "./support/test";

const test = base.extend({
  /** Where the assistant waits for the browser to come back. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  callbackUrl: async ({}, use) => {
    const server = createServer((_, response) => response.end("Back at the assistant"));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    await use(`http://127.0.0.1:${server.address().port}/callback`);
    server.closeAllConnections();
    server.close();
  },
});

/** The official client with no token yet, at the moment that it wants to open a browser. */
async function startAssistant(serverUrl, redirectUrl) {
  const { kept, authProvider } = memoryProvider(redirectUrl);
  const transport = () => new StreamableHTTPClientTransport(new URL(serverUrl), { authProvider });
  async function connect() {
    const client = new Client(
      { name: "oprit-tests", version: "1" },
      { versionNegotiation: { mode: "auto" } },
    );
    await client.connect(transport());
    return client;
  }
  await expect(connect()).rejects.toThrow(UnauthorizedError);
  return { kept, connect, finish: (answer) => transport().finishAuth(answer) };
}

async function answerAt(page, callbackUrl) {
  await page.waitForURL(`${callbackUrl}?*`);
  return new URL(page.url()).searchParams;
}

const firstTools = { support: "list_cases", finance: "get_figures" };

for (const role of roles)
  test(`the official client discovers /mcp/${role}, registers, gets consent, calls and refreshes`, async ({
    page,
    demo,
    callbackUrl,
  }) => {
    const email = `oauth-${role}@example.com`;
    await grantRole(demo.context(), { actor: { kind: "operator" }, email, role });
    const { kept, connect, finish } = await startAssistant(`${demo.url}/mcp/${role}`, callbackUrl);

    await page.goto(`${kept.authorizationUrl}&ui_locales=en-GB`);
    await enterMailedCode(page, demo, email);
    await skipPasskey(page);
    await expect(page.getByRole("heading", { name: "Desk <b>assistant</b>" })).toBeVisible();
    await expect(page.getByText(`The access goes to ${new URL(callbackUrl).host}`)).toBeVisible();
    await expectAccessible(page);
    await page.getByRole("button", { name: "Allow access" }).click();
    const answer = await answerAt(page, callbackUrl);
    expect(answer.get("state")).toBe("a b&c");
    await finish(answer);

    const client = await connect();
    const call = () => client.callTool({ name: firstTools[role], arguments: {} });
    expect((await call()).structuredContent).toBeDefined();
    const first = kept.tokens;
    await demo
      .context()
      .db.execute(
        `update oauth_access_tokens set expires_at = now() - interval '1 second' where client_id = '${kept.client.client_id}'`,
      );
    expect((await call()).structuredContent).toBeDefined();
    expect(kept.tokens.access_token).not.toBe(first.access_token);
    expect(kept.tokens.refresh_token).not.toBe(first.refresh_token);

    await page.goto("/en/staff/assistants");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Disconnect" }).click();
    await expect(page.getByText("Nothing is connected")).toBeVisible();
    await expect(call()).rejects.toThrow();
  });

test("an ordinary user who is asked for a staff scope can only go back", async ({
  page,
  demo,
  callbackUrl,
}) => {
  await startSession(page, demo, "oauth-ordinary@example.com");
  const { kept } = await startAssistant(`${demo.url}/mcp/support`, callbackUrl);
  await page.goto(`${kept.authorizationUrl}&ui_locales=en`);
  await expect(page.getByText("This account has no access")).toBeVisible();
  await expect(page.getByRole("button", { name: "Allow access" })).toHaveCount(0);
  await page.getByRole("button", { name: "Back to the assistant" }).click();
  expect((await answerAt(page, callbackUrl)).get("error")).toBe("access_denied");
});

test("nothing suggests to a client of /mcp that it should sign in", async ({ request, demo }) => {
  for (const path of [
    "oauth-protected-resource",
    "oauth-protected-resource/mcp",
    "oauth-protected-resource/mcp/catalog",
    "oauth-authorization-server",
  ])
    expect((await request.get(`/.well-known/${path}`)).status(), path).toBe(404);
  for (const headers of [{}, { authorization: "Bearer stale" }]) {
    const client = await connectClient(`${demo.url}/mcp`, { headers });
    expect((await client.listTools()).tools).toHaveLength(1);
  }
});

test("an assistant with a personal token drafts a refund, and a person approves it", async ({
  page,
  demo,
}) => {
  const email = "token-support@example.com";
  const { reference } = await bookPass(demo);
  expect((await demo.run("users", "grant", email, "support")).code).toBe(0);
  const { stdout } = await demo.run("tokens", "create", email, "--scope", "support", "--name", "Night desk");
  expect(stdout).toMatch(/^oprit_pat_\S+\n$/);
  const client = await connectClient(`${demo.url}/mcp/support`, {
    headers: { authorization: `Bearer ${stdout.trim()}` },
  });
  const ask = async (name, input) =>
    (await client.callTool({ name, arguments: { reference, ...input } })).structuredContent;
  const draft = await ask("draft_refund", { amount: 2.5, reason: "The gate was shut", borne_by: "platform" });
  expect((await ask("get_booking")).refunds).toEqual([]);

  await signIn(page, demo, email);
  await expect(page).toHaveURL(/\/en\/staff\/support$/);
  await page.goto("/en/staff/drafts");
  await expect(page.getByRole("listitem").filter({ hasText: reference })).toContainText(/€2\.50.*Night desk/);
  await expectAccessible(page);
  await page.goto(draft.approval_url);
  await expect(page.getByText(`The guest of ${reference} gets €2.50 back.`)).toBeVisible();
  await expect(page.getByText(`Night desk, for ${email}`)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Approve and carry out" }).click();
  await expect(page.getByText("This draft was approved and carried out.")).toBeVisible();
  expect((await ask("get_booking")).refunds).toMatchObject([{ amount: "2.50", borne_by: "platform" }]);

  const listed = (await demo.run("tokens", "list")).stdout;
  expect(listed).not.toContain(stdout.trim());
  const [id] = listed
    .split("\n")
    .find((line) => line.includes(email))
    .split("\t");
  expect((await demo.run("tokens", "revoke", id)).code).toBe(0);
  await expect(ask("get_booking")).rejects.toThrow();
});
