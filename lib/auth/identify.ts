import { eq } from "drizzle-orm";
import type { Actor, UserActor } from "@/lib/core/actor";
import type { Database } from "@/lib/platform/database";
import type { Auth } from "./auth";
import { userRoles } from "./tables";

/** Who sent a request, by its session cookie. */
export async function identify(context: { db: Database; auth: Auth }, headers: Headers): Promise<Actor> {
  const session = await context.auth.api.getSession({ headers });
  return session ? actorOf(context, session.user.id) : { kind: "guest" };
}

/** Roles are read afresh each time, so that revoking one takes effect at once. */
export async function actorOf({ db }: { db: Database }, userId: string): Promise<UserActor> {
  const granted = await db.select().from(userRoles).where(eq(userRoles.userId, userId));
  return { kind: "user", userId, roles: granted.map(({ role }) => role) };
}
