import { randomUUID } from "node:crypto";
import { z } from "zod";
import { hourMs } from "@/lib/core/brussels-time";
import { languageInput } from "@/lib/core/input";
import { pagePath } from "@/lib/core/links";
import type { Platform } from "@/lib/platform/context";
import { type MailContext, sendMail } from "@/lib/platform/mail/send-mail";
import { defineJob } from "@/lib/platform/queue";
import { translator } from "@/lib/platform/translator";
import { type Auth, signInCode } from "./auth";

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
