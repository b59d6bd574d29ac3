import { eq } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { formatDay } from "@/lib/core/format-stay";
import { expectAccessible } from "./support/accessibility";
import { addDriverSpot, bookPass, endStay, inDays, phone } from "./support/bookings";
import { waitForMail } from "./support/inbox";
import { startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

const main = (page) => page.getByRole("main");
const press = (page, name) => page.getByRole("button", { name }).click();

test("a French-speaking driver moves, and a Dutch-speaking owner hears of it", async ({ demo, page }) => {
  // Days of one month, so that no calendar has to turn a page.
  const day = (date) => `${inDays(40).slice(0, 7)}-0${date}`;
  const owner = "verplaatst@example.com";
  const datePrices = [{ from: day(9), to: day(9), price: 2000 }];
  const spot = await addDriverSpot(demo, { ownerEmail: owner, datePrices, hourPrice: 250 });
  await startSession(page, demo, owner);
  await demo.context().db.update(users).set({ language: "nl" }).where(eq(users.email, owner));
  const { pass, email } = await bookPass(demo, { spot, from: day(7), language: "fr" });
  await bookPass(demo, { spot, from: day(8) });
  const [fr, nl] = ["fr", "nl"].map((language) => (date) => formatDay(day(date), language));

  await page.goto(`/fr/bookings/${pass}`);
  await page.getByRole("link", { name: /Déplacer la réservation/ }).click();
  await expect(main(page)).toContainText("Vous voyez la différence avant tout changement");
  await press(page, /^Quand/);
  await page.locator(`[data-day="${day(8)}"]:visible`).click();
  await press(page, "Valider");
  await expect(main(page)).toContainText("La place n’est pas ouverte et libre");
  await expectAccessible(page);
  await page.getByRole("link", { name: `${fr(9)}: Libre` }).click();
  await expect(main(page)).toContainText(/12,00\s€.*Nouvelles dates.*20,00\s€.*Supplément à payer8,00\s€/);
  await expectAccessible(page);

  await page.getByRole("button", { name: /Déplacer et payer/ }).dblclick();
  await page.waitForURL(/\/checkout\/cs_/);
  const paymentPage = page.url();
  await page.goBack();
  await expect(main(page)).toContainText(/Supplément à payer8,00\s€/);
  await page.goto(`/fr/bookings/${pass}`);
  await expect(main(page)).toContainText("Votre changement de dates n’est pas encore payé");
  await press(page, /^Payer/);
  await page.waitForURL(paymentPage);
  await press(page, /8,00/);
  await expect(main(page)).toContainText(`C’est déplacé. Votre réservation : ${fr(9)}`);

  const mail = await waitForMail(demo, email, /Vous avez déplacé.*paiement de 8,00/s);
  expect(mail.text).toContain(fr(7));
  expect(mail.attachments).toHaveLength(1);
  const news = await waitForMail(demo, owner, /verplaatst naar.*8,00 bijbetaald/s);
  await page.goto(/http\S+\/owner\/bookings\/[\w-]+/.exec(news.text)[0]);
  await expect(page.getByRole("heading", { level: 1 })).toContainText(nl(9));
  await expect(main(page)).toContainText(`verplaatst van${nl(7)}`);
  await expectAccessible(page);

  await page.goto(`/fr/bookings/${pass}/move?from=${day(7)}&start_time=09:00&end_time=11:00`);
  await press(page, /Déplacer et récupérer 15,00/);
  await expect(main(page)).toContainText(/C’est déplacé.*09:00–11:00/);
  await waitForMail(demo, owner, /krijgt €\s15,00 terug/);
  await waitForMail(demo, email, /Vous récupérez 15,00/);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("she moves, backs out of paying, and is told what is left once it has begun", async ({
    demo,
    page,
  }) => {
    const booking = await bookPass(demo);
    const ask = async (label, day) => {
      await page.goto(`${booking.path}/move`);
      await page.getByLabel(label).fill(day);
      await press(page, "Show the difference");
    };
    await ask("First day", inDays(5));
    await press(page, "Move for free");
    await expect(main(page)).toContainText(`Moved. Your stay is now ${formatDay(inDays(5), "en")}`);
    await ask("Last day", inDays(6));
    await press(page, "Move and pay €12.00");
    await page.goto(booking.path);
    await press(page, "Do not move");
    await expect(main(page)).toContainText("Not moved, and you were not charged");

    await endStay(demo, booking, { ...booking.stay, from: inDays(0) });
    await page.goto(`${booking.path}/move`);
    await expect(main(page)).toContainText(/can no longer be moved, because it has begun.*Extend your stay/);
  });
});

test("a program moves with the pass, and not with the token", async ({ demo, request }) => {
  const { pass, token } = await bookPass(demo, { to: inDays(8) });
  async function move(key, days, expected_total) {
    const data = { from: inDays(10), to: inDays(9 + days), expected_total };
    const response = await request.post(`/api/v1/bookings/${key}/move`, { data });
    return [response.status(), await response.json()];
  }
  expect(await move(token, 1, "12.00")).toMatchObject([404, { code: "not_found" }]);
  expect(await move(pass, 3, "12.00")).toMatchObject([409, { code: "price_changed" }]);
  expect(await move(pass, 3, "36.00")).toMatchObject([201, { checkout_url: expect.stringContaining("cs_") }]);
  expect(await move(pass, 1, "12.00")).toMatchObject([200, { from: inDays(10), refund: "12.00" }]);
});
