import { addDays, hourMs, today } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { addSpot } from "@/tests/support/spots";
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
