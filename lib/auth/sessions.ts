import { eq, lt } from "drizzle-orm";
import type { Actor, UserActor } from "@/lib/core/actor";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { Auth } from "./auth";
import { hasPassedStep, type PasskeyContext } from "./passkeys/passkeys";
import { sessions, userRoles, verifications } from "./tables";

/** Who sent a request, by its session cookie. A mailed code alone makes her an owner, and never staff. */
export async function identify(context: PasskeyContext & { auth: Auth }, headers: Headers): Promise<Actor> {
  const found = await context.auth.api.getSession({ headers });
  if (!found) return { kind: "visitor" };
  const { id, userId } = found.session;
  const actor = await actorOf(context, userId);
  return actor.roles.length === 0 || (await hasPassedStep(context, id))
    ? { ...actor, session: { id, lockedRoles: [] } }
    : { ...actor, roles: [], session: { id, lockedRoles: actor.roles } };
}

/** Roles are read afresh each time, so that revoking one takes effect at once. */
export async function actorOf({ db }: { db: Database }, userId: string): Promise<UserActor> {
  const granted = await db.select().from(userRoles).where(eq(userRoles.userId, userId));
  return { kind: "user", userId, roles: granted.map(({ role }) => role) };
}

/** Ends the session in a request's cookie. Gives the headers that clear the cookie. */
export async function signOut({ auth }: { auth: Auth }, headers: Headers): Promise<Headers> {
  return (await auth.api.signOut({ headers, asResponse: true })).headers;
}

/** An unused code holds an address that may belong to nobody we know. */
export async function eraseLapsedSessions({ db, clock }: Store): Promise<void> {
  await db.delete(sessions).where(lt(sessions.expiresAt, clock.now()));
  await db.delete(verifications).where(lt(verifications.expiresAt, clock.now()));
}
