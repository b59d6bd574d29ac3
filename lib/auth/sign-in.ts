import { and, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { emailInput, languageInput, parseInput, type RawInput } from "@/lib/core/input";
import type { Platform } from "@/lib/platform/context";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { type Auth, signInCode } from "./auth";
import { users } from "./tables";

const signInInput = z.object({
  email: emailInput,
  code: z
    .string()
    .transform((typed) => typed.replace(/[\s-]/g, ""))
    .pipe(z.string().regex(/^\d+$/).length(signInCode.digits)),
  language: languageInput,
});

const perAddress: RateRule = { name: "sign-in-address", limit: 30, windowSeconds: 900, shared: true };

const field = "code";

/** Trades a mailed code for a session, and creates the user if she is new. Gives the cookie to set. */
export async function signIn(
  context: Pick<Platform, "db" | "clock" | "settings"> & { auth: Auth },
  input: RawInput<typeof signInInput>,
  caller: { address: string },
): Promise<Headers> {
  const { email, code, language } = parseInput(signInInput, input, {
    code: () => new AppError("invalid_input", "sign_in_digits", { field, params: signInCode }),
  });
  await limitRate(context, perAddress, caller.address);
  const answer = await context.auth.api.signInEmailOTP({ body: { email, otp: code }, asResponse: true });
  if (answer.status >= 500) throw new Error(`better-auth answered ${answer.status}`);
  if (!answer.ok) {
    const problem: { code?: string } = await answer.json();
    const reason = problem.code === "INVALID_OTP" ? "sign_in_wrong" : "sign_in_lapsed";
    throw new AppError("invalid_input", reason, { field });
  }
  // From then on she chooses it on her account page.
  await context.db
    .update(users)
    .set({ language })
    .where(and(eq(users.email, email), isNull(users.language)));
  return answer.headers;
}
