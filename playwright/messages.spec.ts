import { eq } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { hourMs } from "@/lib/core/brussels-time";
import { startOfQuarter, stayDuring } from "@/lib/core/stay";
import { userActor } from "@/tests/support/actors";
import { plainPhoto } from "@/tests/support/owner-listings";
import { expectAccessible } from "./support/accessibility";
import { addDriverSpot, bookPass, endStay, phone } from "./support/bookings";
import { mailsTo, waitForMail } from "./support/inbox";
import { startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const thread = (page) => page.getByRole("log");
const linkIn = ({ text }, path) => text.match(/http\S+/g).find((link) => link.includes(path));
const soon = { timeout: 15_000 };

/** A stay of two hours that starts this many hours from now, and its owner in a browser without JavaScript. */
async function meet({ demo, browser }, { startsIn, driver, owner }) {
  const context = demo.context();
  const { email, userId } = await userActor(context);
  await context.db
    .update(users)
    .set({ language: owner, phone: "+32 480 44 55 66" })
    .where(eq(users.id, userId));
  const spot = await addDriverSpot(demo, { ownerEmail: email });
  const booking = await bookPass(demo, { spot, language: driver, phone: "0470 11 22 33" });
  const start = new Date(startOfQuarter(new Date()).getTime() + startsIn * hourMs);
  await endStay(demo, booking, stayDuring({ start, end: new Date(start.getTime() + 2 * hourMs) }));
  const ownersPage = await browser.newPage({ viewport: phone, javaScriptEnabled: false });
  await startSession(ownersPage, demo, email);
  return { ...booking, ownerEmail: email, ownersPage };
}

async function choosePhoto(page, { add, label }) {
  await page.getByText(add).click();
  const file = { name: "van.jpg", mimeType: "image/jpeg", buffer: await plainPhoto() };
  await page.getByLabel(label, { exact: true }).setInputFiles(file);
}

test("a driver who is late says so with a tap, and reads the answer in her own language", async ({
  demo,
  browser,
  page,
  expectedErrors,
}) => {
  const { pass, email, ownerEmail, ownersPage } = await meet(
    { demo, browser },
    { startsIn: 1, driver: "nl", owner: "fr" },
  );
  await page.goto(`/nl/bookings/${pass}`);
  await expect(page.getByRole("link", { name: "Bel de verhuurder" })).toHaveAttribute(
    "href",
    "tel:+32480445566",
  );
  await page.getByLabel("Je bericht").fill("File op de <b>ring</b>");
  await page.getByRole("button", { name: "Ik ben 15 minuten later" }).dblclick();
  await expect(thread(page).getByText("Ik ben 15 minuten later")).toHaveCount(1);

  expectedErrors.push(/ERR_INTERNET_DISCONNECTED/);
  await page.context().setOffline(true);
  await press(page, "Versturen");
  await expect(page.getByRole("alert").filter({ hasText: /\w/ })).toBeVisible();
  await page.context().setOffline(false);
  await expect(page.getByLabel("Je bericht")).toHaveValue("File op de <b>ring</b>");
  await press(page, "Versturen");
  await expect(thread(page)).toContainText("File op de <b>ring</b>");
  await expect(page.getByLabel("Je bericht")).toHaveValue("");

  const mail = await waitForMail(demo, ownerEmail, /J’ai 15 minutes de retard/);
  await ownersPage.goto(`${demo.url}/fr/owner/bookings`);
  await expect(ownersPage.getByText("2 nouveaux messages")).toBeVisible();
  await ownersPage.goto(linkIn(mail, "#messages"));
  await expect(ownersPage.getByRole("link", { name: "Appeler le conducteur" })).toHaveAttribute(
    "href",
    "tel:0470112233",
  );
  expect(await ownersPage.content()).not.toContain(email);
  await choosePhoto(ownersPage, { add: "Ajouter une photo", label: "Photo" });
  await press(ownersPage, "Envoyer la photo");
  await press(ownersPage, "Pas de problème");
  await expect(thread(ownersPage)).toContainText(/J’ai 15 minutes de retard.*Pas de problème/);
  await expect(ownersPage).toHaveURL(/#messages$/);

  await expect(thread(page)).toContainText("Geen probleem", soon);
  await expectAccessible(page);
  const answer = await waitForMail(demo, email, /Geen probleem/);
  expect(linkIn(answer, "#messages")).toContain(`/nl/bookings/${pass}`);
  expect(JSON.stringify(await mailsTo(demo, email)) + (await page.content())).not.toContain(ownerEmail);

  const keptOffline = await page.evaluate(async () => {
    const copies = await (await caches.open("passes")).matchAll();
    const files = await (await caches.open("pass-files")).keys();
    return [...(await Promise.all(copies.map((copy) => copy.text()))), ...files.map(({ url }) => url)].join();
  });
  expect(keptOffline).toContain("1-ABC-123");
  expect(keptOffline).not.toMatch(/44 55 66|File op de|api\/threads/);
  await ownersPage.close();
});

test("a driver who is blocked in after her stay reaches owner and support, and is offered no other spot", async ({
  demo,
  browser,
  page,
}) => {
  const { id, pass, token, reference, email, ownerEmail, ownersPage } = await meet(
    { demo, browser },
    { startsIn: -2, driver: "de", owner: "nl" },
  );
  await page.goto(`/de/bookings/${pass}`);
  await page.getByRole("link", { name: "Ich kann nicht wegfahren" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Ich kann nicht wegfahren");
  await expect(page.locator("a[href^='tel:']")).toHaveText([/Vermieter anrufen/, /Unser Team anrufen/]);
  await page.getByLabel("Was ist im Weg?").fill("Ein Lieferwagen");
  await press(page, "Vermieter und unser Team benachrichtigen");
  await expect(page.getByText("Der Vermieter und unser Team sind benachrichtigt")).toBeVisible();
  await expect(page.locator("a[href*='/spots/']")).toHaveCount(0);
  await choosePhoto(page, { add: "Foto hinzufügen", label: "Foto" });
  await press(page, "Foto senden");
  const photo = await thread(page).getByRole("img").getAttribute("src");
  expect((await page.request.get(photo)).headers()).toMatchObject({
    "content-type": "image/webp",
    "cache-control": "private, no-store",
  });
  for (const key of [token, id]) expect((await page.request.get(photo.replace(pass, key))).ok()).toBe(false);
  await expectAccessible(page);

  const alarm = await waitForMail(
    demo,
    ownerEmail,
    /^Dringend: een bestuurder kan niet weg.*Ein Lieferwagen/s,
  );
  await ownersPage.goto(linkIn(alarm, "/owner/bookings/"));
  await expect(ownersPage.getByRole("main")).toContainText(
    /Ik kan niet weg.*Ein Lieferwagen.*Maak nu de weg vrij/,
  );
  await press(ownersPage, "Ik kom eraan");

  await waitForMail(demo, "operator@example.com", new RegExp(reference));
  const desk = await browser.newPage({ viewport: phone });
  await startSession(desk, demo, "blocked-desk@example.com", ["support"]);
  await desk.goto(`${demo.url}/en/staff/support/bookings/${reference}`);
  await expect(thread(desk)).toContainText("I am on my way");
  await thread(desk).getByRole("img").scrollIntoViewIfNeeded();
  await expect(thread(desk).getByRole("img")).toHaveJSProperty("naturalWidth", 60);
  const perform = async (action, label, words) => {
    await desk.getByRole("link", { name: action }).click();
    await desk.getByLabel(label, { exact: true }).fill(words);
    await press(desk, "See the effect");
    await press(desk, "Confirm");
  };
  await perform("Write to both", "Message", "We are following this.");
  await expect(thread(page)).toContainText(/Ich bin unterwegs.*Unser Team.*We are following this/, soon);
  await perform("Close the case", "How did it end?", "The van was moved.");
  await waitForMail(demo, email, /dass Sie nicht wegfahren konnten, ist abgeschlossen/);
  expect(JSON.stringify(demo.server.output)).not.toMatch(new RegExp(`Lieferwagen|11 22 33|44 55 66|${pass}`));
  await Promise.all([desk.close(), ownersPage.close()]);
});
