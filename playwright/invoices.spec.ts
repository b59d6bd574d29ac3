import { gzipSync } from "node:zlib";
import { spotPath } from "@/lib/core/links";
import { wholeDays } from "@/lib/core/stay";
import { orderFor } from "@/tests/support/bookings";
import { company, spotOf } from "@/tests/support/invoices";
import { expectAccessible } from "./support/accessibility";
import { bookPass, inDays, phone } from "./support/bookings";
import { hydrated } from "./support/forms";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

const addVatSpot = (demo) => spotOf(demo.context(), "vat", { latitude: 50.12, longitude: 4.2, spaces: 3 });

async function fillIn(page, number) {
  await page.getByLabel("E-mail").fill("business-driver@example.com");
  await page.getByLabel("Number plate").fill("1-ABC-123");
  await expect(page.getByLabel("Company name")).toBeHidden();
  await page.getByLabel("This is for a company").check();
  await page.getByLabel("Company name").fill(company.name);
  await page.getByLabel("Street and number").fill(company.street);
  await page.getByLabel("Postcode").fill(company.postcode);
  await page.getByLabel("Town").fill(company.city);
  await page.getByLabel("Enterprise or VAT number").fill(number);
}

const pay = (page) => page.getByRole("button", { name: /^(Book and pay|Pay)/ }).click();

test("a driver books for her company, corrects it, takes it off, and has her device forget it", async ({
  demo,
  page,
  request,
}) => {
  const spot = await addVatSpot(demo);
  const main = page.getByRole("main");
  const scripts = [];
  page.on("response", (each) => each.request().resourceType() === "script" && scripts.push(each.body()));
  await page.goto(spotPath("en", spot, wholeDays(inDays(7))));
  await hydrated(page);
  const bytes = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  page.removeAllListeners("response");
  expect(bytes).toBeLessThanOrEqual(250_000);
  await expect(main).toContainText(/Let by a business.*21% VAT is in the price/);

  await fillIn(page, "0123.456.748");
  const number = page.getByLabel("Enterprise or VAT number");
  await expect(number).toHaveAccessibleDescription(/not a Belgian enterprise number/);
  await pay(page);
  await expect(number).toBeFocused();
  await expect(page.locator("[data-outcome]")).toBeAttached();
  await number.fill("btw be 0123 456 749");
  await expect(main.getByRole("alert")).toBeHidden();
  await expect(number).toHaveAccessibleDescription(/BE 0123.456.749/);
  await expectAccessible(page);
  await pay(page);
  await page.waitForURL(`${demo.settings.sandboxUrl}/**`);
  await pay(page);

  await page.getByRole("link", { name: "Invoices and company" }).click();
  await page.getByText("Edit", { exact: true }).click();
  await expect(main).toContainText("gets a credit note and is written anew");
  await page.getByLabel("Company name").fill("<b>Ωμέγα</b> NV");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save" }).dblclick();
  await expect(main.getByRole("listitem")).toHaveText([
    /Invoice OP\d+-00003.*<b>Ωμέγα<\/b> NV/,
    /Credit note OP\d+-00002.*Example Consulting BV/,
    /Invoice OP\d+-00001/,
  ]);

  const pass = page.url().split("/").at(-2);
  const { invoices } = await (await request.get(`/api/v1/bookings/${pass}/invoices`)).json();
  expect((await request.get(invoices[2].pdf_url)).headers()).toMatchObject({
    "content-type": "application/pdf",
    "cache-control": "private, no-store",
    "x-robots-tag": expect.stringContaining("noindex"),
  });
  expect(demo.server.output.stdout + demo.server.output.stderr).not.toContain(pass);
  await page.getByRole("link", { name: "Receipt" }).click();
  await expect(main).toContainText(/Ωμέγα.*BE 0123.456.749.*not a VAT invoice.*use the invoices/);

  await page.goBack();
  await page.getByRole("button", { name: "Take the company off this booking" }).dblclick();
  await expect(main.getByText("This booking no longer names a company")).toBeInViewport();
  await expect(main.getByRole("listitem")).toHaveCount(3);

  await page.goto(spotPath("en", spot, wholeDays(inDays(9))));
  await expect(page.getByText("<b>Ωμέγα</b> NV", { exact: true })).toBeVisible();
  await page.getByRole("button", { name: /^Forget/ }).click();
  await expect(page.getByLabel("This is for a company")).not.toBeChecked();
  await expect(page.getByLabel("Company name")).toHaveValue("");

  const data = await orderFor(demo.context(), spot, { from: inDays(12), company: { ...company, vat: "21" } });
  expect((await (await request.post("/api/v1/checkouts", { data })).json()).ignored_fields).toEqual([
    "company.vat",
  ]);
});

test("a monthly driver who paid privately chooses whether her first employer gets those months", async ({
  demo,
  page,
}) => {
  const spot = await spotOf(demo.context(), "vat", { latitude: 50.12, longitude: 4.2, monthPrice: 15_000 });
  const { path } = await bookPass(demo, { spot, monthly: true });
  const main = page.getByRole("main");
  async function saveFor(invoices) {
    await page.getByRole("radio", { name: invoices }).check();
    await page.getByRole("button", { name: "Save", exact: true }).click();
  }
  await page.goto(`${path}/invoices`);
  for (const [field, value] of Object.entries(company))
    if (field !== "country") await page.locator(`[name="company.${field}"]`).fill(value);
  await saveFor("Only the next ones");
  await expect(main).toContainText("You named your company only for later payments");
  await expect(main.getByRole("listitem")).toHaveCount(0);

  await main.getByText(company.name, { exact: true }).click();
  await saveFor("Also all earlier ones");
  await expect(main.getByRole("listitem")).toHaveText([/Invoice.*Example Consulting BV/]);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("a wrong number is refused beside its field, and a remembered company can be left off", async ({
    demo,
    page,
  }) => {
    const path = spotPath("en", await addVatSpot(demo), wholeDays(inDays(7)));
    await page.goto(path);
    await fillIn(page, "0123.456.748");
    await pay(page);
    const number = page.getByLabel("Enterprise or VAT number");
    await expect(number).toHaveAccessibleDescription(/not a Belgian enterprise number/);
    await expect(page.getByLabel("Company name")).toHaveValue(company.name);
    await number.fill(company.number);
    await pay(page);
    await page.waitForURL(`${demo.settings.sandboxUrl}/**`);

    await page.goto(path);
    await page.getByLabel("This is for a company").uncheck();
    await pay(page);
    await page.waitForURL(`${demo.settings.sandboxUrl}/**`);
    const checkout = page.url();
    await page.goto(path);
    await expect(page.getByLabel("This is for a company")).not.toBeChecked();
    await page.goto(checkout);
    await pay(page);
    await page.getByRole("link", { name: "Invoices and company" }).click();
    await expect(page.getByRole("main")).toContainText("No invoice yet");
    await page.getByRole("button", { name: "Get the invoice" }).click();
    await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/Invoice.*Example Consulting BV/]);
  });
});
