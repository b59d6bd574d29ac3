import { and, eq } from "drizzle-orm";
import { z } from "zod";
import {
  deletePersonalToken,
  issuePersonalToken,
  listPersonalTokens,
} from "@/lib/auth/assistants/personal-tokens";
import { userRoles, users } from "@/lib/auth/tables";
import { requireStaff } from "@/lib/bookings/staff";
import { type Actor, roles } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { emailInput, numeric, optional, parseInput, text } from "@/lib/core/input";
import { recordAudit } from "../audit/record-audit";
import type { StaffContext, StaffInput } from "../context";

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
    const issued = await issuePersonalToken({ ...context, db }, { ...holder, scope, name, days });
    await recordAudit({ ...context, db }, input.actor, {
      action: "create_token",
      area: scope,
      subjects: [email, issued.id],
      assistant: name,
    });
    return issued;
  });
}

export async function listTokens(context: StaffContext, { actor }: StaffInput) {
  return listPersonalTokens(context, holderOf(actor));
}

export async function revokeToken(context: StaffContext, input: StaffInput<"token">): Promise<string> {
  const holder = holderOf(input.actor);
  const { token } = parseInput(z.object({ token: text(100) }), input);
  return context.db.transaction(async (db) => {
    const revoked = await deletePersonalToken({ ...context, db }, token, holder);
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
