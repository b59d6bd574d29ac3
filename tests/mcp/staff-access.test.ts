import { beforeEach, describe, expect, test } from "vitest";
import { GET as authorizeRoute } from "@/app/api/auth/oauth2/authorize/route";
import { POST as tokenRoute } from "@/app/api/auth/oauth2/token/route";
import { deleteAccount } from "@/lib/accounts/delete-account";
import { authorizations, registrations, tokenRequests } from "@/lib/auth/assistants/client-endpoints";
import { eraseLapsedAccess } from "@/lib/auth/assistants/tokens";
import { roles } from "@/lib/core/actor";
import { dayMs, hourMs } from "@/lib/core/brussels-time";
import { perAddress, perUser } from "@/lib/mcp/staff/serve-staff";
import { limitRate } from "@/lib/platform/rate-limit";
import { revokeRole } from "@/lib/staff/change-role";
import { disconnectAssistant, listAssistants } from "@/lib/staff/connect-assistant";
import { createToken, listTokens, revokeToken } from "@/lib/staff/personal-tokens";
import { userActor } from "../support/actors";
import { connect, countOf, post, register, requestFor } from "./oauth-client";
import { routeContext } from "./route";
import { colleague, listToolsAt, operator, statusAt, tokenFor } from "./staff";

const context = routeContext();
// better-auth dates its tokens by the machine's clock.
beforeEach(() => context.clock.set(new Date()));
const later = (ms) => context.clock.set(new Date(Date.now() + ms));

const otherThan = (role) => roles.find((each) => each !== role);

const kinds = {
  "a personal token": {
    issue: (actor, role) => tokenFor(context, actor, role, { days: 1 }),
    revoke: (_, { id }) => revokeToken(context, { actor: operator, token: id }),
    lastsMs: dayMs,
  },
  "an OAuth token": {
    issue: (actor, role) => connect(context, actor, role),
    revoke: (actor, { client_id }, scope) => disconnectAssistant(context, { actor, client_id, scope }),
    lastsMs: hourMs,
  },
};

describe.each(roles)("/mcp/%s", (role) => {
  test.each([undefined, "made-up", "oprit_pat_made-up"])(
    "points the token %s to its metadata",
    async (token) => {
      const { status, headers } = await listToolsAt(role, token);
      expect(status).toBe(401);
      expect(headers.get("www-authenticate")).toContain(
        `resource_metadata="https://oprit.test/.well-known/oauth-protected-resource/mcp/${role}"`,
      );
      expect(headers.get("www-authenticate")).toContain(`scope="${role}"`);
    },
  );

  test("gives no token of either kind to an ordinary user, or to the other role", async () => {
    for (const actor of [await userActor(context), await colleague(context, otherThan(role))]) {
      await expect(connect(context, actor, role)).rejects.toMatchObject({ code: "forbidden" });
      await expect(tokenFor(context, actor, role)).rejects.toMatchObject({ reason: "token_role" });
    }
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

test("staff see and end their own access, and nobody else's", async () => {
  const [actor, other] = [await colleague(context, "support"), await colleague(context, "support")];
  const { client_id, refresh } = await connect(context, actor, "support");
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
  const { token, refresh_token } = await connect(context, actor, "support");
  const personal = await tokenFor(context, actor, "support");
  const tables = ["personal_tokens", "oauth_access_tokens", "oauth_refresh_tokens", "oauth_consents"];
  for (const table of tables) {
    const { rows } = await context.pool.query(`select * from ${table} where user_id = $1`, [actor.userId]);
    expect(rows).toHaveLength(1);
    for (const secret of [token, refresh_token, personal.token])
      expect(JSON.stringify(rows)).not.toContain(secret.slice(-20));
  }
  await deleteAccount(context, { actor, email: actor.email });
  for (const table of tables) expect(await countOf(context, table, "user_id", actor.userId)).toBe(0);
});

test("expired tokens are erased, and so is a client that nobody let in", async () => {
  const { client_id: used } = await connect(context, await colleague(context, "support"), "support");
  const { client_id: unused } = await requestFor("support");
  const counts = async () => [
    await countOf(context, "oauth_refresh_tokens", "client_id", used),
    await countOf(context, "oauth_clients", "client_id", used),
    await countOf(context, "oauth_clients", "client_id", unused),
  ];
  later(29 * dayMs);
  await eraseLapsedAccess(context);
  expect(await counts()).toEqual([1, 1, 1]);
  later(31 * dayMs);
  await eraseLapsedAccess(context);
  expect(await counts()).toEqual([0, 1, 0]);
});

test.each([
  [registrations, (headers) => register({}, headers)],
  [authorizations, (headers) => authorizeRoute(new Request("https://oprit.test", { headers }))],
  [tokenRequests, (headers) => post(tokenRoute, new URLSearchParams(), headers)],
  [perAddress, (headers) => listToolsAt("support", "guess", headers)],
])("past the limit %o an address is told when to come back", async (rule, send) => {
  const headers = { "x-forwarded-for": "192.0.2.1" };
  for (let count = 1; count < rule.limit; count++) await limitRate(context, rule, "192.0.2.1");
  expect((await send(headers)).status).not.toBe(429);
  const refused = await send(headers);
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
});

test("a colleague's limit holds for all her tokens, and leaves the others alone", async () => {
  const [busy, other] = [await colleague(context, "support"), await colleague(context, "support")];
  const statusFor = async (actor) => statusAt("support", (await tokenFor(context, actor, "support")).token);
  for (let count = 1; count < perUser.limit; count++) await limitRate(context, perUser, busy.userId);
  expect([await statusFor(busy), await statusFor(busy), await statusFor(other)]).toEqual([200, 429, 200]);
});
