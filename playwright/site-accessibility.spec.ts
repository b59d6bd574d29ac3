import { spotPath } from "@/lib/core/links";
import { wholeDays } from "@/lib/core/stay";
import { addSpot } from "@/tests/support/spots";
import { expectAccessible } from "./support/accessibility";
import { friday, tapDays, thursday } from "./support/site";
import { expect, test } from "./support/test";

test.use({ viewport: { width: 360, height: 740 } });

async function expectUsable(page) {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth), page.url()).toBe(360);
}

test("the home page is accessible, with its suggestions and its calendar open", async ({ page }) => {
  await page.goto("/en");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Skip to content" })).toBeInViewport();
  const sheet = await tapDays(page, thursday, friday);
  await sheet.getByRole("button", { name: "By the hour" }).click();
  await expectUsable(page);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: /^When/ })).toBeFocused();
  await page.getByRole("combobox", { name: "Where" }).pressSequentially("Gent");
  await expect(page.getByRole("option").first()).toBeVisible();
  await expectUsable(page);
});

test("results, spots and their other states are accessible and fit a small phone", async ({
  demo,
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/404/);
  const remote = { latitude: 49.55, longitude: 5.55 };
  const open = await addSpot(demo.context(), {
    ...remote,
    name: "Tiefgaragenstellplatz".repeat(3),
    features: ["lit"],
  });
  const closed = await addSpot(demo.context(), { ...remote, openingHours: "Mo-Fr 08:00-18:00" });
  for (const path of [
    `/de/search?destination=49.55,5.55&from=${thursday}&to=${friday}`,
    "/nl/search?destination=Bouillon",
    "/fr/search?destination=0000",
    spotPath("de", open, wholeDays(thursday, friday)),
    spotPath("fr", closed, wholeDays(thursday)),
    "/de/parking/station-brussel-zuid",
    "/nl/nowhere",
  ]) {
    await page.goto(path);
    await page.getByRole("heading", { level: 1 }).waitFor();
    await expectUsable(page);
  }
});

test("the list of places is accessible and fits a small phone", async ({ page }) => {
  await page.goto("/fr/parking");
  await expectUsable(page);
});

for (const theme of ["light", "dark"])
  test(`the check itself finds a fault that only the ${theme} theme has, also inside a frame`, async ({
    page,
  }) => {
    const pale = `<style>@media (prefers-color-scheme: ${theme}) { p { color: #ddd } }</style><p>Pale words</p>`;
    for (const body of [pale, `<iframe title="Frame" srcdoc="${pale}"></iframe>`]) {
      await page.goto("about:blank");
      await page.setContent(`<html lang="en"><title>Page</title>${body}</html>`);
      await expect(expectAccessible(page)).rejects.toThrow(new RegExp(`${theme} theme.*color-contrast`, "s"));
    }
  });
