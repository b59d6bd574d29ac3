import type { BetterAuthOptions } from "better-auth";
import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { betterAuth } from "better-auth/minimal";
import { emailOTP } from "better-auth/plugins/email-otp";
import type { Platform } from "@/lib/platform/context";
import { cookiePrefix } from "@/lib/platform/cookie-name";
import { sessions, userCredentials, users, verifications } from "./tables";

export const signInCode = { digits: 6, minutes: 15, attempts: 3 };

const sessionDays = 30;

export type AuthContext = Pick<Platform, "db" | "settings" | "log">;

/** What signing in and the OAuth server share, so that both know the same sessions. */
export function authOptions({ db, settings, log }: AuthContext, moreTables = {}) {
  return {
    appName: "Oprit",
    baseURL: settings.PUBLIC_URL,
    secret: settings.APP_SECRET,
    database: drizzleAdapter(db, {
      provider: "pg",
      schema: {
        user: users,
        session: sessions,
        account: userCredentials,
        verification: verifications,
        ...moreTables,
      },
    }),
    // A page cannot renew a cookie while it renders, so a session has a fixed length.
    session: { expiresIn: sessionDays * 24 * 3600, disableSessionRefresh: true },
    advanced: { cookiePrefix, useSecureCookies: settings.PUBLIC_URL.startsWith("https:") },
    telemetry: { enabled: false },
    logger: { level: "warn", log: (level, message) => log[level](message) },
  } satisfies BetterAuthOptions;
}

/**
 * better-auth keeps the codes and the sessions. Only the use cases in this folder call it: its own
 * sign-in routes are not served, as they would pass by our rate limits.
 */
export function createAuth(context: AuthContext) {
  return betterAuth({
    ...authOptions(context),
    plugins: [
      emailOTP({
        otpLength: signInCode.digits,
        expiresIn: signInCode.minutes * 60,
        allowedAttempts: signInCode.attempts,
        // Six digits are found back from a plain hash in a second.
        storeOTP: "encrypted",
        sendVerificationOTP: () => Promise.reject(new Error("Codes are mailed by the sign-in mail job.")),
      }),
    ],
  });
}

export type Auth = ReturnType<typeof createAuth>;
