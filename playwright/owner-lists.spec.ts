import { seedBigLot } from "@/bench/big-lot";
import { hydrated } from "./support/forms";
import { startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use({ viewport: { width: 360, height: 740 } });

test("the next page of her earnings or invoices opens at its list, and keeps the year that she chose", async ({
  page,
  startDemo,
}) => {
  const demo = await startDemo({ empty: true });
  const context = demo.context();
  await seedBigLot(context, context.db.$client, 250);
  await startSession(page, demo, "owner@example.com");
  const lastYear = String(new Date().getFullYear() - 1);
  const rows = {
    earnings: page.getByRole("heading", { name: "Festival car park" }),
    invoices: page.getByRole("heading", { name: /^Invoice OP-/ }),
  };
  for (const [list, row] of Object.entries(rows)) {
    await page.goto(`${demo.url}/en/owner/${list}?year=${lastYear}`);
    await page.getByRole("link", { name: "Next", exact: true }).click();
    await expect(page.getByText(/^Page 2 of/)).toBeVisible();
    await expect(row.first()).toBeInViewport();
    await expect(page.getByRole("link", { name: lastYear, exact: true })).toHaveAttribute("aria-current");
  }
});

test("Back from a booking returns to its place in her list", async ({ page, startDemo }) => {
  const demo = await startDemo({ empty: true });
  const context = demo.context();
  await seedBigLot(context, context.db.$client, 100);
  await startSession(page, demo, "owner@example.com");
  await page.goto(`${demo.url}/en/owner/bookings`);
  await hydrated(page);
  const row = page.getByRole("main").getByRole("listitem").nth(20);
  await row.click();
  await page.waitForURL("**/owner/bookings/*");
  const reloaded = page.waitForEvent("load");
  await page.goBack();
  await reloaded;
  await expect(row).toBeInViewport();
});
