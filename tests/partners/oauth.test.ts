import { describe, expect, onTestFinished, test } from "vitest";
import { findPartner } from "@/lib/partners/manage-partners";
import { beginSignIn, disconnectPartner } from "@/lib/partners/sign-in";
import { partners } from "@/lib/partners/tables";
import { authorizedFetch, needsSignIn } from "@/lib/partners/tokens";
import { connect } from "@/lib/platform/database";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";
import { describeWith } from "../support/describe-with";
import { approve } from "../support/partner-site";
import { addSite } from "./support";

async function signIn(context, input = {}) {
  const { url, finish } = await beginSignIn(context, { name: "Boxen", ...input });
  await finish(await approve(url));
  return url.searchParams;
}

async function turnedAway(context) {
  const added = await addSite(context, { oauth: true });
  await expect(added.ask()).rejects.toSatisfy(needsSignIn);
  const renewals = () => added.site.seen.tokenRequests.filter((form) => form.refresh_token).length;
  return { ...added, renewals };
}

async function signedIn(context) {
  const added = await turnedAway(context);
  await signIn(context);
  await added.ask();
  return added;
}

describe.each(engines)("on %s", (engine) => {
  const context = suiteContext({ engine });

  test("a token is renewed 60 seconds early, once for requests that race", async () => {
    const { ask, renewals } = await signedIn(context);
    context.clock.advance({ minutes: 58.9 });
    await ask();
    expect(renewals()).toBe(0);
    context.clock.advance({ minutes: 0.2 });
    await Promise.all(Array.from({ length: 8 }, () => ask()));
    expect(renewals()).toBe(1);
  });

  test("a token is renewed once after a 401, also when requests race", async () => {
    const { site, ask, renewals } = await signedIn(context);
    site.accessTokens.clear();
    for (const { spots } of await Promise.all(Array.from({ length: 8 }, () => ask())))
      expect(spots).toHaveLength(2);
    expect(renewals()).toBe(1);
  });
});

describeWith("PostgreSQL", "instances that share only their database", () => {
  const context = suiteContext();

  test("spend a refresh token once", async () => {
    const { site, partner, renewals } = await signedIn(context);
    const instances = Array.from({ length: 4 }, () => connect(context.pool.options, context.log));
    onTestFinished(() => Promise.all(instances.map(({ pool }) => pool.end())));
    site.accessTokens.clear();
    const send = ({ db }) =>
      authorizedFetch({ ...context, db }, partner)(site.url, { method: "POST", body: "{}" });
    await Promise.all([...instances, ...instances].map(send));
    expect(renewals()).toBe(1);
  });
});

describe("a sign-in", () => {
  const context = suiteContext();

  test("uses PKCE, state and resource, and stores no token in the clear", async () => {
    const { site, ask } = await turnedAway(context);
    expect(Object.fromEntries(await signIn(context))).toMatchObject({
      client_id: "client-1",
      code_challenge_method: "S256",
      state: expect.stringMatching(/^.{32}$/),
      resource: site.url,
      scope: "spots",
    });
    expect((await ask()).spots).toHaveLength(2);
    const { credentials, challenge } = await findPartner(context, "Boxen");
    const stored = [
      credentials,
      ...credentials.split(".").map((part) => Buffer.from(part, "base64url")),
    ].join();
    for (const token of [...site.accessTokens.keys(), ...site.refreshTokens.keys()])
      expect(stored).not.toContain(token);
    expect(challenge).toBeNull();
  });

  test.each([
    ["state", /not the answer to this sign-in/],
    ["iss", /issuer/i],
  ])("with another %s is refused before the code is spent", async (name, sentence) => {
    const { site } = await turnedAway(context);
    const { url, finish } = await beginSignIn(context, { name: "Boxen" });
    const answer = new URL(await approve(url));
    answer.searchParams.set(name, `${site.origin}/other`);
    await expect(finish(answer.href)).rejects.toThrow(sentence);
    expect(site.seen.tokenRequests).toEqual([]);
  });

  test("can use a client that the partner handed out, and keeps it for the next", async () => {
    const { site, ask } = await turnedAway(context);
    await signIn(context, { client: { client_id: "by-hand", client_secret: "its-secret" } });
    expect((await signIn(context)).get("client_id")).toBe("by-hand");
    expect((await ask()).spots).toHaveLength(2);
    expect(site.seen.registrations).toBe(0);
  });

  test("asks for the old and the new scope after a step-up", async () => {
    const { site, ask } = await signedIn(context);
    site.scope = "prices";
    await expect(ask()).rejects.toSatisfy(needsSignIn);
    expect((await signIn(context)).get("scope")).toBe("spots prices");
    expect((await ask()).spots).toHaveLength(2);
  });

  test("is asked for again when the partner withdraws it, with no further renewals", async () => {
    const { site, ask, renewals } = await signedIn(context);
    site.accessTokens.clear();
    site.refreshTokens.clear();
    await expect(ask()).rejects.toSatisfy(needsSignIn);
    await expect(ask()).rejects.toSatisfy(needsSignIn);
    expect(renewals()).toBe(1);
  });

  test("outlives an outage of the token endpoint, and an instance that died while renewing", async () => {
    const { site, ask, renewals } = await signedIn(context);
    site.paths["/oauth/token"] = (response) => response.writeHead(503).end();
    context.clock.advance({ minutes: 59.5 });
    expect((await ask()).spots).toHaveLength(2);
    site.paths = {};
    await context.db.update(partners).set({ renewingUntil: context.clock.now() });
    context.clock.advance({ minutes: 1 });
    expect((await ask()).spots).toHaveLength(2);
    expect(renewals()).toBe(1);
  });

  test("ends at once on a disconnect, also in an open session", async () => {
    const { ask } = await signedIn(context);
    expect(await disconnectPartner(context, "Boxen")).toBe(true);
    await expect(ask()).rejects.toSatisfy(needsSignIn);
  });
});
