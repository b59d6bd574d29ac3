import { company, spotOf } from "@/tests/support/invoices";
import { expectAccessible } from "./support/accessibility";
import { bookPass, phone } from "./support/bookings";
import { hydrated } from "./support/forms";
import { sessionCookie, startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

test("finance sees that Peppol did not find a buyer, opens the invoice and sends it again", async ({
  page,
  demo,
}) => {
  const spot = await spotOf(demo.context(), "vat", { latitude: 50.13, longitude: 4.21 });
  const { reference } = await bookPass(demo, { spot, company: { ...company, number: "1234567894" } });
  await startSession(page, demo, "documents-finance@example.com", ["finance"]);
  const list = `${demo.url}/en/staff/finance/documents?query=${reference}&state=failed`;
  await expect(async () => {
    await page.goto(list);
    await expect(page.getByText("The buyer was not found on Peppol")).toBeVisible({ timeout: 500 });
  }).toPass();
  await expectAccessible(page);

  const file = demo.url + (await page.getByRole("link", { name: /^PDF/ }).getAttribute("href"));
  expect(await (await page.request.get(file)).text()).toMatch(/^%PDF/);
  const cookie = await sessionCookie(demo, "documents-support@example.com", ["support"]);
  const statusOf = async (url) => (await fetch(url, { headers: { cookie } })).status;
  expect([await statusOf(list), await statusOf(file)]).toEqual([404, 403]);

  await page.getByRole("link", { name: "Send again" }).click();
  await expect(page.getByText(/gets OP\d+-\d+ by mail/)).toBeVisible();
  await expectAccessible(page);
  await hydrated(page);
  await page.getByRole("button", { name: "Confirm" }).click();
  await expect(page.getByText("Asked to send the document again")).toBeVisible();
  await expect(page).toHaveURL(/\/staff\/finance\/documents\?done=/);
});
