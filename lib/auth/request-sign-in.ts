import { randomUUID } from "node:crypto";
import { z } from "zod";
import { hourMs } from "@/lib/core/brussels-time";
import type { RawInput } from "@/lib/core/input";
import { emailInput, languageInput, parseInput } from "@/lib/core/input";
import { pagePath } from "@/lib/core/links";
import type { Platform } from "@/lib/platform/context";
import type { MailContext } from "@/lib/platform/mail";
import { sendMail } from "@/lib/platform/mail";
import { defineJob, enqueue } from "@/lib/platform/queue";
import type { RateRule } from "@/lib/platform/rate-limit";
import { limitRate } from "@/lib/platform/rate-limit";
import { translator } from "@/lib/platform/translator";
import type { Auth } from "./auth";
import { signInCode } from "./auth";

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

const here = "https://oprit.invalid";

/** A path on this site to go on to after signing in. Anything that could lead elsewhere is dropped. */
export function safeReturnPath(given: unknown): string | undefined {
  if (typeof given !== "string" || !given.startsWith("/") || given.length > 2000) return undefined;
  const url = URL.parse(given, here);
  // `/.//example.com` stays on this site once, and leaves it when the browser reads the result.
  return url?.origin === here && !url.pathname.startsWith("//") ? url.pathname + url.search : undefined;
}

const order = z.object({
  email: z.string(),
  language: languageInput,
  next: z.string().optional(),
  askedAt: z.number(),
});

export const signInMailJob = defineJob("mail-sign-in", order);

/** The code is made here, so that it never waits in the queue. It replaces any earlier one. */
export async function mailSignIn(
  context: Pick<Platform, "clock"> & MailContext & { auth: Auth },
  { email, language, next, askedAt }: z.output<typeof order>,
): Promise<void> {
  // After a mail outage nobody is still waiting for this.
  if (context.clock.now().getTime() - askedAt > hourMs) return;
  const code = await context.auth.api.createVerificationOTP({ body: { email, type: "sign-in" } });
  const t = translator(language);
  await sendMail(context, {
    // A retry holds a new code, and so is a new mail.
    id: `sign-in:${randomUUID()}`,
    to: email,
    language,
    subject: t("signIn.mail.subject", { code }),
    heading: t("signIn.mail.heading"),
    paragraphs: [t("signIn.mail.body")],
    code,
    // The link only fills in the form, so a mail scanner that opens it uses nothing up.
    button: {
      label: t("signIn.submit"),
      url: context.settings.PUBLIC_URL + pagePath(language, "/sign-in/code", { email, code, next }),
    },
    notes: [t("signIn.mail.note", { minutes: signInCode.minutes })],
  });
}
