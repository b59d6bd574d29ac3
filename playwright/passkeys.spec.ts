import { grantRole } from "@/lib/staff/change-role";
import { expectAccessible } from "./support/accessibility";
import { phone } from "./support/bookings";
import { waitForMail } from "./support/inbox";
import { enterMailedCode, startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

/** Gives the page Chromium's virtual authenticator. `swap` puts an empty one in its place. */
async function plugInDevice(page) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("WebAuthn.enable");
  const options = {
    protocol: "ctap2",
    transport: "internal",
    hasResidentKey: true,
    hasUserVerification: true,
    isUserVerified: true,
  };
  const add = () => devTools.send("WebAuthn.addVirtualAuthenticator", { options });
  let device = await add();
  return {
    async swap() {
      await devTools.send("WebAuthn.removeVirtualAuthenticator", device);
      device = await add();
    },
  };
}

test("she makes a passkey and signs in with it, a colleague's is refused, and the operator resets hers", async ({
  page,
  browser,
  demo,
}) => {
  const [her, him] = ["passkey-her@example.com", "passkey-him@example.com"];
  for (const email of [her, him])
    await grantRole(demo.context(), { actor: { kind: "operator" }, email, role: "support" });
  const device = await plugInDevice(page);
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const main = page.getByRole("main");

  await page.goto("/en/staff/passkeys");
  await enterMailedCode(page, demo, her);
  await press("Make a passkey");
  await page.waitForURL("/en/staff/passkeys");
  await expect(main).toContainText("You can remove it once you have added another.");
  await waitForMail(demo, her, /A first passkey was made/);
  await press("Make a passkey");
  await expect(main).toContainText("This device already holds one of your passkeys.");
  await expectAccessible(page);

  await page.goto("/en/account");
  await press("Sign out");
  await page.waitForURL("/en");
  await page.goto("/en/sign-in");
  await enterMailedCode(page, demo, her);
  await expect(page.getByRole("button", { name: "Use my passkey" })).toBeEnabled();
  await expectAccessible(page);
  await press("Use my passkey");
  await page.waitForURL("/en/staff/support");

  await test.step("a second device replaces the first", async () => {
    await page.goto("/en/staff/passkeys");
    await device.swap();
    await expect(page.getByRole("button", { name: "Make a passkey" })).toBeEnabled();
    await page.getByLabel("Name").fill("Work phone");
    await press("Make a passkey");
    await expect(main).toContainText("The passkey has been added.");
    await press("Remove Passkey");
    await press("Use my passkey");
    await expect(main.getByRole("listitem").filter({ hasText: "Last used" })).toHaveText([/^Work phone/]);
  });

  await test.step("a colleague's device", async () => {
    await device.swap();
    await startSession(page, demo, him);
    await page.goto("/en/staff");
    await press("Make a passkey");
    await page.waitForURL("/en/staff/support");
    await startSession(page, demo, her);
    await page.goto("/en/staff/audit");
    await press("Use my passkey");
    await expect(main).toContainText("Your device gave no passkey");
    // A browser that offers whatever passkey it holds.
    await page.evaluate(() => {
      const get = navigator.credentials.get.bind(navigator.credentials);
      navigator.credentials.get = ({ publicKey }) =>
        get({ publicKey: { ...publicKey, allowCredentials: [] } });
    });
    await press("Use my passkey");
    await expect(main).toContainText("We cannot accept this passkey for your account.");
  });

  await test.step("browsers that cannot", async () => {
    const plain = await browser.newContext({
      javaScriptEnabled: false,
      storageState: await page.context().storageState(),
    });
    const scriptless = await plain.newPage();
    await scriptless.goto(page.url());
    await expect(scriptless.locator("main noscript [role=status]")).toBeVisible();
    await plain.close();
    const old = await page.context().newPage();
    await old.addInitScript(() => delete window.PublicKeyCredential);
    await old.goto(page.url());
    await expect(old.getByText("This browser cannot use passkeys.")).toBeVisible();
    await old.close();
  });

  const reset = await demo.run("users", "reset-passkeys", her);
  expect(reset).toMatchObject({ code: 0, stdout: expect.stringContaining("Passkeys removed: 1.") });
  await page.reload();
  await enterMailedCode(page, demo, her);
  await press("Make a passkey");
  await page.waitForURL("/en/staff/audit");
  await expect(main.getByRole("listitem").filter({ hasText: "Reset the passkeys" })).toContainText(her);
});
