import { and, arrayContains, desc, eq, gt, isNull, sql } from "drizzle-orm";
import type { Role } from "@/lib/core/actor";
import type { Platform } from "@/lib/platform/context";
import { refreshScope } from "./oauth-server";
import { oauthAccessTokens, oauthClients, oauthRefreshTokens as tokens } from "./tables";

type Context = Pick<Platform, "db" | "clock">;

/** The OAuth clients that can act for a user, one line for each client and server. */
export function listConnections({ db, clock }: Context, userId: string) {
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

/** Says whether there was one. */
export async function deleteConnection(
  { db }: Context,
  { userId, clientId, scope }: { userId: string; clientId: string; scope: Role },
): Promise<boolean> {
  const deleteFrom = (table: typeof tokens | typeof oauthAccessTokens) =>
    db
      .delete(table)
      .where(
        and(eq(table.userId, userId), eq(table.clientId, clientId), arrayContains(table.scopes, [scope])),
      )
      .returning({ id: table.id });
  return [...(await deleteFrom(tokens)), ...(await deleteFrom(oauthAccessTokens))].length > 0;
}
