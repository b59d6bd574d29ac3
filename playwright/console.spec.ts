import { readFile } from "node:fs/promises";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { mcpCalls } from "@/lib/platform/tables";
import { listCases } from "@/lib/staff/support/cases";
import { unzip } from "@/tests/support/zip";
import { expectAccessible } from "./support/accessibility";
import { bookPass, phone } from "./support/bookings";
import { waitForMail } from "./support/inbox";
import { nextSignInMail, skipPasskey } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

async function tryAs(page, demo, role) {
  const lastOfHistory = async () =>
    (await listCases(demo.context(), { actor: { kind: "operator" } })).cases.map(({ message }) => message);
  await expect.poll(lastOfHistory, { timeout: 90_000 }).toContain("I paid and the gate is shut.");
  await page.goto("/en/sign-in");
  const { link } = await nextSignInMail(demo, `${role}@example.com`, () =>
    page.getByRole("button", { name: `Try it as ${role}` }).click(),
  );
  await page.goto(link);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
  await skipPasskey(page);
  await page.waitForURL(`/en/staff/${role}`);
}

async function expectUsable(page, heading) {
  await expect(page.getByRole("heading", { name: heading, exact: true }).first()).toBeVisible();
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.width);
}

const follow = (page, name) =>
  page.getByRole("main").getByRole("link", { name, exact: true }).first().click();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("support finds a driver by her plate, refunds a part, closes her case and corrects her address", async ({
  page,
  demo,
}) => {
  const { reference, pass, path } = await bookPass(demo, { plate: "2-KLM-907" });
  await reportCannotPark(demo.context(), { pass, problem: "no_access", message: "<b>Shut</b>" });
  await tryAs(page, demo, "support");
  await expect(page.getByText("<b>Shut</b>")).toBeVisible();
  await expectUsable(page, "Find a booking");

  await page.getByRole("searchbox").fill("2klm907");
  await press(page, "Search");
  await expect(page.getByText("Searched for the plate or reference 2-KLM-907")).toBeVisible();
  await follow(page, reference);
  await follow(page, "Refund");
  await page.getByLabel("Amount in euros").fill("13");
  await page.getByLabel("Owner and Oprit, in proportion").check();
  await page.getByLabel("Reason").fill("The gate was shut");
  await press(page, "See the effect");
  await expect(page.getByLabel("Amount in euros")).toHaveAccessibleDescription(/at most €12.00/);
  await page.getByLabel("Amount in euros").fill("5");
  await press(page, "See the effect");
  await expect(page.getByText("The owner bears €4.25.")).toBeVisible();
  await page.getByLabel("Amount in euros").fill("4,00");
  await press(page, "See the effect");
  await expect(page.getByText("The owner bears €3.40.")).toBeVisible();
  await expectUsable(page, "What will happen");
  await page.getByRole("button", { name: "Confirm" }).dblclick();
  await expect(page.getByText("Started a refund.")).toBeVisible();
  await expect(page.getByText("Refund promised")).toHaveCount(1);
  await expectUsable(page, reference);
  expect(await page.content()).not.toContain(pass);

  await follow(page, "Resend the pass");
  const confirmation = page.locator("[name=confirmation]");
  const used = await confirmation.inputValue();
  await press(page, "Confirm");
  await expect(page.getByText("Resent the pass.")).toBeVisible();
  await page.goBack();
  await expect(confirmation).not.toHaveValue(used);
  await press(page, "Confirm");
  await expect(page.getByText("Resent the pass.")).toBeVisible();
  await expect(page.getByText("Pass", { exact: true })).toHaveCount(3);
  // As a page sends it whose first answer was lost.
  await follow(page, "Resend the pass");
  await confirmation.evaluate((input, value) => input.setAttribute("value", value), used);
  await press(page, "Confirm");
  await expect(page.getByText("Already done: nothing happened this time")).toBeVisible();

  await follow(page, "Close the case");
  await page.getByLabel("The problem was solved").check();
  await page.getByLabel("How did it end?").fill("The owner opened it");
  await press(page, "See the effect");
  await press(page, "Confirm");
  await expect(page.getByRole("heading", { name: "Closed case" })).toBeVisible();
  expect(await (await page.request.get(path)).text()).toContain("Yes, you get money back for your report");

  await follow(page, "Correct the e-mail");
  await page.getByLabel("Correct e-mail address").fill("corrected@example.com");
  await press(page, "See the effect");
  await press(page, "Confirm");
  expect((await waitForMail(demo, "corrected@example.com", /2-KLM-907/)).text).not.toContain(pass);
  expect((await page.request.get(path)).status()).toBe(404);

  await follow(page, "Garage près du Midi");
  await follow(page, "Suspend the listing");
  await page.getByLabel("Cancel them and refund in full").check();
  await page.getByLabel("Reason").fill("The gate is broken");
  await press(page, "See the effect");
  await expect(page.getByText(`${reference} is cancelled. The guest gets €8.00 back`)).toBeVisible();
  await press(page, "Confirm");
  await expectUsable(page, "No future bookings");

  for (const tab of ["Listings", "Reviews"]) {
    // A tab may carry a count.
    await follow(page, new RegExp(`^${tab}( \\d+)?$`));
    await expectUsable(page, tab);
  }
  await follow(page, "Logs");
  await expectUsable(page, "Audit log");
  await expect(page.getByText("Suspended the listing").first()).toBeVisible();
  await expect(page.getByText("Owner and Oprit, in proportion").first()).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/borne_by|plate_or_reference/);

  await follow(page, "Reviews");
  const review = page
    .getByRole("listitem")
    .filter({ has: page.getByRole("blockquote"), hasText: "Hide the review" })
    .first();
  const comment = await review.getByRole("blockquote").textContent();
  await review.getByRole("link", { name: "Hide the review" }).click();
  await expectUsable(page, "Hide the review");
  await expect(page.getByRole("blockquote")).toHaveText(comment);
});

test("finance reads the figures, retries a failed refund and exports the ledger", async ({ page, demo }) => {
  await tryAs(page, demo, "finance");
  await expectUsable(page, "Month by month");
  await follow(page, "To resolve");
  await expectUsable(page, "Failed refunds");
  await expect(page.getByText("Declined by Stripe or the bank")).toBeVisible();
  await follow(page, "Retry the refund");
  await press(page, "Confirm");
  await expect(page.getByText("Retried the refund.")).toBeVisible();
  await expect(page.getByRole("heading", { name: "Failed refunds" })).toBeHidden();

  await expect
    .poll(() => demo.context().db.$count(mcpCalls), { timeout: 60_000 })
    .toBeGreaterThanOrEqual(150);
  await follow(page, "Logs");
  await follow(page, "Assistant calls");
  await expect(page.getByRole("row", { name: "sample-travel-agent" }).first()).toBeVisible();
  await expectUsable(page, "What assistants really ask");

  await follow(page, "Accounting");
  await follow(page, "VAT");
  await expectUsable(page, "Close and export");
  const books = page.waitForEvent("download");
  await page.getByRole("link", { name: /^Export Q\d/ }).click();
  expect(await unzip(await readFile(await (await books).path()))).toHaveProperty(["journal.csv"]);

  await follow(page, "Exports");
  const firstDay = page.locator("[name=from]").first();
  const lastMonth = await firstDay.inputValue();
  await firstDay.fill("2999-01-01");
  await page.getByRole("button", { name: "Download CSV" }).first().click();
  await expect(page.locator("[name=to]").first()).toHaveAccessibleDescription(/not before the first/);
  await expect(firstDay).toHaveValue("2999-01-01");
  await expectUsable(page, "Ledger");
  await firstDay.fill(lastMonth);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download CSV" }).first().click();
  expect(await readFile(await (await download).path(), "utf8")).toMatch(
    /;charge;stripe;\d+,\d\d;;[A-Z0-9]{8};/,
  );
});
