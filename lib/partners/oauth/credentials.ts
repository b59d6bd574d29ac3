import { hkdfSync } from "node:crypto";
import type {
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from "@modelcontextprotocol/client";
import { eq } from "drizzle-orm";
import { CompactEncrypt, compactDecrypt } from "jose";
import type { Platform } from "@/lib/platform/context";
import { partners } from "../tables";

/** The outcome of a sign-in. */
export interface Credentials {
  client: StoredOAuthClientInformation;
  /** Who issued the tokens, and so the only one to get the refresh token. Each sign-in looks again. */
  server: OAuthDiscoveryState;
  /** What was asked for, which a server need not repeat with its tokens. */
  scope?: string;
  /** Absent once the partner has withdrawn them. */
  tokens?: StoredOAuthTokens;
  /** In milliseconds since 1970. */
  expiresAt?: number;
}

export interface HeldCredentials extends Credentials {
  /** As stored. It differs after every write, and so tells whether another request was first. */
  sealed: string;
}

const keyOf = ({ settings }: Pick<Platform, "settings">) =>
  new Uint8Array(hkdfSync("sha256", settings.APP_SECRET, "", "partner credentials", 32));

export function seal(context: Pick<Platform, "settings">, credentials: Credentials): Promise<string> {
  return new CompactEncrypt(Buffer.from(JSON.stringify(credentials)))
    .setProtectedHeader({ alg: "dir", enc: "A256GCM" })
    .encrypt(keyOf(context));
}

/** Undefined too after a change of `APP_SECRET`, which thus asks for a new sign-in. */
export async function readCredentials(
  context: Pick<Platform, "db" | "settings">,
  partnerId: string,
): Promise<HeldCredentials | undefined> {
  const [row] = await context.db
    .select({ sealed: partners.credentials })
    .from(partners)
    .where(eq(partners.id, partnerId));
  if (!row?.sealed) return undefined;
  const opened = await compactDecrypt(row.sealed, keyOf(context)).catch(() => undefined);
  return opened && { ...JSON.parse(Buffer.from(opened.plaintext).toString()), sealed: row.sealed };
}

export function receivedTokens({ clock }: Pick<Platform, "clock">, tokens: StoredOAuthTokens) {
  const { expires_in } = tokens;
  return { tokens, expiresAt: expires_in === undefined ? undefined : +clock.now() + expires_in * 1000 };
}
