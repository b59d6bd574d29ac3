import { auth } from "@modelcontextprotocol/client";
import { auth as olderAuth } from "@modelcontextprotocol/sdk/client/auth.js";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { GET as issuerRoute } from "@/app/.well-known/oauth-authorization-server/api/auth/route";
import { GET as resourceRoute } from "@/app/.well-known/oauth-protected-resource/mcp/[server]/route";
import { GET as authorizeRoute } from "@/app/api/auth/oauth2/authorize/route";
import { POST as registerRoute } from "@/app/api/auth/oauth2/register/route";
import { POST as revokeRoute } from "@/app/api/auth/oauth2/revoke/route";
import { POST as tokenRoute } from "@/app/api/auth/oauth2/token/route";
import { roles } from "@/lib/core/actor";
import { userActor } from "../support/actors";
import { fetchFrom } from "../support/mcp-clients";
import { memoryProvider } from "../support/oauth-provider";
import { connect, consent, countOf, post, redeem, redirect_uri, register, requestFor } from "./oauth-client";
import { routeContext } from "./route";
import { colleague, statusAt, urlOf } from "./staff";

const context = routeContext();
// better-auth dates its tokens by the machine's clock.
beforeEach(() => context.clock.set(new Date()));

describe.each(roles)("/mcp/%s", (role) => {
  test.each([
    ["2.x", auth],
    ["1.x", olderAuth],
  ])("lets the official %s client discover, register, get a token and refresh it", async (_, authorize) => {
    const routes = {
      [`/.well-known/oauth-protected-resource/mcp/${role}`]: (request) =>
        resourceRoute(request, { params: { server: role } }),
      "/.well-known/oauth-authorization-server/api/auth": issuerRoute,
      "/api/auth/oauth2/register": registerRoute,
      "/api/auth/oauth2/token": tokenRoute,
    };
    const fetchFn = fetchFrom((request) => routes[new URL(request.url).pathname](request));
    const { kept, authProvider } = memoryProvider(redirect_uri);
    const step = (more) => authorize(authProvider, { serverUrl: urlOf(role), fetchFn, ...more });

    expect(await step()).toBe("REDIRECT");
    const request = Object.fromEntries(kept.authorizationUrl.searchParams);
    const { code, iss } = await consent(context, await colleague(context, role), request);
    expect(await step({ authorizationCode: code, iss })).toBe("AUTHORIZED");
    const first = kept.tokens.access_token;
    expect(await statusAt(role, first)).toBe(200);
    expect(await step()).toBe("AUTHORIZED");
    expect(kept.tokens.access_token).not.toBe(first);
    expect(await statusAt(role, kept.tokens.access_token)).toBe(200);
  });
});

test.each([
  ["an extra ui_locales", { ui_locales: "fr-BE en" }],
  ["a prompt", { prompt: "consent" }],
  ["no resource", { resource: undefined }],
  ["no scope", { scope: undefined }],
  ["every scope", { scope: "openid support finance offline_access" }],
])("a request with %s gets access to one server, and can refresh it", async (_, more) => {
  const { refresh } = await connect(context, await colleague(context, ...roles), "support", more);
  const { access_token, scope } = await refresh();
  expect(scope).toBe("support offline_access");
  expect([await statusAt("support", access_token), await statusAt("finance", access_token)]).toEqual([
    200, 401,
  ]);
  expect(await refresh({ resource: urlOf("finance") })).toMatchObject({ error: "invalid_target" });
});

test.each([
  ["es fr-BE en", "/fr/connect"],
  ["es", "/connect"],
])("ui_locales=%s leads to %s", async (ui_locales, path) => {
  const query = new URLSearchParams({ client_id: "a", ui_locales });
  const answer = await authorizeRoute(new Request(`https://oprit.test/api/auth/oauth2/authorize?${query}`));
  expect(answer.headers.get("location")).toBe(`https://oprit.test${path}?${query}`);
});

test.each([
  [{ code_challenge: undefined }, "code_challenge"],
  [{ code_challenge_method: "plain" }, "invalid_request"],
  [{ response_type: "token" }, "unsupported_response_type"],
  [{ redirect_uri: "https://elsewhere.example/callback" }, "invalid_redirect"],
  [{ client_id: "unknown" }, "invalid_client"],
  [{ resource: "https://oprit.test/mcp" }, "invalid_target"],
  [{ scope: "finance" }, "invalid_target"],
  [{ scope: "support finance", resource: undefined }, "invalid_scope"],
])("a request with %o is refused", async (more, fault) => {
  await expect(connect(context, await colleague(context, ...roles), "support", more)).rejects.toMatchObject({
    details: { params: { fault } },
  });
});

test("a denial goes back to the client without a code", async () => {
  const answer = await consent(context, await userActor(context), await requestFor("support"), false);
  expect(answer).toMatchObject({
    error: "access_denied",
    state: "s 1",
    iss: "https://oprit.test/api/auth",
  });
  expect(answer.code).toBeUndefined();
});

test("a code needs its verifier, and its second use ends what the first one got", async () => {
  const [actor, request] = [await colleague(context, "support"), await requestFor("support")];
  const guess = await redeem(request, (await consent(context, actor, request)).code, {
    code_verifier: "w".repeat(43),
  });
  expect(guess.error).toBe("invalid_grant");
  const { code } = await consent(context, actor, request);
  const { access_token } = await redeem(request, code);
  expect(await statusAt("support", access_token)).toBe(200);
  expect((await redeem(request, code)).error).toBe("invalid_grant");
  expect(await statusAt("support", access_token)).toBe(401);
});

test("a refresh token works twice within moments, and ends the connection if it comes back later", async () => {
  const { client_id, refresh } = await connect(context, await colleague(context, "support"), "support");
  const answers = [await refresh(), await refresh()];
  for (const { access_token } of answers) expect(await statusAt("support", access_token)).toBe(200);
  vi.setSystemTime(Date.now() + 11_000);
  onTestFinished(() => vi.useRealTimers());
  expect((await refresh()).error).toBe("invalid_grant");
  expect(await statusAt("support", answers[0].access_token)).toBe(401);
  expect(await countOf(context, "oauth_refresh_tokens", "client_id", client_id)).toBe(0);
});

test("a connection outlasts the session in which it was allowed", async () => {
  const actor = await colleague(context, "support");
  const { token, refresh } = await connect(context, actor, "support");
  await context.pool.query("delete from sessions where user_id = $1", [actor.userId]);
  expect(await statusAt("support", token)).toBe(200);
  expect(await statusAt("support", (await refresh()).access_token)).toBe(200);
});

test("a client with a secret must show it", async () => {
  const { client_id, client_secret } = await (
    await register({ token_endpoint_auth_method: "client_secret_post" })
  ).json();
  const request = await requestFor("support", { client_id });
  const { code } = await consent(context, await colleague(context, "support"), request);
  expect((await redeem(request, code)).error).toBe("invalid_client");
  expect(await statusAt("support", (await redeem(request, code, { client_secret })).access_token)).toBe(200);
});

test("a client can give its access up", async () => {
  const { token, client_id, refresh_token, refresh } = await connect(
    context,
    await colleague(context, "finance"),
    "finance",
  );
  expect((await post(revokeRoute, new URLSearchParams({ client_id, token: refresh_token }))).status).toBe(
    200,
  );
  expect([await statusAt("finance", token), (await refresh()).error]).toEqual([401, "invalid_grant"]);
});

test.each([
  { redirect_uris: [] },
  { redirect_uris: ["javascript:alert(1)"] },
  { redirect_uris: ["http://assistant.example/callback"] },
  { client_name: "n".repeat(101) },
  { token_endpoint_auth_method: "private_key_jwt" },
])("a client with %o cannot register", async (metadata) => {
  expect((await register(metadata)).status).toBe(400);
});
