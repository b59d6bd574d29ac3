import { seedBigLot } from "@/bench/big-lot";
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
