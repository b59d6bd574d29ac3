import { setTimeout as pause } from "node:timers/promises";
import { OAuthError, refreshAuthorization } from "@modelcontextprotocol/client";
import { and, eq, isNull, lte, or } from "drizzle-orm";
import type { Platform } from "@/lib/platform/context";
import { guardedFetch, requestLimits } from "../client/guarded-fetch";
import { type Partner, partners } from "../tables";
import { type Credentials, type HeldCredentials, readCredentials, receivedTokens, seal } from "./credentials";

/** Outlasts the request that it covers, and lapses if its holder dies. */
const leaseMilliseconds = (requestLimits.seconds + 10) * 1000;
const waiting = { times: 80, milliseconds: 100 };
const withdrawn = ["invalid_grant", "invalid_client", "unauthorized_client"];

/**
 * The credentials that follow `stale`. A refresh token may work only once, so of all requests on all
 * instances one spends it and the others wait for the outcome. That one holds a lease, not a lock: a
 * transaction would stall the embedded database for as long as the partner takes.
 */
export async function renewTokens(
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
