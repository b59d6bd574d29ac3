import { createHash } from "node:crypto";
import { auth } from "@modelcontextprotocol/client";
import { auth as olderAuth } from "@modelcontextprotocol/sdk/client/auth.js";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { GET as issuerRoute } from "@/app/.well-known/oauth-authorization-server/api/auth/route";
import { GET as resourceRoute } from "@/app/.well-known/oauth-protected-resource/mcp/[server]/route";
import { GET as authorizeRoute } from "@/app/api/auth/oauth2/authorize/route";
import { POST as registerRoute } from "@/app/api/auth/oauth2/register/route";
import { POST as revokeRoute } from "@/app/api/auth/oauth2/revoke/route";
import { POST as tokenRoute } from "@/app/api/auth/oauth2/token/route";
import { deleteAccount } from "@/lib/accounts/delete-account";
import { answerConsent, disconnectAssistant, listAssistants } from "@/lib/admin/assistants/connections";
import { createToken, listTokens, revokeToken } from "@/lib/admin/assistants/tokens";
import { revokeRole } from "@/lib/admin/change-role";
import { authorizations, registrations, tokenRequests } from "@/lib/auth/assistants/client-endpoints";
import { forgetLapsedAccess } from "@/lib/auth/assistants/forget-lapsed-access";
import { signIn } from "@/lib/auth/sign-in";
import { roles } from "@/lib/core/actor";
import { dayMs, hourMs } from "@/lib/core/brussels-time";
import { perAddress } from "@/lib/mcp/staff/serve-staff";
import { randomId } from "@/lib/platform/random-id";
import { limitRate } from "@/lib/platform/rate-limit";
import { userActor } from "../support/actors";
import { fetchFrom } from "../support/mcp-clients";
import { memoryProvider } from "../support/oauth-provider";
import { routeContext } from "./route";
import { colleague, knock, operator, tokenFor, urlOf } from "./staff";

const context = routeContext();
// better-auth dates its tokens by the machine's clock.
beforeEach(() => context.clock.set(new Date()));
const later = (ms) => context.clock.set(new Date(Date.now() + ms));

const otherThan = (role) => roles.find((each) => each !== role);
const statusAt = async (role, token) => (await knock(role, token)).status;
const countOf = async (table, where, value) =>
  (await context.pool.query(`select from ${table} where ${where} = $1`, [value])).rowCount;

const redirect_uri = "https://assistant.example/callback";
const code_verifier = "v".repeat(43);

const post = (route, body, headers = {}) =>
  route(
    new Request("https://oprit.test", {
      method: "POST",
      body,
      headers: { "x-forwarded-for": randomId(8), ...headers },
    }),
  );
const register = (metadata = {}, headers = {}) =>
  post(
    registerRoute,
    JSON.stringify({
      client_name: "Chat",
      redirect_uris: [redirect_uri],
      token_endpoint_auth_method: "none",
      ...metadata,
    }),
    headers,
  );
const trade = async (values) => (await post(tokenRoute, new URLSearchParams(values))).json();

async function requestFor(role, more = {}) {
  const { client_id } = await (await register()).json();
  const code_challenge = createHash("sha256").update(code_verifier).digest("base64url");
  const pkce = { code_challenge, code_challenge_method: "S256" };
  return {
    response_type: "code",
    client_id,
    redirect_uri,
    state: "s 1",
    scope: role,
    resource: urlOf(role),
    ...pkce,
    ...more,
  };
}

/** Signs in and answers the consent page. Gives what the client is sent. */
async function consent(actor, request, accept = true) {
  const { email } = actor;
  const code = await context.auth.api.createVerificationOTP({ body: { email, type: "sign-in" } });
  const session = await signIn(context, { email, code, language: "en" }, { address: email });
  const [cookie] = session.get("set-cookie").split(";");
  const next = await answerConsent(context, { actor, request, accept, cookie });
  return Object.fromEntries(new URL(next).searchParams);
}

const redeem = ({ client_id }, code, more = {}) =>
  trade({ grant_type: "authorization_code", client_id, code, code_verifier, redirect_uri, ...more });

async function connect(actor, role, more = {}) {
  const request = await requestFor(role, more);
  const { client_id } = request;
  const { access_token, refresh_token } = await redeem(request, (await consent(actor, request)).code);
  const refresh = (values = {}) =>
    trade({ grant_type: "refresh_token", client_id, refresh_token, ...values });
  return { token: access_token, client_id, refresh_token, refresh };
}

const kinds = {
  "a personal token": {
    issue: (actor, role) => tokenFor(context, actor, role, { days: 1 }),
    revoke: (_, { id }) => revokeToken(context, { actor: operator, token: id }),
    lastsMs: dayMs,
  },
  "an OAuth token": {
    issue: connect,
    revoke: (actor, { client_id }, scope) => disconnectAssistant(context, { actor, client_id, scope }),
    lastsMs: hourMs,
  },
};

describe.each(roles)("/mcp/%s", (role) => {
  test.each([undefined, "made-up", "oprit_pat_made-up"])(
    "points the token %s to its metadata",
    async (token) => {
      const { status, headers } = await knock(role, token);
      expect(status).toBe(401);
      expect(headers.get("www-authenticate")).toContain(
        `resource_metadata="https://oprit.test/.well-known/oauth-protected-resource/mcp/${role}"`,
      );
      expect(headers.get("www-authenticate")).toContain(`scope="${role}"`);
    },
  );

  test("gives no token of either kind to an ordinary user, or to the other role", async () => {
    for (const actor of [await userActor(context), await colleague(context, otherThan(role))]) {
      await expect(connect(actor, role)).rejects.toMatchObject({ code: "forbidden" });
      await expect(tokenFor(context, actor, role)).rejects.toMatchObject({ reason: "token_role" });
    }
  });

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
    const { code, iss } = await consent(await colleague(context, role), request);
    expect(await step({ authorizationCode: code, iss })).toBe("AUTHORIZED");
    const first = kept.tokens.access_token;
    expect(await statusAt(role, first)).toBe(200);
    expect(await step()).toBe("AUTHORIZED");
    expect(kept.tokens.access_token).not.toBe(first);
    expect(await statusAt(role, kept.tokens.access_token)).toBe(200);
  });

  describe.each(Object.entries(kinds))("with %s", (_, { issue, revoke, lastsMs }) => {
    async function admitted(...held) {
      const actor = await colleague(context, role, ...held);
      const access = await issue(actor, role);
      expect(await statusAt(role, access.token)).toBe(200);
      return { actor, access, token: access.token };
    }

    test("does not open the other server, even for someone with both roles", async () => {
      const { token } = await admitted(otherThan(role));
      expect(await statusAt(otherThan(role), token)).toBe(401);
    });

    test("is refused once it is revoked", async () => {
      const { actor, access, token } = await admitted();
      await revoke(actor, access, role);
      expect(await statusAt(role, token)).toBe(401);
    });

    test("is refused once it has expired", async () => {
      const { token } = await admitted();
      later(lastsMs - 60_000);
      expect(await statusAt(role, token)).toBe(200);
      later(lastsMs);
      expect(await statusAt(role, token)).toBe(401);
    });

    test("is refused as soon as its user has lost the role", async () => {
      const { actor, token } = await admitted(otherThan(role));
      await revokeRole(context, { actor: operator, email: actor.email, role });
      expect(await statusAt(role, token)).toBe(403);
    });
  });
});

describe("OAuth", () => {
  test.each([
    ["an extra ui_locales", { ui_locales: "fr-BE en" }],
    ["a prompt", { prompt: "consent" }],
    ["no resource", { resource: undefined }],
    ["no scope", { scope: undefined }],
    ["every scope", { scope: "openid support finance offline_access" }],
  ])("a request with %s gets access to one server, and can refresh it", async (_, more) => {
    const { refresh } = await connect(await colleague(context, ...roles), "support", more);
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
    await expect(connect(await colleague(context, ...roles), "support", more)).rejects.toMatchObject({
      details: { params: { fault } },
    });
  });

  test("a denial goes back to the client without a code", async () => {
    const answer = await consent(await userActor(context), await requestFor("support"), false);
    expect(answer).toMatchObject({
      error: "access_denied",
      state: "s 1",
      iss: "https://oprit.test/api/auth",
    });
    expect(answer.code).toBeUndefined();
  });

  test("a code needs its verifier, and its second use ends what the first one got", async () => {
    const [actor, request] = [await colleague(context, "support"), await requestFor("support")];
    const guess = await redeem(request, (await consent(actor, request)).code, {
      code_verifier: "w".repeat(43),
    });
    expect(guess.error).toBe("invalid_grant");
    const { code } = await consent(actor, request);
    const { access_token } = await redeem(request, code);
    expect(await statusAt("support", access_token)).toBe(200);
    expect((await redeem(request, code)).error).toBe("invalid_grant");
    expect(await statusAt("support", access_token)).toBe(401);
  });

  test("a refresh token works twice within moments, and ends the connection if it comes back later", async () => {
    const { client_id, refresh } = await connect(await colleague(context, "support"), "support");
    const answers = [await refresh(), await refresh()];
    for (const { access_token } of answers) expect(await statusAt("support", access_token)).toBe(200);
    vi.setSystemTime(Date.now() + 11_000);
    onTestFinished(() => vi.useRealTimers());
    expect((await refresh()).error).toBe("invalid_grant");
    expect(await statusAt("support", answers[0].access_token)).toBe(401);
    expect(await countOf("oauth_refresh_tokens", "client_id", client_id)).toBe(0);
  });

  test("a connection outlasts the session in which it was allowed", async () => {
    const actor = await colleague(context, "support");
    const { token, refresh } = await connect(actor, "support");
    await context.pool.query("delete from sessions where user_id = $1", [actor.userId]);
    expect(await statusAt("support", token)).toBe(200);
    expect(await statusAt("support", (await refresh()).access_token)).toBe(200);
  });

  test("a client with a secret must show it", async () => {
    const { client_id, client_secret } = await (
      await register({ token_endpoint_auth_method: "client_secret_post" })
    ).json();
    const request = await requestFor("support", { client_id });
    const { code } = await consent(await colleague(context, "support"), request);
    expect((await redeem(request, code)).error).toBe("invalid_client");
    expect(await statusAt("support", (await redeem(request, code, { client_secret })).access_token)).toBe(
      200,
    );
  });

  test("a client can give its access up", async () => {
    const { token, client_id, refresh_token, refresh } = await connect(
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
});

test("staff see and end their own access, and nobody else's", async () => {
  const [actor, other] = [await colleague(context, "support"), await colleague(context, "support")];
  const { client_id, refresh } = await connect(actor, "support");
  const { refresh_token } = await refresh();
  const { id, token } = await tokenFor(context, actor, "support");
  const accessOf = async (who) => [
    ...(await listAssistants(context, { actor: who })),
    ...(await listTokens(context, { actor: who })),
  ];
  expect(await accessOf(actor)).toMatchObject([
    { name: "Chat", scope: "support" },
    { id, lastUsedAt: null },
  ]);
  expect(await accessOf(other)).toEqual([]);
  const connection = { client_id, scope: "support" };
  await expect(disconnectAssistant(context, { ...connection, actor: other })).rejects.toMatchObject({
    code: "not_found",
  });
  await expect(revokeToken(context, { actor: other, token: id })).rejects.toMatchObject({
    code: "not_found",
  });
  await expect(createToken(context, { actor, email: actor.email, scope: "support" })).rejects.toMatchObject({
    code: "forbidden",
  });

  await disconnectAssistant(context, { ...connection, actor });
  await revokeToken(context, { actor, token });
  expect(await accessOf(actor)).toEqual([]);
  expect((await refresh({ refresh_token })).error).toBe("invalid_grant");
});

test("only hashes are stored, and they go with the account", async () => {
  const actor = await colleague(context, "support");
  const { token, refresh_token } = await connect(actor, "support");
  const personal = await tokenFor(context, actor, "support");
  const tables = ["personal_tokens", "oauth_access_tokens", "oauth_refresh_tokens", "oauth_consents"];
  for (const table of tables) {
    const { rows } = await context.pool.query(`select * from ${table} where user_id = $1`, [actor.userId]);
    expect(rows).toHaveLength(1);
    for (const secret of [token, refresh_token, personal.token])
      expect(JSON.stringify(rows)).not.toContain(secret.slice(-20));
  }
  await deleteAccount(context, actor, { email: actor.email });
  for (const table of tables) expect(await countOf(table, "user_id", actor.userId)).toBe(0);
});

test("expired tokens are forgotten, and so is a client that nobody let in", async () => {
  const { client_id: used } = await connect(await colleague(context, "support"), "support");
  const { client_id: unused } = await requestFor("support");
  const counts = async () => [
    await countOf("oauth_refresh_tokens", "client_id", used),
    await countOf("oauth_clients", "client_id", used),
    await countOf("oauth_clients", "client_id", unused),
  ];
  later(29 * dayMs);
  await forgetLapsedAccess(context);
  expect(await counts()).toEqual([1, 1, 1]);
  later(31 * dayMs);
  await forgetLapsedAccess(context);
  expect(await counts()).toEqual([0, 1, 0]);
});

test.each([
  [registrations, (headers) => register({}, headers)],
  [authorizations, (headers) => authorizeRoute(new Request("https://oprit.test", { headers }))],
  [tokenRequests, (headers) => post(tokenRoute, new URLSearchParams(), headers)],
  [perAddress, (headers) => knock("support", "guess", headers)],
])("past the limit %o an address is told when to come back", async (rule, send) => {
  const headers = { "x-forwarded-for": "192.0.2.1" };
  for (let count = 1; count < rule.limit; count++) await limitRate(context, rule, "192.0.2.1");
  expect((await send(headers)).status).not.toBe(429);
  const refused = await send(headers);
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
});
