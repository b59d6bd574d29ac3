import { setTimeout as pause } from "node:timers/promises";
import {
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type FetchLike,
  type OAuthDiscoveryState,
  OAuthError,
  refreshAuthorization,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
} from "@modelcontextprotocol/client";
import { and, eq, isNull, lte, or } from "drizzle-orm";
import type { Platform } from "@/lib/platform/context";
import { openSealed, sealText } from "@/lib/platform/sealed-text";
import { guardedFetch, requestLimits } from "./guarded-fetch";
import { type Partner, partners } from "./tables";

/** The outcome of a sign-in. */
interface Credentials {
  client: StoredOAuthClientInformation;
  /** Who issued the tokens, and so the only one to get the refresh token. Each sign-in looks again. */
  server: OAuthDiscoveryState;
  /** What was asked for, which a server need not repeat with its tokens. */
  scope?: string;
  /** Absent once the partner has withdrawn them. */
  tokens?: StoredOAuthTokens;
  /** In milliseconds since 1970. */
  expiresAt?: number;
}

interface HeldCredentials extends Credentials {
  /** As stored. It differs after every write, and so tells whether another request was first. */
  sealed: string;
}

const renewEarlySeconds = 60;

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

/** Outlasts the request that it covers, and lapses if its holder dies. */
const leaseMilliseconds = (requestLimits.seconds + 10) * 1000;
const waiting = { times: 80, milliseconds: 100 };
const withdrawn = ["invalid_grant", "invalid_client", "unauthorized_client"];

/**
 * The credentials that follow `stale`. A refresh token may work only once, so of all requests on all
 * instances one spends it and the others wait for the outcome. That one holds a lease, not a lock: a
 * transaction would stall the embedded database for as long as the partner takes.
 */
async function renewTokens(
  context: Platform,
  partner: Partner,
  { sealed, ...stale }: HeldCredentials,
): Promise<HeldCredentials | undefined> {
  const { db, clock } = context;
  const unchanged = and(eq(partners.id, partner.id), eq(partners.credentials, sealed));

  for (let waited = 0; waited < waiting.times; waited++) {
    const [lease] = await db
      .update(partners)
      .set({ renewingUntil: new Date(+clock.now() + leaseMilliseconds) })
      .where(and(unchanged, or(isNull(partners.renewingUntil), lte(partners.renewingUntil, clock.now()))))
      .returning({ id: partners.id });
    if (lease) {
      let credentials = sealed;
      try {
        credentials = await seal(context, await refresh(context, partner, stale));
      } finally {
        await db.update(partners).set({ credentials, renewingUntil: null }).where(unchanged);
      }
    }
    const current = await readCredentials(context, partner.id);
    if (current?.sealed !== sealed) return current;
    await pause(waiting.milliseconds);
  }
  throw new Error("Another request is still renewing the tokens");
}

async function refresh(context: Platform, partner: Partner, stale: Credentials): Promise<Credentials> {
  const { client, server, tokens } = stale;
  const signedOut = { ...stale, tokens: undefined, expiresAt: undefined };
  if (!tokens?.refresh_token) return signedOut;
  try {
    const renewed = await refreshAuthorization(server.authorizationServerUrl, {
      metadata: server.authorizationServerMetadata,
      clientInformation: client,
      refreshToken: tokens.refresh_token,
      resource: server.resourceMetadata?.resource,
      fetchFn: guardedFetch(partner),
    });
    return { ...stale, ...receivedTokens(context, renewed) };
  } catch (error) {
    if (error instanceof OAuthError && withdrawn.includes(error.code)) return signedOut;
    throw error;
  }
}

const purpose = "partner credentials";

export function seal({ settings }: Pick<Platform, "settings">, credentials: Credentials): Promise<string> {
  return sealText(settings, purpose, JSON.stringify(credentials));
}

/** Undefined too after a change of `APP_SECRET`, which thus asks for a new sign-in. */
export async function readCredentials(
  context: Pick<Platform, "db" | "settings">,
  partnerId: string,
): Promise<HeldCredentials | undefined> {
  const [row] = await context.db
    .select({ sealed: partners.credentials })
    .from(partners)
    .where(eq(partners.id, partnerId));
  if (!row?.sealed) return undefined;
  const opened = await openSealed(context.settings, purpose, row.sealed);
  return opened === undefined ? undefined : { ...JSON.parse(opened), sealed: row.sealed };
}

export function receivedTokens({ clock }: Pick<Platform, "clock">, tokens: StoredOAuthTokens) {
  const { expires_in } = tokens;
  return { tokens, expiresAt: expires_in === undefined ? undefined : +clock.now() + expires_in * 1000 };
}
