import { createTransport, type SendMailOptions } from "nodemailer";
import type { Settings } from "../settings";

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
