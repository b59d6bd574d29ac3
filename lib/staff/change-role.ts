import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { userRoles, users } from "@/lib/auth/tables";
import { ensureUser } from "@/lib/auth/users";
import { roles } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { emailInput, parseInput } from "@/lib/core/input";
import type { Database } from "@/lib/platform/database";
import { recordAudit } from "./audit-log";
import type { StaffContext, StaffInput } from "./context";

const roleInput = z.object({ email: emailInput, role: z.enum(roles) });

type RoleInput = StaffInput<"email" | "role">;

/** Creates the user if she is new. Says whether anything changed. */
export function grantRole(context: StaffContext, input: RoleInput): Promise<boolean> {
  return changeRole(context, input, "grant_role", async (db, { email, role }) =>
    db
      .insert(userRoles)
      .values({ userId: await ensureUser({ db }, email), role })
      .onConflictDoNothing()
      .returning(),
  );
}

/** Says whether she had the role. */
export function revokeRole(context: StaffContext, input: RoleInput): Promise<boolean> {
  return changeRole(context, input, "revoke_role", (db, { email, role }) => {
    const user = db.select({ id: users.id }).from(users).where(eq(users.email, email));
    return db
      .delete(userRoles)
      .where(and(inArray(userRoles.userId, user), eq(userRoles.role, role)))
      .returning();
  });
}

async function changeRole(
  context: StaffContext,
  input: RoleInput,
  action: "grant_role" | "revoke_role",
  change: (db: Database, grant: z.output<typeof roleInput>) => Promise<unknown[]>,
): Promise<boolean> {
  if (input.actor.kind !== "operator") throw new AppError("forbidden", "general");
  const grant = parseInput(roleInput, input);
  return context.db.transaction(async (db) => {
    if ((await change(db, grant)).length === 0) return false;
    const entry = { action, area: null, subjects: [grant.email], details: { role: grant.role } };
    await recordAudit({ ...context, db }, input.actor, entry);
    return true;
  });
}
