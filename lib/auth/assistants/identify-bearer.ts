import { and, arrayContains, eq, gt, isNull } from "drizzle-orm";
import type { Role, UserActor } from "@/lib/core/actor";
import type { Platform } from "@/lib/platform/context";
import { actorOf } from "../identify";
import { hashToken } from "./hash-token";
import { personalTokenPrefix } from "./personal-tokens";
import { staffResource } from "./staff-resource";
import { oauthAccessTokens, oauthClients, personalTokens } from "./tables";

type Context = Pick<Platform, "db" | "clock" | "settings">;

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
