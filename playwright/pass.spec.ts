import { readFile } from "node:fs/promises";
import { cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { revealAccessCode } from "@/lib/bookings/pass/reveal-access-code";
import { hourMs } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { startOfQuarter, stayDuring } from "@/lib/core/stay";
import { expectAccessible } from "./support/accessibility";
import { addDriverSpot, bookPass, endStay, inDays, laterToday, phone } from "./support/bookings";
import { findEntryPoints } from "./support/find-entry-points";
import { waitForMail } from "./support/inbox";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

const main = (page) => page.getByRole("main");
const follow = (page, name) => main(page).getByRole("link", { name }).click();
const press = (page, name) => page.getByRole("button", { name }).click();

for (const javaScriptEnabled of [true, false]) {
  // axe is itself a script.
  const checkPage = javaScriptEnabled ? expectAccessible : async () => {};

  test.describe(`${javaScriptEnabled ? "with" : "without"} JavaScript`, () => {
    test.use({ javaScriptEnabled });

    test("the code is behind a button that warns first, and ends the refund", async ({ demo, page }) => {
      const spot = await addDriverSpot(demo, { accessCode: "GATE-77" });
      const { path } = await bookPass(demo, { spot, ...laterToday() });
      expect(await (await page.goto(path)).text()).not.toContain("GATE-77");
      await expect(main(page)).toContainText(/ends free cancellation.*Show the code/);
      await checkPage(page);
      await press(page, "Show the code");
      await expect(page.getByText("GATE-77")).toBeVisible();

      await follow(page, "Cancel the booking");
      await expect(main(page)).toContainText(/You get back €0\.00.*already shown the access code/);
      await press(page, "Cancel without a refund");
      await expect(page.getByRole("heading", { level: 1 })).toHaveText("Your booking is cancelled");
      await expect(main(page)).not.toContainText(/GATE-77|refunded|You get/);
    });

    test("cancelling shows the refund first, and then how it stands", async ({ demo, page }) => {
      const { path, email } = await bookPass(demo);
      await page.goto(path);
      await follow(page, "Cancel the booking");
      await expect(main(page)).toContainText("You get back €12.00");
      await checkPage(page);
      await press(page, "Cancel and get €12.00 back");
      await expect(main(page)).toContainText(/is cancelled.*(You get €12\.00 back|€12\.00 refunded)/);
      await waitForMail(demo, email, /cancelled/);
      await expect(async () => {
        await page.goto(path);
        expect(await main(page).textContent()).toContain("€12.00 refunded");
      }).toPass();
      await checkPage(page);
      await follow(page, "Receipt");
      await expect(main(page)).toContainText(/Payment.*€12\.00.*Refund.*-€12\.00.*Paid in all€0\.00/);
    });

    test("extending shows the difference first, and stops where the spot is taken", async ({
      demo,
      page,
    }) => {
      const { path, spot } = await bookPass(demo);
      await bookPass(demo, { spot, from: inDays(10) });
      await page.goto(path);
      await follow(page, "Extend your stay");
      await expect(main(page)).toContainText(`until ${formatDay(inDays(9), "en")}, 24:00 at the latest`);
      await expect(page.getByRole("link", { name: "+ 3 days" })).toHaveCount(0);
      await page.getByLabel("Last day").selectOption(inDays(9));
      if (!javaScriptEnabled) {
        await press(page, "Extend and pay €12.00");
        await expect(main(page)).toContainText("nothing is extended or paid yet");
      }
      await expect(main(page)).toContainText(/Extra to pay.*3 days€24\.00/);
      await checkPage(page);
      await press(page, "Extend and pay €24.00");
      await page.waitForURL(/\/checkout\/cs_/);
      await press(page, "Pay €24.00");
      await expect(main(page)).toContainText(/Extended\..*3 days.*Total€36\.00/);
      await expect(main(page)).toContainText(`Leave by24:00 ${formatDay(inDays(9), "en")}`);
      await follow(page, "Extend your stay");
      await expect(main(page)).toContainText(/cannot be extended: someone else.*Find another spot/);
    });

    test("an unpaid extension is not called done, is paid in the pass's language, or dropped", async ({
      demo,
      page,
    }) => {
      const { path, pass } = await bookPass(demo);
      await page.goto(`${path}/extend`);
      await page.getByLabel("Last day").selectOption(inDays(9));
      await press(page, "Show the price");
      await press(page, "Extend and pay €24.00");
      await page.waitForURL(/\/checkout\/cs_/);
      await page.goto(`/nl/bookings/${pass}`);
      await press(page, /^Betaal/);
      await page.waitForURL(/\/checkout\/cs_/);
      await press(page, /24,00/);
      await expect(page).toHaveURL(`/nl/bookings/${pass}?done=extended`);

      await page.goto(`${path}/extend`);
      await press(page, "Extend and pay €12.00");
      await page.waitForURL(/\/checkout\/cs_/);
      await page.goto(`${path}?done=extended`);
      await expect(main(page)).toContainText("Your extension is not paid yet");
      await expect(main(page)).not.toContainText("Extended.");
      await checkPage(page);
      await press(page, "Do not extend");
      await expect(main(page)).toContainText(/Not extended, and you were not charged.*3 days/);
    });

    test("the plate can be changed to any plate", async ({ demo, page }) => {
      await page.goto((await bookPass(demo)).path);
      await follow(page, "Change the plate");
      await page.getByLabel("Number plate").fill("m-ü <b> 1");
      await checkPage(page);
      await press(page, "Save");
      await expect(main(page)).toContainText(/Your plate is now M-Ü <B> 1.*PlateM-Ü <B> 1/);
      await follow(page, "Change the plate");
      await press(page, "Save");
      await expect(main(page)).toContainText("PlateM-Ü <B> 1");
      await expect(main(page)).not.toContainText("telling the owner");
    });

    test("a driver who cannot park tells the owner, and is shown free spots", async ({ demo, page }) => {
      const ownerEmail = `blocked-${javaScriptEnabled}@example.com`;
      const place = { latitude: javaScriptEnabled ? 50.0 : 50.2, longitude: 4.5 };
      const spot = await addDriverSpot(demo, { ...place, ownerEmail });
      await addDriverSpot(demo, { ...place, longitude: 4.503, name: "Next door" });
      const booking = await bookPass(demo, { spot, ...laterToday() });
      // Having seen the code, she cannot cancel for free.
      await revealAccessCode(demo.context(), booking);
      await page.goto(booking.path);
      await follow(page, "I cannot park");
      await page.getByLabel("The spot is taken").check();
      await checkPage(page);
      await press(page, "Report the problem");
      await expect(page.getByRole("heading", { level: 3 })).toHaveText(["Next door"]);
      await expect(page.getByText("We have your report")).toBeInViewport();
      await checkPage(page);
      await waitForMail(demo, ownerEmail, /^Urgent.*besoin d’aide/);
      await follow(page, "Back to your pass");
      await expect(main(page)).toContainText(/Your spot is booked.*We have your report/);
      await follow(page, "Cancel the booking");
      await expect(main(page)).toContainText("Your report stays open");
    });

    test("a stay that has ended is rated once, for other drivers to see", async ({ demo, page }) => {
      const place = { latitude: javaScriptEnabled ? 50.0 : 50.2, longitude: 4.7 };
      const booking = await bookPass(demo, { spot: await addDriverSpot(demo, place) });
      await endStay(demo, booking);
      await page.goto(booking.path);
      await page.getByLabel("4 out of 5 stars").check();
      await page.getByLabel("Comment").fill("Easy to find <i>and</i> dry");
      await checkPage(page);
      await press(page, "Post my rating");
      await expect(main(page)).toContainText(/Thank you for your rating.*Easy to find <i>and<\/i> dry/);
      await page.goto(booking.path);
      await expect(page.getByRole("img", { name: "4 out of 5 stars" })).toBeVisible();
      await expect(page.getByRole("radio")).toHaveCount(0);

      await page.goto(`/en/search?destination=${place.latitude},${place.longitude}&from=${inDays(20)}`);
      const card = page.getByRole("article");
      await expect(card.getByRole("img", { name: "4.0 out of 5, from 1 rating" })).toBeVisible();
      await card.getByRole("link").click();
      await expect(page.locator("#reviews")).toContainText("Easy to find <i>and</i> dry");
      await checkPage(page);
    });

    test("finding my bookings mails the link, and answers a stranger the same", async ({ demo, page }) => {
      const { email, path } = await bookPass(demo);
      for (const address of ["stranger@example.com", email]) {
        await page.goto("/en");
        await page.getByRole("contentinfo").getByRole("link", { name: "My bookings" }).click();
        await page.getByLabel("E-mail address").fill(address);
        await press(page, "Mail me the links");
        await expect(main(page).getByRole("status")).toContainText("If there are bookings for this address");
      }
      await checkPage(page);
      expect((await waitForMail(demo, email, /Your Oprit bookings/)).links).toContain(demo.url + path);
    });
  });
}

test("an hour more that the day's price already covers is free", async ({ demo, page }) => {
  await page.goto((await bookPass(demo, { start_time: "09:00", end_time: "11:00" })).path);
  await follow(page, "Extend your stay");
  await press(page, "Extend for free");
  await expect(main(page)).toContainText(/Extended\..*09:00–12:00.*Leave by12:00/);
});

test("just after the end the pass still gives the code, the way and an extension", async ({ demo, page }) => {
  const booking = await bookPass(demo);
  const end = startOfQuarter(new Date());
  await endStay(demo, booking, stayDuring({ start: new Date(end - 2 * hourMs), end }));
  await page.goto(booking.path);
  await press(page, "Show the code");
  await expect(main(page)).toContainText(/has ended.*Car still there.*Navigate there.*0614.*Second gate/);
  await expect(page.getByRole("link", { name: "Alert the owner and our team" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("status").getByRole("link", { name: "Extend your stay" }).click();
  await expect(page.getByRole("button", { name: /^Extend/ })).toBeVisible();
});

test("when the owner cancels, the pass offers other spots and a cancelled event", async ({ demo, page }) => {
  const place = { latitude: 50.3, longitude: 4.9 };
  const { id, ownerId, path } = await bookPass(demo, { spot: await addDriverSpot(demo, place) });
  await addDriverSpot(demo, { ...place, longitude: 4.903, name: "Next door" });
  const actor = { kind: "user", userId: ownerId, roles: [] };
  await cancelWithFullRefund(demo.context(), { actor, booking_id: id });
  await page.goto(path);
  await expect(main(page)).toContainText(/owner had to cancel.*Free spots nearby.*Next door/);
  await expectAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    follow(page, "Cancel in your calendar"),
  ]);
  expect(await readFile(await download.path(), "utf8")).toContain("STATUS:CANCELLED");
});

test("the days to extend to end where the limit is", async ({ demo, page }) => {
  await page.goto(`${(await bookPass(demo, { from: inDays(168) })).path}/extend`);
  await expect(page.getByLabel("Last day").locator("option").last()).toHaveAttribute("value", inDays(170));
});

test("a refund that has shrunk since it was shown cancels nothing", async ({ demo, page, context }) => {
  const { path } = await bookPass(demo, laterToday());
  await page.goto(`${path}/cancel`);
  const otherTab = await context.newPage();
  await otherTab.goto(path);
  await press(otherTab, "Show the code");
  await otherTab.getByText("0614").waitFor();
  await press(page, "Cancel and get €12.00 back");
  await expect(main(page)).toContainText(
    /You get back €0\.00.*nothing was cancelled.*Cancel without a refund/,
  );
});

test("the pass leads to the exact point, a calendar file and a receipt that prints alone", async ({
  demo,
  page,
}) => {
  const { path, reference } = await bookPass(demo);
  await page.goto(path);
  await expect(main(page)).toContainText("Available here from");
  await expect(page.getByRole("button", { name: "Show the code" })).toHaveCount(0);
  await expect(page.getByRole("link", { name: "Navigate there" })).toHaveAttribute("href", /50\.1,4\.3$/);

  const [download] = await Promise.all([page.waitForEvent("download"), follow(page, "Add to calendar")]);
  expect(download.suggestedFilename()).toBe(`oprit-${reference}.ics`);
  expect(await readFile(await download.path(), "utf8")).toContain(
    `DTSTART;VALUE=DATE:${inDays(7).replaceAll("-", "")}`,
  );

  await follow(page, "Receipt");
  await expect(main(page)).toContainText(new RegExp(`${reference}.*1 day × €12\\.00.*Paid in all€12\\.00`));
  await expectAccessible(page);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("button").or(page.getByRole("navigation"))).toHaveCount(0);
});

test("the pass stays out of indexes, shared caches, referrers and the log", async ({
  demo,
  page,
  expectedErrors,
}) => {
  const { path, pass, token } = await bookPass(demo);
  for (const step of ["", "/receipt", "/calendar", "/cancel"]) {
    const headers = (await page.request.get(path + step)).headers();
    expect(headers["x-robots-tag"]).toContain("noindex");
    expect(headers["cache-control"]).toContain("no-store");
    expect(headers["referrer-policy"]).toBe("same-origin");
  }
  expectedErrors.push(/404/);
  expect((await page.goto(`/en/bookings/${token}`)).status()).toBe(404);
  await expect(page).toHaveTitle(/^We cannot find this page/);
  await expectAccessible(page);
  await follow(page, "Find my bookings");
  await expect(page.getByLabel("E-mail address")).toBeVisible();
  for (const { name } of findEntryPoints(/(\[pass\]|checkout\/return).*\/(page|route)\./)) {
    const answer = await page.request.get(
      `/en${name.split(" ")[1].replace("[pass]", token)}?secret=${token}`,
      { headers: { accept: "text/html" } },
    );
    expect(answer.status(), name).toBe(404);
    expect(await answer.text(), `${name}, without scripts`).toMatch(/<h1[^>]*>This link opens no pass/);
  }
  await expect.poll(() => demo.server.output.stderr).toContain("/en/bookings/…/receipt");
  expect(JSON.stringify(demo.server.output)).not.toContain(pass);
});

test("a last day that she chooses before the scripts have come is kept, and priced", async ({
  demo,
  page,
}) => {
  const { path } = await bookPass(demo);
  let release = () => {};
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/_next/**/*.js", (route) => released.then(() => route.continue()));
  await page.goto(`${path}/extend`, { waitUntil: "commit" });
  await page.getByLabel("Last day").selectOption(inDays(9));
  release();
  await expect(page.getByRole("button", { name: "Extend and pay €24.00" })).toBeEnabled();
  await expect(page.getByLabel("Last day")).toHaveValue(inDays(9));
});
