import { and, desc, eq, gt, or } from "drizzle-orm";
import type { Role } from "@/lib/core/actor";
import { dayMs } from "@/lib/core/brussels-time";
import type { Platform } from "@/lib/platform/context";
import { randomId, randomSecret } from "@/lib/platform/random-id";
import { users } from "../tables";
import { hashToken } from "./hash-token";
import { personalTokens } from "./tables";

type Context = Pick<Platform, "db" | "clock">;

/** Tells it from an OAuth token, and lets a scanner for secrets recognise it. */
export const personalTokenPrefix = "oprit_pat_";

export async function issuePersonalToken(
  { db, clock }: Context,
  { days, ...grant }: { userId: string; scope: Role; name?: string; days: number },
) {
  const [id, token, createdAt] = [randomId(8), personalTokenPrefix + randomSecret(), clock.now()];
  const expiresAt = new Date(createdAt.getTime() + days * dayMs);
  await db.insert(personalTokens).values({ ...grant, id, hash: hashToken(token), createdAt, expiresAt });
  return { id, token, expiresAt };
}

/** Those that have not expired, newest first, of one user or of all. */
export function listPersonalTokens({ db, clock }: Context, userId?: string) {
  const { id, name, scope, createdAt, expiresAt, lastUsedAt } = personalTokens;
  return db
    .select({ id, email: users.email, name, scope, expiresAt, lastUsedAt })
    .from(personalTokens)
    .innerJoin(users, eq(users.id, personalTokens.userId))
    .where(and(gt(expiresAt, clock.now()), userId ? eq(users.id, userId) : undefined))
    .orderBy(desc(createdAt));
}

/** Takes its id, or the token itself, which is all that one has of a token found lying around. */
export async function deletePersonalToken({ db }: Context, idOrToken: string, userId?: string) {
  const { id, hash, scope, name } = personalTokens;
  const [deleted] = await db
    .delete(personalTokens)
    .where(
      and(
        or(eq(id, idOrToken), eq(hash, hashToken(idOrToken))),
        userId ? eq(personalTokens.userId, userId) : undefined,
      ),
    )
    .returning({ id, scope, name });
  return deleted;
}
