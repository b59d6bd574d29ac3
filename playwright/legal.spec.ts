import { expectAccessible } from "./support/accessibility";
import { expect, test } from "./support/test";

test("the footer leads to the terms, the privacy notice and the contact page", async ({ page }) => {
  await page.goto("/fr/credits");
  await expectAccessible(page);
  for (const name of ["Conditions", "Vie privée", "Contact"]) {
    await page.getByRole("contentinfo").getByRole("link", { name, exact: true }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
    await expectAccessible(page);
  }
});

test("the operator's settings fill the contact page and OpenAI's challenge", async ({
  startDemo,
  request,
}) => {
  const env = {
    OPERATOR_NAME: "Example BV",
    OPERATOR_EMAIL: "help@example.com",
    OPENAI_APPS_CHALLENGE: "abc123",
  };
  const { url } = await startDemo({ empty: true, env });
  expect(await (await request.get(`${url}/nl/contact`)).text()).toMatch(
    /Example BV.*mailto:help@example.com/,
  );
  expect(await (await request.get(`${url}/.well-known/openai-apps-challenge`)).text()).toBe("abc123");
  expect((await request.get("/.well-known/openai-apps-challenge")).status()).toBe(404);
});
