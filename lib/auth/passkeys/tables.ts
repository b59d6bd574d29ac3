import type { AuthenticatorTransportFuture } from "@simplewebauthn/server";
import { bigint, pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "@/lib/platform/columns";

export const passkeys = pgTable("passkeys", {
  /** The credential's id, which her device chose. Like the public key, it is in base64url. */
  id: text().primaryKey(),
  userId: text().notNull(),
  name: text(),
  /** A browser offers a passkey only to the host that it was made for. */
  host: text().notNull(),
  publicKey: text().notNull(),
  counter: bigint({ mode: "number" }).notNull(),
  transports: text().array().$type<AuthenticatorTransportFuture[]>().notNull(),
  createdAt: instant().notNull(),
  lastUsedAt: instant(),
});

export type Passkey = typeof passkeys.$inferSelect;

/** What a session's device was last asked to sign. */
export const passkeyChallenges = pgTable("passkey_challenges", {
  sessionId: text().primaryKey(),
  challenge: text().notNull(),
  expiresAt: instant().notNull(),
});

/** The sessions that have passed the second step. */
export const passkeySteps = pgTable("passkey_steps", {
  sessionId: text().primaryKey(),
  /** None where the demo let her go on without. */
  passkeyId: text(),
  expiresAt: instant().notNull(),
});
