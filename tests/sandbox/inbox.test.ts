import { expect, test } from "vitest";
import { sendMail } from "@/lib/platform/mail";
import { example, mailContext } from "../mail/example";
import { openSandbox } from "./open-sandbox";

test("mail arrives over SMTP, newest first, and outlives a restart", async () => {
  const before = await openSandbox();
  const context = mailContext(before.settings.SMTP_URL);
  await sendMail(context, example);
  await sendMail(context, { ...example, to: "owner@example.com" });
  await before.close();

  const { inbox, settings } = await openSandbox({ dataDir: before.dataDir });
  expect(inbox.mails().map(({ to }) => to)).toEqual(["owner@example.com", example.to]);
  const mails = await (await fetch(`${settings.inboxUrl}/json?to=${example.to}`)).json();
  expect(mails).toMatchObject([{ subject: example.subject, links: [example.button.url] }]);
  const file = await fetch(`${settings.inboxUrl}/${mails[0].id}/attachment?number=0`);
  expect(await file.text()).toContain("BEGIN:VCALENDAR");
});

test("the pages follow the browser's language, and show a subject as text", async () => {
  const { inbox, settings } = await openSandbox();
  await sendMail(mailContext(settings.SMTP_URL), { ...example, subject: "<b>Garage</b>" });
  for (const page of ["", `/${inbox.mails()[0].id}`]) {
    const markup = await (
      await fetch(settings.inboxUrl + page, { headers: { "Accept-Language": "de-BE" } })
    ).text();
    expect(markup).toContain("An driver@example.com");
    expect(markup).not.toContain("<b>Garage");
  }
  expect((await fetch(`${settings.inboxUrl}/missing`)).status).toBe(404);
});

test("an outage refuses mail for now", async () => {
  const { inbox, settings } = await openSandbox();
  inbox.setOutage(true);
  await expect(sendMail(mailContext(settings.SMTP_URL), example)).rejects.toMatchObject({
    responseCode: 451,
  });
  expect(inbox.mails()).toEqual([]);
});
