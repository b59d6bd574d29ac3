import { afterAll, beforeAll, expect, test } from "vitest";
import { sendMail } from "@/lib/platform/mail";
import { describeWith } from "../support/describe-with";
import { startMailpit } from "../support/servers";
import { example, mailContext } from "./example";

describeWith("Mailpit", "mail over SMTP", () => {
  let mailpit = null;
  beforeAll(async () => {
    mailpit = await startMailpit();
  });
  afterAll(() => mailpit?.stop());

  const read = async (path) => (await fetch(`${mailpit.url}/api/v1/${path}`)).json();
  async function deliver(mail, settings = {}) {
    await sendMail(mailContext(mailpit.smtpUrl, settings), mail);
    const [{ ID }] = (await read("messages")).messages;
    return read(`message/${ID}`);
  }

  test("arrives as HTML and text, with its accents and attachment", async () => {
    expect(await deliver(example)).toMatchObject({
      From: { Name: "Oprit", Address: "no-reply@oprit.test" },
      To: [{ Address: example.to }],
      Subject: example.subject,
      Text: expect.stringContaining(example.button.url),
      HTML: expect.stringContaining(example.heading),
      Attachments: [{ FileName: "oprit.ics", ContentType: "text/calendar" }],
    });
  });

  test("comes from MAIL_FROM", async () => {
    const { From } = await deliver(example, { MAIL_FROM: "Parking <hello@example.com>" });
    expect(From).toEqual({ Name: "Parking", Address: "hello@example.com" });
  });

  test("keeps its Message-ID when retried, and shares it with no other mail", async () => {
    const { MessageID } = await deliver(example);
    expect((await deliver(example)).MessageID).toBe(MessageID);
    expect((await deliver({ ...example, id: "reminder:k7m2p9" })).MessageID).not.toBe(MessageID);
    expect((await deliver({ ...example, to: "owner@example.com" })).MessageID).not.toBe(MessageID);
  });

  test("a line break in a subject starts no header", async () => {
    const { Subject, Bcc } = await deliver({ ...example, subject: "Garage\r\nBcc: other@example.com" });
    expect(Subject).toBe("Garage Bcc: other@example.com");
    expect(Bcc ?? []).toEqual([]);
  });

  test("a server that is down fails the job", async () => {
    const stopped = await startMailpit();
    await stopped.stop();
    await expect(sendMail(mailContext(stopped.smtpUrl), example)).rejects.toThrow("ECONNREFUSED");
  });
});
