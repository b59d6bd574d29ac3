import { expect } from "@playwright/test";
import { mailsTo } from "./inbox";

/** Runs `ask`, and gives the sign-in mail that it causes, with its `code` and `link`. */
export async function nextSignInMail(demo, email, ask) {
  const mails = async () => (await mailsTo(demo, email)).filter(({ text }) => text.includes("/sign-in/code"));
  const before = (await mails()).length;
  await ask();
  await expect.poll(async () => (await mails()).length, { timeout: 30_000 }).toBeGreaterThan(before);
  const [mail] = await mails();
  const [link] = /http\S+\/sign-in\/code\S+/.exec(mail.text);
  return { ...mail, link, code: new URL(link).searchParams.get("code") };
}

/** Signs in as a person does, in English, and ends on the owner's overview, or staff on the console. A new address gets an account. */
export async function signIn(page, demo, email) {
  await page.goto(`${demo.url}/en/sign-in`);
  await page.getByLabel("E-mail address").fill(email);
  const { code } = await nextSignInMail(demo, email, () =>
    page.getByRole("button", { name: "Mail me a code" }).click(),
  );
  await page.getByLabel("Code", { exact: true }).fill(code);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
  await page.waitForURL(/\/en\/(owner|staff\/\w+)$/);
}
