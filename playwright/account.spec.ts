import { readFile } from "node:fs/promises";
import { expectAccessible } from "./support/accessibility";
import { phone } from "./support/list-driveway";
import { nextSignInMail, signIn } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use(phone);

test("the mailed link survives a scanner, and leads back to where she was going", async ({ page, demo }) => {
  const email = "link-reader@example.com";
  await page.goto("/fr/owner");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Proposer ma place" }).click();
  await page.getByLabel("Adresse e-mail").fill(email);
  await expectAccessible(page);
  const mail = await nextSignInMail(demo, email, () =>
    page.getByRole("button", { name: "Recevoir un code" }).click(),
  );
  expect(mail.subject).toBe(`${mail.code} est votre code de connexion Oprit`);

  expect((await fetch(mail.link)).headers.get("set-cookie")).toBeNull();
  await page.goto(mail.link);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Se connecter" }).click();
  await expect(page).toHaveURL("/fr/owner/listings/new/address");

  await page.goto("/fr/account");
  await page.getByRole("button", { name: "Se déconnecter" }).click();
  await expect(page).toHaveURL("/fr");
  await page.goto("/fr/account");
  await expect(page).toHaveURL("/fr/sign-in?next=%2Ffr%2Faccount");
});

test("the demo's sample owner signs in by mail like anyone, and a return path elsewhere is ignored", async ({
  page,
  demo,
}) => {
  await page.goto("/en/sign-in?next=//oprit.invalid.example");
  const { code } = await nextSignInMail(demo, "owner@example.com", () =>
    page.getByRole("button", { name: "Try it as the sample owner" }).click(),
  );
  await expect(page.getByRole("link", { name: "Get the code" })).toHaveAttribute(
    "href",
    demo.settings.inboxUrl,
  );
  await page.getByLabel("Code", { exact: true }).fill(code);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/en/owner");
  await expect(page.getByRole("heading", { name: "My spots" })).toBeVisible();
});

test("she downloads her data and deletes her account", async ({ page, demo }) => {
  const email = "leaver@example.com";
  await signIn(page, demo, email);
  await page.goto("/en/account");
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download my data" }).click();
  expect(JSON.parse(await readFile(await (await download).path(), "utf8")).account.email).toBe(email);

  await page.getByLabel("Type your e-mail address").fill(email);
  await page.getByRole("button", { name: "Delete my account" }).click();
  await expect(page.getByText("Your account has been deleted.")).toBeVisible();
  expect((await page.request.get("/api/account/export")).status()).toBe(403);
  for (const download of [
    "/api/account/export",
    "/en/owner/earnings/statement",
    "/en/staff/exports/owners",
  ]) {
    const answer = await page.request.get(download, { headers: { accept: "text/html" } });
    expect(answer.url(), download).toContain("/sign-in?next=");
  }
});
