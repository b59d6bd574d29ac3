import { eq } from "drizzle-orm";
import {
  allowsPasskeys,
  hasPassedStep,
  type PasskeyContext,
  passkeysOf,
  usableOf,
} from "@/lib/auth/passkeys/passkeys";
import { sessions, users } from "@/lib/auth/tables";
import { type Actor, isStaff, needsPasskey, roles } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";

/** By session, so that someone who only has her mailbox cannot use up her tries. Sign-in mails bound the sessions. */
const perSession: RateRule = { name: "passkey", limit: 30, windowSeconds: 900, shared: true };

/** The browser session of a member of staff, whether or not it has passed the step. */
export function staffSessionOf(actor: Actor) {
  if (actor.kind === "visitor") throw new AppError("forbidden", "signed_out");
  if (actor.kind !== "user" || !actor.session || !(isStaff(actor, ...roles) || needsPasskey(actor, ...roles)))
    throw new AppError("forbidden", "general");
  return { userId: actor.userId, sessionId: actor.session.id };
}

/** Counts one question to her device, or one answer from it. Gives the session's id. */
export async function countTry(context: PasskeyContext, actor: Actor): Promise<string> {
  const { sessionId } = staffSessionOf(actor);
  if (!allowsPasskeys(context.settings.PUBLIC_URL)) throw new AppError("forbidden", "passkey_address");
  await limitRate(context, perSession, sessionId);
  return sessionId;
}

export type Holder = Awaited<ReturnType<typeof lockHolder>>;

/** Changes to one person's passkeys take turns, and each sees what the one before it did to her session. */
export function withHolder<Result>(
  context: PasskeyContext,
  actor: Actor,
  work: (within: PasskeyContext, holder: Holder) => Promise<Result>,
): Promise<Result> {
  return context.db.transaction(async (db) => {
    const within = { ...context, db };
    return work(within, await lockHolder(within, actor));
  });
}

async function lockHolder(context: PasskeyContext, actor: Actor) {
  const { db } = context;
  const { userId, sessionId } = staffSessionOf(actor);
  const [user] = await db.select().from(users).where(eq(users.id, userId)).for("no key update");
  const [session] = await db.select().from(sessions).where(eq(sessions.id, sessionId)).for("key share");
  if (!user || !session) throw new AppError("forbidden", "signed_out");
  const keys = await passkeysOf(context, userId);
  const hasPassed = await hasPassedStep(context, sessionId);
  return { userId, sessionId, email: user.email, keys, usable: usableOf(context, keys), hasPassed };
}
