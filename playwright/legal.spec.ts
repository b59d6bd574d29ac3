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
