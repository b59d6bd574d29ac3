import { createHash } from "node:crypto";
import { createTransport, type SendMailOptions } from "nodemailer";
import { z } from "zod";
import type { Language } from "@/lib/core/language";
import type { Platform } from "./context";
import { renderMail } from "./mail-layout";
import type { Settings } from "./settings";

/** What a mail says, in the order shown. Every string is plain text, already in `language`. */
export interface Mail {
  /** The same each time this mail is composed, such as `confirmation:k7m2p9`, so that a retry is not a second mail. */
  id: string;
  to: string;
  language: Language;
  subject: string;
  heading: string;
  paragraphs: string[];
  /** Something to type over, such as a sign-in code. It is shown large. */
  code?: string;
  facts?: { label: string; value: string }[];
  button?: MailLink;
  links?: MailLink[];
  /** Small print. */
  notes?: string[];
  attachments?: { filename: string; contentType: string; content: string | Buffer }[];
}

export interface MailLink {
  label: string;
  url: string;
}

export type MailContext = Pick<Platform, "settings" | "log"> & { mailer: Mailer };

/** Call it from a job: it throws whenever trying again later may help. */
export async function sendMail(context: MailContext, mail: Mail): Promise<void> {
  await offerMail(context, mail);
}

/** Like `sendMail`, and says whether the mail server took it. */
export async function offerMail({ mailer, settings, log }: MailContext, mail: Mail): Promise<boolean> {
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
    return true;
  } catch (error) {
    if (!unknownMailbox.safeParse(error).success) throw error;
    log.warn({ messageId }, "The mail server refused the recipient for good, so this mail is dropped.");
    return false;
  }
}

/** A server that will not relay (5.7.x) uses the same codes, but that is the operator's to fix, so the mail waits. */
const unknownMailbox = z.object({
  command: z.literal("RCPT TO"),
  responseCode: z.literal([501, 550, 551, 553]),
  response: z.string().refine((response) => !/\b5\.7\.\d|relay|authenticat/i.test(response)),
});

export interface Mailer {
  /** Resolves once the mail server has taken the message. */
  send(message: SendMailOptions): Promise<void>;
}

/** Each message opens its own connection, so there is nothing to close. */
export function createMailer({ SMTP_URL, MAIL_FROM, PUBLIC_URL }: Settings): Mailer {
  const from = MAIL_FROM ?? `Oprit <no-reply@${new URL(PUBLIC_URL).hostname}>`;
  return {
    async send(message) {
      if (!SMTP_URL) throw new Error("Mail cannot be sent, because SMTP_URL is not set.");
      await mailTransport(SMTP_URL).sendMail({ ...message, from });
    },
  };
}

export function mailTransport(url: string) {
  return createTransport({
    url,
    dnsTimeout: 10_000,
    connectionTimeout: 10_000,
    greetingTimeout: 15_000,
    socketTimeout: 30_000,
  });
}
