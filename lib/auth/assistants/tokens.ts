import { createHash } from "node:crypto";
import { and, arrayContains, desc, eq, gt, isNull, lt, notInArray, sql } from "drizzle-orm";
import type { Role, UserActor } from "@/lib/core/actor";
import { dayMs } from "@/lib/core/brussels-time";
import type { Platform, Store } from "@/lib/platform/context";
import { actorOf } from "../sessions";
import { users } from "../tables";
import { refreshScope, staffResource } from "./metadata";
import { oauthAccessTokens, oauthClients, oauthConsents, oauthRefreshTokens, personalTokens } from "./tables";

type Context = Pick<Platform, "db" | "clock" | "settings">;

/** Tells it from an OAuth token, and lets a scanner for secrets recognise it. */
export const personalTokenPrefix = "oprit_pat_";

/** A token is long and random, so a fast hash without salt cannot be reversed. */
export const hashToken = (token: string) => createHash("sha256").update(token).digest("base64url");

export interface Bearer {
  /** With her roles as they are now, which need not include the scope's. */
  actor: UserActor;
  /** The name of the token, or of the client that holds it. */
  assistant: string | null;
}

/** For whom a token acts, if it is live and was issued for the server of this scope. */
export async function identifyBearer(
  context: Context,
  token: string,
  scope: Role,
): Promise<Bearer | undefined> {
  const find = token.startsWith(personalTokenPrefix) ? findPersonal : findGranted;
  const [holder] = await find(context, hashToken(token), scope);
  return holder && { actor: await actorOf(context, holder.userId), assistant: holder.name || null };
}

function findPersonal({ db, clock }: Context, tokenHash: string, role: Role) {
  const { hash, scope, expiresAt, userId, name } = personalTokens;
  return db
    .update(personalTokens)
    .set({ lastUsedAt: clock.now() })
    .where(and(eq(hash, tokenHash), eq(scope, role), gt(expiresAt, clock.now())))
    .returning({ userId, name });
}

function findGranted(context: Context, tokenHash: string, role: Role) {
  const { token, scopes, resources, expiresAt, revoked, userId, clientId } = oauthAccessTokens;
  return context.db
    .select({ userId, name: oauthClients.name })
    .from(oauthAccessTokens)
    .innerJoin(oauthClients, eq(oauthClients.clientId, clientId))
    .where(
      and(
        eq(token, tokenHash),
        arrayContains(resources, [staffResource(context, role)]),
        arrayContains(scopes, [role]),
        gt(expiresAt, context.clock.now()),
        isNull(revoked),
      ),
    );
}

/** The OAuth clients that can act for a user, one line for each client and server. */
export function listConnections({ db, clock }: Store, userId: string) {
  const tokens = oauthRefreshTokens;
  const scope = sql<Role>`(array_remove(${tokens.scopes}, ${refreshScope}))[1]`;
  const { clientId, name, redirectUris } = oauthClients;
  const renewedAt = sql`max(${tokens.createdAt})`.mapWith(tokens.createdAt);
  const expiresAt = sql`max(${tokens.expiresAt})`.mapWith(tokens.expiresAt);
  return db
    .select({ scope, clientId, name, redirectUris, renewedAt, expiresAt })
    .from(tokens)
    .innerJoin(oauthClients, eq(clientId, tokens.clientId))
    .where(
      and(
        eq(tokens.userId, userId),
        isNull(tokens.revoked),
        gt(tokens.expiresAt, clock.now()),
        sql`${scope} is not null`,
      ),
    )
    .groupBy(sql`1`, oauthClients.id)
    .orderBy(desc(renewedAt));
}

/** Those that have not expired, newest first, of one user or of all. */
export function listPersonalTokens({ db, clock }: Store, userId?: string) {
  const { id, name, scope, createdAt, expiresAt, lastUsedAt } = personalTokens;
  return db
    .select({ id, email: users.email, name, scope, expiresAt, lastUsedAt })
    .from(personalTokens)
    .innerJoin(users, eq(users.id, personalTokens.userId))
    .where(and(gt(expiresAt, clock.now()), userId ? eq(users.id, userId) : undefined))
    .orderBy(desc(createdAt));
}

const unusedClientDays = 30;

/** Expired tokens, and the clients that registered and that nobody let in. */
export async function eraseLapsedAccess({ db, clock }: Store): Promise<void> {
  const now = clock.now();
  for (const tokens of [personalTokens, oauthAccessTokens, oauthRefreshTokens])
    await db.delete(tokens).where(lt(tokens.expiresAt, now));
  await db
    .delete(oauthClients)
    .where(
      and(
        lt(oauthClients.createdAt, new Date(now.getTime() - unusedClientDays * dayMs)),
        notInArray(oauthClients.clientId, db.select({ id: oauthConsents.clientId }).from(oauthConsents)),
      ),
    );
}
