import { and, eq, sql } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { ensureUser } from "@/lib/auth/users";
import { randomId } from "@/lib/platform/ids-and-secrets";

export const visitor = { kind: "visitor" };

/** A signed-in user with her `email`. Without an address she is new. She has the name and phone to publish with. */
export async function userActor(context, email = `${randomId(8)}@example.com`, roles = []) {
  const userId = await ensureUser(context, email);
  await context.db
    .update(users)
    .set({ name: "Test owner", phone: sql`coalesce(${users.phone}, '+32 470 99 88 77')` })
    .where(and(eq(users.id, userId), eq(users.name, "")));
  return { kind: "user", userId, roles, email };
}
