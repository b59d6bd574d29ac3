import { createHash } from "node:crypto";
import { z } from "zod";
import type { Platform } from "../context";
import type { Mail } from "./mail";
import type { Mailer } from "./mailer";
import { renderMail } from "./render-mail";

export type MailContext = Pick<Platform, "settings" | "log"> & { mailer: Mailer };

/** Call it from a job: it throws whenever trying again later may help. */
export async function sendMail({ mailer, settings, log }: MailContext, mail: Mail): Promise<void> {
  const digest = createHash("sha256").update(`${mail.id}\n${mail.to}`).digest("hex").slice(0, 32);
  const messageId = `<${digest}@${new URL(settings.PUBLIC_URL).hostname}>`;
  try {
    await mailer.send({
      messageId,
      // As an object it is one mailbox; a string would be read as a list.
      to: { name: "", address: mail.to },
      replyTo: settings.OPERATOR_EMAIL,
      subject: mail.subject.replace(/\s*[\r\n]\s*/g, " "),
      headers: { "Content-Language": mail.language, "Auto-Submitted": "auto-generated" },
      attachments: mail.attachments,
      ...renderMail(mail, settings.OPERATOR_EMAIL),
    });
  } catch (error) {
    if (!unknownMailbox.safeParse(error).success) throw error;
    log.warn({ messageId }, "The mail server refused the recipient for good, so this mail is dropped.");
  }
}

/** A refusal to relay (5.7.x) uses the same codes, but is the operator's to fix, and the mail must wait for that. */
const unknownMailbox = z.object({
  command: z.literal("RCPT TO"),
  responseCode: z.literal([501, 550, 551, 553]),
  response: z.string().refine((response) => !/\b5\.7\.\d|relay|authenticat/i.test(response)),
});
