import { and, eq, gt, isNotNull } from "drizzle-orm";
import ipaddr from "ipaddr.js";
import { hourMs } from "@/lib/core/brussels-time";
import type { Platform, Store } from "@/lib/platform/context";
import { type Passkey, passkeySteps, passkeys } from "./tables";

export type PasskeyContext = Pick<Platform, "db" | "clock" | "settings">;

/** A long working day. */
export const stepHours = 10;

export const stepPath = "/sign-in/passkey";
export const passkeysPath = "/staff/passkeys";

/** Browsers tie a passkey to a host's name, and allow plain HTTP only on their own machine. */
export function allowsPasskeys(publicUrl: string): boolean {
  const { protocol, hostname } = new URL(publicUrl);
  if (ipaddr.isValid(hostname.replace(/^\[|\]$/g, ""))) return false;
  return protocol === "https:" || /(^|\.)localhost$/.test(hostname);
}

export const passkeyHost = ({ settings }: Pick<Platform, "settings">) =>
  new URL(settings.PUBLIC_URL).hostname;

/** Oldest first, with those of an earlier `PUBLIC_URL`. */
export function passkeysOf({ db }: Pick<Platform, "db">, userId: string): Promise<Passkey[]> {
  return db.select().from(passkeys).where(eq(passkeys.userId, userId)).orderBy(passkeys.createdAt);
}

export const usableOf = (context: Pick<Platform, "settings">, keys: Passkey[]) =>
  keys.filter(({ host }) => host === passkeyHost(context));

export async function hasPassedStep({ db, clock, settings }: PasskeyContext, id: string): Promise<boolean> {
  const { sessionId, passkeyId, expiresAt } = passkeySteps;
  const withPasskey = settings.mode === "demo" ? undefined : isNotNull(passkeyId);
  return (await db.$count(passkeySteps, and(eq(sessionId, id), gt(expiresAt, clock.now()), withPasskey))) > 0;
}

export async function recordStep(
  { db, clock }: Store,
  sessionId: string,
  passkeyId: string | null,
): Promise<void> {
  const step = { passkeyId, expiresAt: new Date(clock.now().getTime() + stepHours * hourMs) };
  await db
    .insert(passkeySteps)
    .values({ sessionId, ...step })
    .onConflictDoUpdate({ target: passkeySteps.sessionId, set: step });
}
