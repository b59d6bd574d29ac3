import { and, eq, or } from "drizzle-orm";
import { z } from "zod";
import { personalTokens } from "@/lib/auth/assistants/tables";
import { hashToken, listPersonalTokens, personalTokenPrefix } from "@/lib/auth/assistants/tokens";
import { userRoles, users } from "@/lib/auth/tables";
import { type Actor, requireStaff, roles } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { dayMs } from "@/lib/core/brussels-time";
import { emailInput, numeric, optional, parseInput, text } from "@/lib/core/input";
import { randomId, randomSecret } from "@/lib/platform/ids-and-secrets";
import { recordAudit } from "./audit-log";
import type { StaffContext, StaffInput } from "./context";

export const tokenDays = { usual: 90, max: 365 };

const tokenInput = z.object({
  email: emailInput,
  scope: z.enum(roles),
  name: optional(text(100).refine((name) => !/\p{Cc}/u.test(name))),
  days: optional(numeric(z.int().min(1).max(tokenDays.max))),
});

/** The token is given once. Only its hash is kept. */
export async function createToken(
  context: StaffContext,
  input: StaffInput<"email" | "scope" | "name" | "days">,
) {
  if (input.actor.kind !== "operator") throw new AppError("forbidden", "general");
  const { email, scope, name, days = tokenDays.usual } = parseInput(tokenInput, input);
  return context.db.transaction(async (db) => {
    const [holder] = await db
      .select({ userId: users.id })
      .from(users)
      .innerJoin(userRoles, eq(userRoles.userId, users.id))
      .where(and(eq(users.email, email), eq(userRoles.role, scope)));
    if (!holder) throw new AppError("forbidden", "token_role", { params: { email, role: scope } });
    const [id, token, createdAt] = [randomId(8), personalTokenPrefix + randomSecret(), context.clock.now()];
    const expiresAt = new Date(createdAt.getTime() + days * dayMs);
    await db
      .insert(personalTokens)
      .values({ ...holder, id, hash: hashToken(token), scope, name, createdAt, expiresAt });
    await recordAudit({ ...context, db }, input.actor, {
      action: "create_token",
      area: scope,
      subjects: [email, id],
      assistant: name,
    });
    return { id, token, expiresAt };
  });
}

export async function listTokens(context: StaffContext, { actor }: StaffInput) {
  return listPersonalTokens(context, holderOf(actor));
}

/** Takes its id, or the token itself, which is all that one has of a token found lying around. */
export async function revokeToken(context: StaffContext, input: StaffInput<"token">): Promise<string> {
  const holder = holderOf(input.actor);
  const { token } = parseInput(z.object({ token: text(100) }), input);
  return context.db.transaction(async (db) => {
    const { id, hash, userId } = personalTokens;
    const [revoked] = await db
      .delete(personalTokens)
      .where(and(or(eq(id, token), eq(hash, hashToken(token))), holder ? eq(userId, holder) : undefined))
      .returning();
    if (!revoked) throw new AppError("not_found", "access");
    await recordAudit({ ...context, db }, input.actor, {
      action: "revoke_token",
      area: revoked.scope,
      subjects: [revoked.id],
      assistant: revoked.name,
    });
    return revoked.id;
  });
}

/** A member of staff reaches her own tokens, and the operator everyone's. */
function holderOf(actor: Actor): string | undefined {
  requireStaff(actor, ...roles);
  return actor.kind === "user" ? actor.userId : undefined;
}
