import { expectAccessible } from "./support/accessibility";
import { addDriverSpot, bookPass, laterToday, phone } from "./support/bookings";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

async function openWithCode(demo, page) {
  const booking = await bookPass(demo, laterToday());
  await page.goto(booking.path);
  await page.getByRole("button", { name: "Show the code" }).click();
  await page.getByText("Saved with the code on this device").waitFor();
  return booking;
}

/** The browser's own cache is emptied too, so that only the saved copy can answer. */
async function openOffline(page, path) {
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await page.context().setOffline(true);
  await page.goto(path);
  await expect(page.getByText("No connection")).toBeVisible();
}

test("a pass that was opened once is readable, styled, with no signal", async ({ demo, page }) => {
  const { path } = await bookPass(demo, laterToday());
  await page.goto(path);
  await page.getByText("Saved on this device").waitFor();
  await openOffline(page, `${path}/extend`);
  await expect(page).toHaveURL(path);
  await expect(page.getByRole("main")).toContainText(/Rue de Mérode 147.*Leave by.*Second gate on the left/);
  await expect(page.getByRole("link", { name: "Navigate there" })).toHaveCSS("border-radius", "12px");
  await expect(page.getByRole("main").locator("img")).toHaveJSProperty("naturalWidth", 640);
  await page.evaluate(() => Object.assign(new Image(), { src: "/favicon.ico" }).decode());
  await expect(page.getByRole("main").getByRole("button")).toHaveCount(0);
  expect(await page.content()).not.toContain("0614");
  await expectAccessible(page);

  await page.context().setOffline(false);
  await page.getByRole("link", { name: "Try again" }).click();
  await expect(page.getByRole("button", { name: "Show the code" })).toBeVisible();
  await page.goto("/en");
  expect(await page.evaluate(() => navigator.serviceWorker.controller)).toBeNull();
});

test("a code that was shown is readable offline until two hours after the end", async ({
  demo,
  page,
  context,
}) => {
  const { path, endsAt } = await openWithCode(demo, page);
  async function moveClocksTo(minutesAfterEnd) {
    const now = endsAt.getTime() + minutesAfterEnd * 60_000;
    await page.clock.setFixedTime(now);
    for (const worker of context.serviceWorkers()) {
      await worker.evaluate((now) => {
        Date.now = () => now;
      }, now);
    }
  }
  await moveClocksTo(119);
  await openOffline(page, path);
  await expect(page.getByText("0614")).toBeVisible();

  await moveClocksTo(120);
  await expect(page.getByText("0614")).toHaveCount(0);
  expect(await (await page.reload()).text()).not.toContain("0614");
  await expect(page.getByRole("main")).toContainText("Rue de Mérode 147");
});

test("with no signal, another language and “my bookings” open the pass too", async ({ demo, page }) => {
  const soon = await openWithCode(demo, page);
  const later = await bookPass(demo, { spot: await addDriverSpot(demo, { name: "Box <b>$&</b>" }) });
  await page.goto(later.path);
  await page.getByText("Saved on this device").waitFor();
  for (const path of [`/fr/bookings/${soon.pass}`, `/bookings/${soon.pass}`, "/bookings", "/nl/bookings"]) {
    await openOffline(page, path);
    await expect(page.getByText("0614")).toBeVisible();
  }
  await page.getByRole("link", { name: "Box <b>$&</b>" }).click();
  await expect(page.getByRole("main")).toContainText(later.reference);

  await page.context().setOffline(false);
  await page.goto("/bookings");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Find my bookings");
});

test("cancelling takes the code off the device", async ({ demo, page }) => {
  const { path } = await openWithCode(demo, page);
  await page.getByRole("link", { name: "Cancel the booking" }).click();
  await page.getByRole("button", { name: "Cancel without a refund" }).click();
  await page.getByText("Saved on this device").waitFor();
  await openOffline(page, path);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Your booking is cancelled");
  expect(await page.content()).not.toContain("0614");
});
