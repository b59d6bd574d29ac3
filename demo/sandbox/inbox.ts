import { once } from "node:events";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import type { Clock } from "@/lib/platform/clock";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { Journal } from "./journal";

export interface ReceivedMail {
  object: "mail";
  id: string;
  messageId?: string;
  receivedAt: string;
  to: string;
  replyTo?: string;
  subject: string;
  text: string;
  html: string;
  /** Every web address in the text, in order. */
  links: string[];
  attachments: { filename: string; contentType: string; base64: string }[];
}

export type Inbox = Awaited<ReturnType<typeof startInbox>>;

/** A mail server that keeps everything and passes nothing on. */
export async function startInbox(directory: string, clock: Clock) {
  const journal = new Journal<ReceivedMail>(path.join(directory, "inbox.jsonl"));
  let down = false;

  async function receive(message: Buffer, to: string): Promise<void> {
    const {
      messageId,
      replyTo,
      subject = "",
      text = "",
      html = "",
      attachments,
    } = await PostalMime.parse(message, { attachmentEncoding: "base64" });
    journal.add({
      object: "mail",
      id: randomId(16),
      messageId,
      receivedAt: clock.now().toISOString(),
      to,
      replyTo: replyTo?.[0]?.address,
      subject,
      text,
      html,
      links: text.match(/https?:\/\/\S+/g) ?? [],
      attachments: attachments.map(({ filename, mimeType, content }) => ({
        filename: filename ?? "attachment",
        contentType: mimeType,
        base64: String(content),
      })),
    });
    journal.commit();
  }

  const smtp = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    onMailFrom: (_from, _session, done) =>
      done(down ? Object.assign(new Error("Try again later"), { responseCode: 451 }) : null),
    onData(stream, { envelope }, done) {
      const to = envelope.rcptTo.map(({ address }) => address).join(", ");
      buffer(stream)
        .then((message) => receive(message, to))
        .then(() => done(), done);
    },
  });
  // A sender that hangs up halfway is its own problem.
  smtp.on("error", () => undefined);
  await once(smtp.listen(0, "127.0.0.1"), "listening");

  return {
    smtpUrl: `smtp://127.0.0.1:${(smtp.server.address() as AddressInfo).port}`,
    receive,
    find: (id: string) => journal.find("mail", id),
    /** Newest first. */
    mails: (to?: string) =>
      journal
        .all("mail")
        .filter((mail) => !to || mail.to.toLowerCase() === to.toLowerCase())
        .reverse(),
    setOutage(outage: boolean): void {
      down = outage;
    },
    close: () => new Promise<void>((resolve) => smtp.close(resolve)),
  };
}
