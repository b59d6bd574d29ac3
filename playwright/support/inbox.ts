import { expect } from "@playwright/test";

/** The mail that a demo has sent to an address, newest first: `{ subject, text, html, links, attachments }`. */
export async function mailsTo(demo, to) {
  return (await fetch(`${demo.settings.inboxUrl}/json?${new URLSearchParams({ to })}`)).json();
}

/** Waits for a mail to `to` whose subject or text matches, and returns the newest. */
export async function waitForMail(demo, to, pattern = /./) {
  const find = async () =>
    (await mailsTo(demo, to)).find(({ subject, text }) => pattern.test(`${subject}\n${text}`));
  await expect
    .poll(find, { message: `a mail to ${to} that matches ${pattern}`, timeout: 30_000 })
    .toBeDefined();
  return find();
}
