import { randomId } from "@/lib/platform/ids-and-secrets";
import { addDraft } from "@/tests/support/owner-listings";
import { addSpot } from "@/tests/support/spots";
import { expectAccessible } from "./support/accessibility";
import { phone } from "./support/bookings";
import { mailsTo, waitForMail } from "./support/inbox";
import { startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

test("a neighbour reports a listing without JavaScript, support suspends it, and she hears so", async ({
  page,
  browser,
  demo,
}) => {
  const [email, ownerEmail] = ["neighbour", "unnamed"].map((who) => `${who}-${randomId(6)}@example.com`);
  const spot = await addSpot(demo.context(), {
    ownerEmail,
    name: "Allée signalée",
    latitude: 49.71,
    longitude: 5.41,
  });
  const main = page.getByRole("main");
  async function expectUsable() {
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.width);
  }

  await test.step("its owner is asked for her name and phone, and stays online meanwhile", async () => {
    await startSession(page, demo, ownerEmail);
    await page.goto("/en/owner/bookings");
    await expectUsable();
    const draftId = await addDraft(demo.context(), { kind: "user", userId: spot.ownerId, roles: [] });
    await page.goto(`/en/owner/listings/${draftId}`);
    await page.getByLabel("Your full name").fill("Garage firm");
    await page.getByLabel("Your phone number").fill("0470 12");
    await page.getByLabel("I declare").check();
    await page.getByRole("button", { name: "Publish" }).click();
    await expect(page.getByLabel("Your phone number")).toHaveAttribute("aria-invalid", "true");
    await expectUsable();
    await page.getByRole("link", { name: "Add your name and phone" }).click();
    await page.waitForURL("/en/account");
    await page.getByLabel("Your full name").fill("Garage firm");
    await page.getByLabel("Your phone number").fill("0470/12.34.56");
    await page.getByRole("button", { name: "Update my details" }).click();
    await expect(main).toContainText("Your name and phone number are saved.");
    await expect(page.getByLabel("Your phone number")).toHaveValue("+32 470 12 34 56");
    await expectUsable();
    await page.getByRole("link", { name: "My spots" }).last().click();
    await expect(main).toContainText(spot.name);
    await expect(main).not.toContainText("Add your name and phone");
    await page.goto(`/de/spots/${spot.id}/report`);
    await expectUsable();
  });

  await test.step("she reports it", async () => {
    const plain = await browser.newPage({ javaScriptEnabled: false, viewport: phone });
    await plain.goto(`${demo.url}/fr/spots/${spot.id}`);
    await plain.getByRole("link", { name: "Signaler cette annonce" }).click();
    await plain.getByLabel("sans autorisation").check();
    await plain.getByLabel("Dites-nous-en plus").fill("C’est mon allée <b>à moi</b>.");
    const send = async (address) => {
      await plain.getByLabel("Votre adresse e-mail").fill(address);
      await plain.getByRole("button", { name: "Envoyer le signalement" }).click();
    };
    await send("voisine@");
    await expect(plain.getByLabel("Votre adresse e-mail")).toHaveAttribute("aria-invalid", "true");
    await send(email);
    await expect(plain.getByRole("status")).toContainText("nous avons reçu votre signalement");
    await plain.close();
    await waitForMail(demo, email, /Nous avons reçu votre signalement/);
  });

  await test.step("support decides", async () => {
    await startSession(page, demo, "trust-support@example.com", ["support"]);
    await page.goto("/en/staff/listings");
    const tab = page.getByRole("link", { name: /^Listings( \d+)?$/ });
    const waiting = async () => Number((await tab.innerText()).replace(/\D/g, ""));
    await expectUsable();
    await main.getByRole("link", { name: spot.name }).click();
    await expect(main).toContainText("C’est mon allée <b>à moi</b>.");
    await expect(main).toContainText("+32 470 12 34 56");
    await expectUsable();
    expect(await waiting()).toBeGreaterThan(0);
    await main.getByRole("link", { name: "Suspend the listing" }).click();
    await page.locator("[name=future_bookings][value=keep]").check();
    await page.locator("[name=reason]").fill("Show that you may let this driveway.");
    await main.getByRole("button").click();
    await expect(main).toContainText("1 report is closed");
    await expectUsable();
    await main.getByRole("button", { name: "Confirm" }).click();
    await expect(main).toContainText("Led to a suspension");
    await expectUsable();
  });

  await waitForMail(demo, email, /l’annonce est suspendue/);
  await waitForMail(demo, ownerEmail, /Show that you may let/);
  expect(JSON.stringify(await mailsTo(demo, ownerEmail))).not.toContain(email);
});
