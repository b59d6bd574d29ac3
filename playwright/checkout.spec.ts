import { eq } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { addDays } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { spotPath } from "@/lib/core/links";
import { monthOf } from "@/lib/core/months";
import { wholeDays } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import { payments } from "@/lib/payments/tables";
import { createStripeClient } from "@/lib/stripe/stripe-client";
import { holdBooking, reload } from "@/tests/support/bookings";
import { expectAccessible } from "./support/accessibility";
import { addDriverSpot, bookPass, inDays, phone } from "./support/bookings";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

const day = inDays(7);
const payButton = (page, amount = "€12.00") => page.getByRole("button", { name: `Pay ${amount}` });
async function bookingsOf(demo, spot) {
  const context = demo.context();
  const rows = await context.db.select().from(bookings).where(eq(bookings.spotId, spot.id));
  return Promise.all(rows.map((row) => reload(context, row)));
}

async function fillForm(page, spot, stay = wholeDays(day)) {
  await page.goto(spotPath("en", spot, stay));
  await page.getByLabel("E-mail address").fill("driver@example.com");
  await page.getByLabel("Number plate").fill("1abc123");
}

async function goToSandbox(page, amount = undefined) {
  await payButton(page, amount).click();
  await page.waitForURL(/\/checkout\/cs_/);
}

for (const javaScriptEnabled of [true, false]) {
  test.describe(`${javaScriptEnabled ? "with" : "without"} JavaScript`, () => {
    test.use({ javaScriptEnabled });

    test("a driver corrects a mistake, pays, and lands on her pass", async ({ demo, page }) => {
      const spot = await addDriverSpot(demo);
      await fillForm(page, spot);
      await expect(page.getByRole("form", { name: "Your details" })).toContainText(
        /Free cancellation until.*1 day.*Pay/,
      );
      await page.getByLabel("E-mail address").fill("driver@example");
      await payButton(page).click();
      await expect(page.getByLabel("E-mail address")).toHaveAccessibleDescription(
        /Give a full e-mail address/,
      );
      await expect(page.getByLabel("Number plate")).toHaveValue("1abc123");
      expect(await bookingsOf(demo, spot)).toEqual([]);

      await page.getByLabel("E-mail address").fill("driver@example.com");
      await goToSandbox(page);
      await payButton(page).click();
      await expect(page).toHaveURL(/\/en\/bookings\/[\w-]{32}$/);
      await expect(page.getByRole("main")).toContainText(
        /Rue de Mérode 147.*Second gate on the left.*1-ABC-123/,
      );
      await page.goto(spotPath("en", spot, wholeDays(day)));
      await expect(page.locator("#book")).toContainText("You have booked this spot");
    });

    test("a spot that was taken meanwhile leads to others nearby, with what she had typed", async ({
      demo,
      page,
    }) => {
      const here = { latitude: javaScriptEnabled ? 50.2 : 50.3, longitude: 4.2 };
      const spot = await addDriverSpot(demo, here);
      await addDriverSpot(demo, { ...here, name: "Next door" });
      await fillForm(page, spot);
      await page.getByLabel("Number plate").fill("X".repeat(31));
      await payButton(page).click();
      await expect(page.getByLabel("Number plate")).toHaveAccessibleDescription("Use at most 30 characters.");
      await page.getByLabel("Number plate").fill("1abc123");
      await bookPass(demo, { spot, from: day });
      await payButton(page).click();
      await expect(page.getByText("Not available at that time"))[
        javaScriptEnabled ? "toBeInViewport" : "toBeVisible"
      ]();
      await page.getByRole("link", { name: "See free spots nearby" }).click();
      await page.getByRole("link", { name: "Next door" }).first().click();
      await expect(page.getByLabel("E-mail address")).toHaveValue("driver@example.com");
      await expect(page.getByLabel("Number plate")).toHaveValue("1abc123");
    });

    test("a hold that runs out on the payment page was announced, and she is told that she was not charged", async ({
      demo,
      page,
    }) => {
      const spot = await addDriverSpot(demo);
      await fillForm(page, spot);
      await expect(page.getByText("We hold the spot for 15 minutes")).toBeVisible();
      await goToSandbox(page);
      await expect(page.getByText(/Pay by \d\d:\d\d/)).toBeVisible();
      const [{ id }] = await bookingsOf(demo, spot);
      await demo
        .context()
        .db.update(payments)
        .set({ holdUntil: new Date() })
        .where(eq(payments.bookingId, id));
      await page.goBack();
      await expect(page.getByText("You were not charged")).toBeVisible();
      await expect(page.getByLabel("Number plate")).toHaveValue("1abc123");
    });

    test("a price that changed is shown, and is paid only on a second press", async ({ demo, page }) => {
      const spot = await addDriverSpot(demo);
      await fillForm(page, spot);
      await demo.context().db.update(spots).set({ dayPrice: 1500 }).where(eq(spots.id, spot.id));
      await payButton(page).click();
      await expect(page.getByText(/The price is now/)).toBeVisible();
      await goToSandbox(page, "€15.00");
      expect(await bookingsOf(demo, spot)).toMatchObject([{ total: 1500, email: "driver@example.com" }]);
    });
  });
}

test("a resident reads how her month renews and how to stop, and then pays the first", async ({
  demo,
  page,
}) => {
  const spot = await addDriverSpot(demo, { monthPrice: 15_000 });
  await fillForm(page, spot, { ...wholeDays(day), monthly: true });
  const clause = page.getByRole("region", { name: "Renews automatically each month" });
  const renewal = monthOf(day, 1).from;
  const [renews, collected] = [renewal, addDays(renewal, -10)].map((date) =>
    formatDay(date, "en", { dateStyle: "long" }),
  );
  await expect(clause).toContainText(
    new RegExp(`€150.00.*On ${renews}.*first on ${collected}.*Stop at any time`),
  );
  await expect(clause).toHaveCSS("font-weight", "700");
  await expectAccessible(page);
  await goToSandbox(page, "€150.00 a month");
  await payButton(page, "€150.00").click();
  await expect(page).toHaveURL(/\/en\/bookings\//);
  expect(await bookingsOf(demo, spot)).toMatchObject([{ status: "confirmed", stay: { monthly: true } }]);
});

test("a phone always has the price and the way to the form", async ({ demo, page }) => {
  const spot = await addDriverSpot(demo, { description: "A long story.\n".repeat(30) });
  await page.goto(spotPath("en", spot, wholeDays(day)));
  const book = page.getByRole("link", { name: "Book", exact: true });
  await expect(book).toBeInViewport();
  await page.getByRole("heading", { name: "Opening hours" }).scrollIntoViewIfNeeded();
  await expect(book.locator("..")).toContainText(/€12\.00.*1 day/);
  await book.click();
  await expect(page.getByLabel("E-mail address")).toBeInViewport();
  await expect(book).toBeHidden();
  await expectAccessible(page);
});

test("one form sent twice at once, before any cookie, is one booking", async ({ demo, page }) => {
  const spot = await addDriverSpot(demo, { spaces: 5 });
  await fillForm(page, spot);
  const statuses = await page.getByRole("form", { name: "Your details" }).evaluate((form) => {
    const send = () =>
      fetch(location.href, {
        method: "POST",
        body: new FormData(form),
        credentials: "omit",
        redirect: "manual",
      });
    return Promise.all([send(), send()]).then((answers) => answers.map(({ type }) => type));
  });
  expect(statuses).toEqual(["opaqueredirect", "opaqueredirect"]);
  expect(await bookingsOf(demo, spot)).toHaveLength(1);
});

test("her own hold does not keep a driver from the only space, and a new checkout replaces it", async ({
  demo,
  page,
}) => {
  const spot = await addDriverSpot(demo);
  await fillForm(page, spot);
  await goToSandbox(page);
  const firstCheckout = page.url();
  await page.getByRole("link", { name: "Back to Oprit" }).click();
  await expect(page.getByRole("link", { name: "Finish paying" })).toHaveAttribute("href", firstCheckout);
  await expect(page.getByLabel("Number plate")).toHaveValue("1abc123");
  await expectAccessible(page);

  // The scripts arrive once she is in a field, which they must leave to her.
  let sendScripts = () => {};
  const inField = new Promise((resolve) => {
    sendScripts = resolve;
  });
  await page.route("**/_next/**/*.js", (route) => inField.then(() => route.continue()));
  await page.goto(spotPath("en", spot, wholeDays(day, inDays(8))), { waitUntil: "commit" });
  await page.getByLabel("E-mail address").focus();
  sendScripts();
  await expect(page.getByLabel("Number plate")).toHaveValue("1abc123");
  await expect(page.getByLabel("E-mail address")).toHaveValue("");
  await page.keyboard.type("driver@example.com");
  await goToSandbox(page, "€24.00");
  const totals = (await bookingsOf(demo, spot)).map(({ status, total }) => `${status} ${total}`);
  expect(totals.sort()).toEqual(["expired 1200", "held 2400"]);
});

test.describe("the return page", () => {
  async function abandonedCheckout(demo) {
    const context = demo.context();
    const held = await holdBooking(context, { spot: await addDriverSpot(demo), from: day });
    const ofBooking = eq(payments.bookingId, held.id);
    const [{ sessionId }] = await context.db.select().from(payments).where(ofBooking);
    const { sessions } = createStripeClient(demo.settings).v1.checkout;
    return {
      ...held,
      returnUrl: (await sessions.retrieve(sessionId)).success_url,
      expire: () => sessions.expire(sessionId),
      mark: (status) => context.db.update(payments).set({ status }).where(ofBooking),
    };
  }

  test("offers an abandoned payment again, with no address, code or pass", async ({ demo, page }) => {
    const { returnUrl, pass } = await abandonedCheckout(demo);
    const response = await page.goto(returnUrl);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("You have not paid yet");
    expect(await response.text()).not.toMatch(new RegExp(`Mérode 147|Second gate|"0614"|>0614<|${pass}`));
    expect(response.headers()).toMatchObject({ "referrer-policy": "same-origin" });
    await expectAccessible(page);
    await page.getByRole("link", { name: "Pay €12.00" }).click();
    await payButton(page).click();
    await expect(page).toHaveURL(`/en/bookings/${pass}`);
  });

  test("has no pay button while the bank is busy, and moves on by itself", async ({ demo, page }) => {
    const { returnUrl, mark, checkout, pass } = await abandonedCheckout(demo);
    await mark("processing");
    await page.goto(returnUrl);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Your payment is processing");
    await expect(page.getByRole("main").getByRole("link")).toHaveText(["Check again"]);
    await expectAccessible(page);
    await page.request.post(`${checkout.checkout_url}/pay`, { maxRedirects: 0 });
    await expect(page).toHaveURL(`/en/bookings/${pass}`);
  });

  test("says when the payment expired, or came too late", async ({ demo, page }) => {
    const { returnUrl, expire, mark } = await abandonedCheckout(demo);
    await expire();
    await page.goto(returnUrl);
    await expect(page.getByRole("main")).toContainText(/time to pay ran out.*You were not charged/);
    await page.getByRole("link", { name: "Back to the spot" }).click();
    await expect(payButton(page)).toBeVisible();
    await mark("rejected");
    await page.goto(returnUrl);
    await expect(page.getByRole("main")).toContainText(/refunding it in full.*€12\.00/);
  });
});
