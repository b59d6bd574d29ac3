import { z } from "zod";
import { emailInput, languageInput, parseInput, type RawInput } from "@/lib/core/input";
import type { Platform } from "@/lib/platform/context";
import { enqueue } from "@/lib/platform/queue";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { signInMailJob } from "./mail-sign-in";
import { safeReturnPath } from "./return-path";

const requestInput = z.object({
  email: emailInput,
  language: languageInput,
  next: z.preprocess(safeReturnPath, z.string().optional()),
});

const perAddress: RateRule = { name: "sign-in-mail-address", limit: 30, windowSeconds: 3600, shared: true };
const perEmail: RateRule = { name: "sign-in-mail-email", limit: 5, windowSeconds: 900, shared: true };
// Each mail allows a few guesses, so this also bounds the guesses at one account.
const perEmailDaily: RateRule = { name: "sign-in-mail-day", limit: 20, windowSeconds: 86_400, shared: true };

/** Queues the sign-in mail. A known and a new address are treated alike. */
export async function requestSignIn(
  context: Pick<Platform, "db" | "clock" | "settings">,
  input: RawInput<typeof requestInput>,
  caller: { address: string },
): Promise<z.output<typeof requestInput>> {
  const request = parseInput(requestInput, input);
  await limitRate(context, perAddress, caller.address);
  await limitRate(context, perEmail, request.email);
  await limitRate(context, perEmailDaily, request.email);
  await enqueue(context.db, signInMailJob, { ...request, askedAt: context.clock.now().getTime() });
  return request;
}
