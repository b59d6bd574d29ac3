import { readFile } from "node:fs/promises";
import { invoiceBooking } from "@/lib/invoices/invoice-booking";
import { userActor } from "@/tests/support/actors";
import { company, newEnterpriseNumber } from "@/tests/support/invoices";
import { expectAccessible } from "./support/accessibility";
import { addDriverSpot, bookPass, phone } from "./support/bookings";
import { hydrated } from "./support/forms";
import { startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

const field = (page, label) => page.getByLabel(label, { exact: true });
const save = (page) => page.getByRole("button", { name: "Save my details" }).click();

async function fillAddress(page) {
  await field(page, "Street and number").fill("Kerkstraat 12");
  await field(page, "Postcode").fill("9000");
  await field(page, "Town").fill("Gent");
}

test("an owner's numbers are checked as she types, she gets her invoices, and finance opens her file", async ({
  page,
  demo,
}) => {
  const her = await userActor(demo.context(), "taxed@example.com");
  const spot = await addDriverSpot(demo, { ownerId: her.userId });
  await startSession(page, demo, her.email);
  await page.goto("/en/owner");
  await page.getByRole("link", { name: "Give my tax details" }).click();
  await page.getByLabel("Business that charges VAT").check();
  await hydrated(page);

  const number = field(page, "Enterprise number");
  await number.fill("BE 0123.456.7");
  await expect(number).not.toHaveAttribute("aria-invalid");
  await number.pressSequentially("48");
  await expect(number).toHaveAccessibleDescription(/not a Belgian enterprise number/);
  await number.fill(newEnterpriseNumber());
  const national = field(page, "National register number");
  await field(page, "Date of birth").fill("1985-07-31");
  await national.fill("85073003328");
  await expect(national).toHaveAccessibleDescription(/another date of birth/);
  await field(page, "Date of birth").fill("1985-07-30");
  await expect(national).toHaveAccessibleDescription(/are right: 85.07.30-033.28/);
  await fillAddress(page);
  await save(page);
  await expect(page.getByLabel("I agree")).toHaveAccessibleDescription(/agree that we write your invoices/);
  await expectAccessible(page);
  await page.getByLabel("I agree").check();
  await save(page);
  await expect(page.getByText("get an invoice in your name")).toBeVisible();
  await expect(national).toHaveValue("85.07.30-033.28");

  await page.goto("/en/owner/tax/spots");
  await field(page, "Land-register number").fill("44021A0123/00B000");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Saved for this spot.")).toBeVisible();
  await expectAccessible(page);

  await invoiceBooking(demo.context(), { bookingId: (await bookPass(demo, { spot, company })).id });
  await page.goto("/en/owner/invoices");
  await expect(page.getByRole("table")).toContainText("€2.08");
  await expectAccessible(page);
  const saved = page.waitForEvent("download");
  await page.getByRole("link", { name: /as UBL/ }).click();
  expect(await readFile(await (await saved).path(), "utf8")).toContain(company.name);

  await startSession(page, demo, "tax-finance@example.com", ["finance"]);
  await page.goto(`/en/staff/finance/owners?query=${her.email}`);
  await expectAccessible(page);
  await page.getByRole("link", { name: her.email }).click();
  await expect(page.getByRole("main")).toContainText(/30 July 1985.*85\.07\.30-033\.28.*44021A0123/);
  await expectAccessible(page);
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("a company's form hides what a person gives, and keeps what was typed", async ({ page, demo }) => {
    await startSession(page, demo, "plain-tax@example.com");
    await page.goto("/en/owner/tax");
    await page.getByLabel("Small enterprise, exempt").check();
    await page.getByLabel("A company or association").check();
    await expect(field(page, "Date of birth")).toBeHidden();
    await field(page, "Legal name").fill("Example BV");
    await field(page, "Enterprise number").fill("0123.456.748");
    await fillAddress(page);
    await page.getByLabel("I agree").check();
    await save(page);
    await expect(field(page, "Enterprise number")).toHaveAccessibleDescription(
      /not a Belgian enterprise number/,
    );
    await field(page, "Enterprise number").fill(newEnterpriseNumber());
    await save(page);
    await expect(page.getByText("get an invoice in your name")).toBeVisible();

    const { stdout } = await demo.run("owners", "set", "plain-tax@example.com", "--birth-date", "1985-07-30");
    expect(stdout).toMatch(/small, as a person.*\nStill missing: --tax-number\.\nHer spots give invoices/);
    expect(stdout).not.toContain("1985");
    const refused = await demo.run("owners", "set", "plain-tax@example.com", "--tax-status", "firm");
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("--tax-status") });
  });
});
