import { sampleCommuterEmail } from "@/demo/sample-accounts";
import { lookUp } from "@/lib/staff/support/look-up";
import { expectAccessible } from "./support/accessibility";
import { phone } from "./support/bookings";
import { startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

test("support reads a commuter's days and months, and sees what ending them would do", async ({
  page,
  demo,
}) => {
  const search = { actor: { kind: "operator" }, query: sampleCommuterEmail };
  const hers = async () => (await lookUp(demo.context(), search)).bookings;
  await expect.poll(async () => (await hers())[0]?.stay.except, { timeout: 90_000 }).toHaveLength(1);
  const [weekly, monthly] = await hers();
  await startSession(page, demo, "support@example.com", ["support"]);
  async function open({ reference }, heading) {
    await page.goto(`/en/staff/support/bookings/${reference}`);
    await expect(page.getByRole("heading", { name: heading, exact: true })).toBeVisible();
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.width);
  }
  async function preview(effect) {
    await page.getByLabel("Reason").fill("Asked by phone");
    await page.getByRole("button", { name: "See the effect" }).click();
    await expect(page.getByText(effect)).toBeVisible();
  }

  await open(weekly, "Days");
  await page.locator("a[href*='days=']").last().click();
  await preview(`${weekly.reference} loses 1 day`);

  await open(monthly, "By the month");
  await page.getByRole("link", { name: "Refund", exact: true }).last().click();
  await page.getByLabel("The owner alone").check();
  await preview("is kept from later payouts");
  await open(monthly, "By the month");
  await page.getByRole("link", { name: "End the monthly stay" }).click();
  await page.getByLabel("Today, and refund the days after it").check();
  await preview("No later month is collected");
});
