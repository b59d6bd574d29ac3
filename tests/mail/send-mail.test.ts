import { once } from "node:events";
import { SMTPServer } from "smtp-server";
import { expect, onTestFinished, test } from "vitest";
import { sendMail } from "@/lib/platform/mail";
import { example, mailContext } from "./example";

async function serverThatAnswers(responseCode, message) {
  const server = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    onRcptTo: (_to, _session, done) => done(Object.assign(new Error(message), { responseCode })),
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return mailContext(`smtp://127.0.0.1:${server.server.address().port}`);
}

test("a mailbox that does not exist ends the job", async () => {
  await expect(
    sendMail(await serverThatAnswers(550, "5.1.1 No such user"), example),
  ).resolves.toBeUndefined();
});

test.each([
  [450, "4.2.0 Greylisted"],
  [550, "5.7.1 Not allowed"],
  [553, "Relaying denied"],
  [530, "Sign in first"],
])("%i %s fails the job, so that it is retried", async (responseCode, message) => {
  await expect(sendMail(await serverThatAnswers(responseCode, message), example)).rejects.toMatchObject({
    responseCode,
  });
});

test("without SMTP_URL nothing is contacted, and the mail waits", async () => {
  await expect(sendMail(mailContext(undefined), example)).rejects.toThrow("SMTP_URL");
});
