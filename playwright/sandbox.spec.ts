import { sendMail } from "@/lib/platform/mail";
import { example } from "@/tests/mail/example";
import {
  accountParams,
  clientFor,
  onboardingParams,
  sessionParams,
  transferStatus,
} from "@/tests/support/stripe-client";
import { expectAccessible } from "./support/accessibility";
import { waitForMail } from "./support/inbox";
import { expect, test } from "./support/test";

test.use({ viewport: { width: 360, height: 740 }, locale: "nl-BE" });

test("the pay page takes a payment, and says when one is paid or expired", async ({ page, demo }) => {
  const { sandboxUrl, inboxUrl } = demo.settings;
  const { sessions } = clientFor(sandboxUrl).v1.checkout;
  const params = sessionParams({ locale: "fr", success_url: `${inboxUrl}?paid={CHECKOUT_SESSION_ID}` });
  const [paid, expired] = [await sessions.create(params), await sessions.create(params)];
  await sessions.expire(expired.id);

  await page.goto(paid.url);
  await expect(page.getByRole("banner")).toContainText("Sandbox");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Payer 12,50 €" }).click();
  await expect(page).toHaveURL(`${inboxUrl}?paid=${paid.id}`);

  for (const [{ url }, heading] of [
    [paid, "Déjà payé"],
    [expired, "Ce paiement a expiré"],
  ]) {
    await page.goto(url);
    await expect(page.getByRole("heading")).toHaveText(heading);
    await expect(page.getByRole("button")).toHaveCount(0);
    await expectAccessible(page);
  }
});

test("an owner onboards and opens her dashboard", async ({ page, demo }) => {
  const stripe = clientFor(demo.settings.sandboxUrl);
  const { id } = await stripe.v2.core.accounts.create(accountParams);
  const link = await stripe.v2.core.accountLinks.create(onboardingParams(id, demo.settings.inboxUrl));
  await page.goto(link.url);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Activeer uitbetalingen" }).click();
  await expect(page).toHaveURL(demo.settings.inboxUrl);
  expect(await transferStatus(stripe, id)).toBe("active");
  await page.goto((await stripe.v1.accounts.createLoginLink(id)).url);
  await expect(page.getByText("Nog geen uitbetalingen.")).toBeVisible();
  await expectAccessible(page);
});

test("a mail reaches the inbox, and its button leads to the site", async ({ page, demo }) => {
  const button = { label: "Ouvrir", url: `${demo.url}/api/health/live` };
  await sendMail(demo.context(), { ...example, to: "inbox@example.com", button });
  await page.setContent((await waitForMail(demo, "inbox@example.com")).html);
  await expectAccessible(page);

  await page.goto(demo.settings.inboxUrl);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Aan inbox@example.com" }).first().click();
  await page.frameLocator("iframe").getByRole("link", { name: button.label }).click();
  await expect(page).toHaveURL(button.url);
});
