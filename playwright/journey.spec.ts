import { addDays, hourMs, today } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { paidBooking } from "@/tests/support/bookings";
import { addSpot } from "@/tests/support/spots";
import { expectAccessible } from "./support/accessibility";
import { monday, queryOf } from "./support/site";
import { expect, test } from "./support/widget-host";

test.use({ viewport: { width: 360, height: 740 } });

test("from a card in the assistant, through payment, to the access code", async ({
  assistant,
  demo,
  page,
}) => {
  // Whatever the hour, this day is near enough for the pass to show its code, and outlasts the test.
  const day = today(new Date(Date.now() + 12 * hourMs));
  const spot = await addSpot(demo.context(), { spaces: 1, dayPrice: 1250, accessCode: "PORTE-4821" });
  const askFor = (from) => assistant.ask({ destination: "Gare du Midi", from, to: from, language: "fr" });
  const card = assistant.widget.getByRole("link", { name: spot.name });

  await askFor(day);
  await expect(card).toContainText("12,50 €");
  await expect(card.locator("img")).toHaveJSProperty("naturalWidth", 640);
  await card.click();
  await expect.poll(async () => (await assistant.heard()).links).toHaveLength(1);

  // ChatGPT adds this parameter to every link that it opens.
  await page.goto(`${(await assistant.heard()).links[0]}&redirectUrl=%2Fc%2Fconversation`);
  await expect(page.locator("html")).toHaveAttribute("lang", "fr");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(spot.name);
  await expect(page.getByRole("form", { name: "Vos coordonnées" })).toContainText(
    `${formatDay(day, "fr")} · 1 jour`,
  );
  await page.getByLabel("Adresse e-mail").fill("conductrice@example.com");
  await page.getByLabel("Plaque").fill("1-ABC-123");
  const pay = page.getByRole("button", { name: "Payer 12,50 €" });
  await pay.click();
  await page.waitForURL(`${demo.settings.sandboxUrl}/**`);
  await pay.click();

  await expect(page).toHaveURL(/\/fr\/bookings\//);
  await expect(page.getByRole("main")).toContainText("Rue de Mérode 147");
  await page.getByRole("button", { name: "Afficher le code" }).click();
  await expect(page.getByText("PORTE-4821")).toBeVisible();

  await askFor(day);
  await expect(assistant.widget.getByRole("heading", { name: "Aucune place libre" })).toBeVisible();
  await askFor(addDays(day, 1));
  await expect(card).toBeVisible();
});

test("a commuter gets from the home page to her pass, around a day that is taken", async ({ demo, page }) => {
  const spot = await addSpot(demo.context(), { name: "Station drive", latitude: 50.15, longitude: 5.85 });
  const [taken, dayOff] = [addDays(monday, 9), addDays(monday, 2)];
  await paidBooking(demo.context(), { spot, from: taken });
  const when = page.getByRole("button", { name: /^When/ });
  const inWords = /Tue–Thu, 08:00–18:00 · 13 weeks · 39 days/;

  await page.goto("/en");
  await when.click();
  const sheet = page.getByRole("dialog");
  await sheet.getByRole("button", { name: "Every week" }).click();
  await expect(sheet).toContainText("Choose at least one day of the week");
  for (const weekday of ["Tuesday", "Wednesday", "Thursday"]) await sheet.getByLabel(weekday).check();
  await sheet.getByLabel("For how long").selectOption("13 weeks");
  await sheet.getByLabel("First day").fill(monday);
  await expect(sheet).toContainText(inWords);
  await expectAccessible(page);
  await sheet.getByRole("button", { name: "Done" }).click();
  const popular = page.getByRole("link", { name: "Namur" }).first();
  await expect(popular).toHaveAttribute("href", /weekdays=tu%2Cwe%2Cth/);
  await page.reload();
  await expect(when).toContainText(inWords);
  await page.getByRole("combobox", { name: "Where" }).fill("50.15, 5.85");
  await page.getByRole("button", { name: "Search", exact: true }).click();

  await expect(page.getByRole("article")).toContainText(
    /€456\.00 for 38 days.*Free on 38 of 39 days; not \d/,
  );
  await page.getByRole("button", { name: "Map", exact: true }).click();
  await page.getByRole("button", { name: /€456\.00 for 38 days/ }).click();
  await page.getByRole("dialog").getByRole("link", { name: spot.name }).click();
  await page.getByRole("link", { name: `${formatDay(dayOff, "en")}: Your day` }).click();
  await expect(when).toContainText("37 days");
  expect(queryOf(page)).toMatchObject({ weekdays: "tu,we,th", except: `${dayOff},${taken}` });
  await page.getByLabel("E-mail address").fill("commuter@example.com");
  await page.getByLabel("Number plate").fill("1-COM-123");
  const pay = page.getByRole("button", { name: "Pay €444.00" });
  await pay.click();
  await page.waitForURL(`${demo.settings.sandboxUrl}/**`);
  await pay.click();
  await expect(page).toHaveURL(/\/en\/bookings\//);
  await expect(page.getByRole("main")).toContainText("Tue–Thu, 08:00–18:00");
  await expect(page.getByRole("main")).toContainText("Rue de Mérode 147");
});
