import { readFile } from "node:fs/promises";
import { userActor } from "@/tests/support/actors";
import { spotOf } from "@/tests/support/invoices";
import { expectAccessible } from "./support/accessibility";
import { addDriverSpot, bookPass, endStay, phone } from "./support/bookings";
import { startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

test("finance sees who is incomplete, downloads the report and records that it was filed", async ({
  page,
  demo,
}) => {
  const { userId } = await userActor(demo.context(), "unreported@example.com");
  for (const spot of [
    await spotOf(demo.context(), "private"),
    await addDriverSpot(demo, { ownerId: userId }),
  ])
    await endStay(demo, await bookPass(demo, { spot }));
  const year = new Intl.DateTimeFormat("en", { year: "numeric", timeZone: "Europe/Brussels" }).format();

  await startSession(page, demo, "dac7-finance@example.com", ["finance"]);
  await page.goto("/en/staff/finance/dac7");
  await expectAccessible(page);
  await page.getByRole("link", { name: year, exact: true }).click();
  await expect(page).toHaveURL(new RegExp(`/dac7/${year}$`));
  await expect(
    page.getByRole("listitem").filter({ has: page.locator(`[href$="/owners/${userId}"]`) }),
  ).toContainText("Not in the report");

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download the XML" }).click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("85073003328");
  await page.getByRole("link", { name: "Refresh the list of files" }).click();
  await page.getByRole("link", { name: "Record as filed" }).click();
  await expect(page.getByText("before the year was over")).toBeVisible();
  await page.getByRole("button", { name: "Confirm" }).click();
  await expect(page.getByText("Recorded a DAC7 file as filed")).toBeVisible();
  await expect(page.getByText("Nothing has changed since the last filing")).toBeVisible();
  await expectAccessible(page);
});
