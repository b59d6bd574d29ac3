import { expect } from "@playwright/test";
import { identify } from "@/lib/auth/sessions";
import { signIn as tradeCode } from "@/lib/auth/sign-in";
import { grantRole } from "@/lib/staff/change-role";
import { skipStep } from "@/lib/staff/passkeys/second-step";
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

/** On the sign-in page, in English. */
export async function enterMailedCode(page, demo, email) {
  await page.getByLabel("E-mail address").fill(email);
  const { code } = await nextSignInMail(demo, email, () =>
    page.getByRole("button", { name: "Mail me a code" }).click(),
  );
  await page.getByLabel("Code", { exact: true }).fill(code);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
}

export const skipPasskey = (page) =>
  page.getByRole("button", { name: "Continue without (demo only)" }).click();

/** Signs in as a person does, in English, and ends on the owner's overview, or staff on the console. A new address gets an account. */
export async function signIn(page, demo, email) {
  await page.goto(`${demo.url}/en/sign-in`);
  await enterMailedCode(page, demo, email);
  await page.waitForURL(/\/en\/(owner|sign-in\/passkey)$/);
  if (page.url().endsWith("/owner")) return;
  await skipPasskey(page);
  await page.waitForURL(/\/en\/staff\/\w+$/);
}

/** The `cookie` header of a new session with these roles, past the passkey, for a test that is not about signing in. */
export async function sessionCookie(demo, email, roles = []) {
  const context = demo.context();
  for (const role of roles) await grantRole(context, { actor: { kind: "operator" }, email, role });
  const code = await context.auth.api.createVerificationOTP({ body: { email, type: "sign-in" } });
  const answer = await tradeCode(context, { email, code, language: "en" }, { address: "127.0.0.1" });
  const [cookie] = answer.get("set-cookie").split(";");
  if (roles.length > 0) await skipStep(context, { actor: await identify(context, new Headers({ cookie })) });
  return cookie;
}

/** Gives the browser such a session, and opens no page. */
export async function startSession(page, demo, email, roles = []) {
  const [name, value] = (await sessionCookie(demo, email, roles)).split("=");
  await page.context().addCookies([{ name, value, url: demo.url, httpOnly: true, sameSite: "Lax" }]);
}
