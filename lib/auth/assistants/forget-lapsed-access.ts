import { and, lt, notInArray } from "drizzle-orm";
import { dayMs } from "@/lib/core/brussels-time";
import type { Platform } from "@/lib/platform/context";
import { oauthAccessTokens, oauthClients, oauthConsents, oauthRefreshTokens, personalTokens } from "./tables";

const unusedClientDays = 30;

/** Expired tokens, and the clients that registered and that nobody let in. */
export async function eraseLapsedAccess({ db, clock }: Pick<Platform, "db" | "clock">): Promise<void> {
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
