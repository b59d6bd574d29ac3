import {
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type FetchLike,
} from "@modelcontextprotocol/client";
import { eq } from "drizzle-orm";
import type { Platform } from "@/lib/platform/context";
import { guardedFetch } from "../client/guarded-fetch";
import { type Partner, partners } from "../tables";
import { type Credentials, type HeldCredentials, readCredentials } from "./credentials";
import { renewTokens } from "./renew-tokens";

export const renewEarlySeconds = 60;

const signInNeeded = "SignInNeeded";

/** Whether a call failed for want of a sign-in, or of a wider one. */
export function needsSignIn(error: unknown): boolean {
  return error instanceof Error && (error.name === signInNeeded || needsSignIn(error.cause));
}

/**
 * Sends the partner's token, renewed early and once after a 401. The SDK's own hook is not told which
 * token was refused, so requests that race would each renew.
 */
export function authorizedFetch(context: Platform, partner: Partner): FetchLike {
  const fetch = guardedFetch(partner);
  return async (url, init) => {
    function send(credentials: Credentials | undefined) {
      const headers = new Headers(init?.headers);
      if (credentials?.tokens) headers.set("authorization", `Bearer ${credentials.tokens.access_token}`);
      return fetch(url, { ...init, headers });
    }

    const held = await freshCredentials(context, partner);
    let response = await send(held);
    if (response.status === 401 && held?.tokens) {
      await response.body?.cancel();
      const renewed = await renewTokens(context, partner, held);
      if (renewed?.tokens) response = await send(renewed);
    }

    const { error, scope, resourceMetadataUrl } = extractWWWAuthenticateParams(response);
    if (response.status !== 401 && !(response.status === 403 && error === "insufficient_scope"))
      return response;
    await response.body?.cancel();
    await rememberChallenge(context, partner, scope, resourceMetadataUrl);
    const advice = `It asks for a sign-in. Run: oprit partners connect "${partner.name}"`;
    throw Object.assign(new Error(advice), { name: signInNeeded });
  };
}

async function freshCredentials(context: Platform, partner: Partner): Promise<HeldCredentials | undefined> {
  const held = await readCredentials(context, partner.id);
  if (!held?.tokens?.refresh_token || held.expiresAt === undefined) return held;
  const millisecondsLeft = held.expiresAt - +context.clock.now();
  if (millisecondsLeft > renewEarlySeconds * 1000) return held;
  return renewTokens(context, partner, held).catch((error) => {
    if (millisecondsLeft <= 0) throw error;
    context.log.warn({ err: error, partner: partner.name }, "A partner's token could not be renewed early");
    return held;
  });
}

/** Each tool may want a scope of its own, so the scopes add up until the next sign-in. */
async function rememberChallenge({ db }: Platform, { id }: Partner, scope?: string, metadataUrl?: URL) {
  const [row] = await db.select({ earlier: partners.challenge }).from(partners).where(eq(partners.id, id));
  const challenge = {
    scope: computeScopeUnion(row?.earlier?.scope, scope),
    resourceMetadataUrl: metadataUrl?.href ?? row?.earlier?.resourceMetadataUrl,
  };
  await db.update(partners).set({ challenge }).where(eq(partners.id, id));
}
