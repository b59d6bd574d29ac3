import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { addDays } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { spotPath } from "@/lib/core/links";
import { wholeDays } from "@/lib/core/stay";
import { holdBooking, paidBooking } from "@/tests/support/bookings";
import { addSpot } from "@/tests/support/spots";
import { friday, monday, queryOf, tapDays, thursday } from "./support/site";
import { expect, test } from "./support/test";

/** Far from the samples and from the spots of other specs. */
const remote = { latitude: 49.6, longitude: 5.5 };

const panel = (page) => page.locator("#book");

test.describe("a French browser", () => {
  test.use({ locale: "fr-BE" });

  test("keeps the dates of a link without a language, also after switching to Dutch", async ({
    demo,
    page,
  }) => {
    const spot = await addSpot(demo.context(), remote);
    const stay = wholeDays(thursday, friday);
    await page.goto(spotPath(undefined, spot, stay));
    await expect(page).toHaveURL(spotPath("fr", spot, stay));
    await expect(panel(page)).toContainText(/jeu\. .* – ven\. .* · 2 jours/);
    await page.getByText("Langue FR").click();
    await page.getByRole("link", { name: "Nederlands" }).click();
    await expect(page).toHaveURL(spotPath("nl", spot, stay));
    await expect(panel(page)).toContainText(/do .* – vr .* · 2 dagen/);
    expect(await page.context().cookies()).toEqual([]);
  });
});

test("two whole days become one in a tap, and the calendar changes the price in place", async ({
  demo,
  page,
}) => {
  const spot = await addSpot(demo.context(), remote);
  await page.goto(spotPath("en", spot, wholeDays(thursday, friday)));
  await expect(panel(page)).toContainText(/Total.*€24\.00/);
  await page.getByRole("link", { name: "Only Thursday" }).click();
  await expect(panel(page)).toContainText(/Total.*€12\.00/);
  expect(queryOf(page)).toEqual({ from: thursday, to: thursday });

  const sheet = await tapDays(page, thursday, friday);
  await sheet.getByRole("button", { name: "By the hour" }).click();
  await sheet.getByRole("button", { name: "Done" }).click();
  await expect(panel(page)).toContainText(/Total.*€24\.00/);
  await expect(page).toHaveURL(
    spotPath("en", spot, { from: thursday, to: friday, start_time: "09:00", end_time: "17:00" }),
  );
  await expect(page.getByRole("link", { name: /^Only/ })).toHaveCount(0);
  await page.goBack();
  await expect(page.getByRole("button", { name: /^When/ })).toContainText("1 day");
});

test("a spot that is closed for part of the day offers its open hours", async ({ demo, page }) => {
  const spot = await addSpot(demo.context(), { ...remote, openingHours: "Mo-Fr 10:00-13:30" });
  await page.goto(spotPath("en", spot, wholeDays(thursday)));
  await expect(panel(page)).toContainText("not open for your whole stay");
  await expect(page.getByRole("link", { name: "See free spots nearby" })).toHaveAttribute(
    "href",
    new RegExp(`/en/search.*from=${thursday}`),
  );
  await page.getByRole("button", { name: "Use these hours" }).click();
  await expect(panel(page)).toContainText(/10:00–13:30.*Total.*€12\.00/);
});

test("the vehicle in a link is judged above the button that pays, and she can give another", async ({
  demo,
  page,
}) => {
  const spot = await addSpot(demo.context(), { ...remote, maxLengthCm: 500, maxHeightCm: 200 });
  const verdict = panel(page).getByRole("status");
  await page.goto(spotPath("en", spot, wholeDays(thursday), { vehicle_length_cm: "650" }));
  await expect(verdict).toContainText(/does not fit.*6\.50\sm long, and the limit is 5\.00\sm/);
  await page.locator("summary", { hasText: "Your vehicle" }).click();
  await page.getByLabel("Length (cm)").fill("500");
  await page.getByRole("button", { name: "Use these sizes" }).click();
  await expect(verdict).toContainText("Your vehicle fits");
  await page.locator("summary", { hasText: "Your vehicle" }).click();
  await page.getByRole("button", { name: /^SUV/ }).click();
  await expect(verdict).toContainText("Not stated: width");
  expect(queryOf(page).from).toBe(thursday);
});

test("a link with dates that have passed still shows the spot, and asks for new ones", async ({
  demo,
  page,
}) => {
  const spot = await addSpot(demo.context(), remote);
  await page.goto(spotPath("en", spot, wholeDays("2020-02-02")));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(spot.name);
  await expect(panel(page)).toContainText("The first day has passed");
  await (await tapDays(page, thursday)).getByRole("button", { name: "Done" }).click();
  await expect(panel(page)).toContainText(/Total.*€12\.00/);
});

test("a spot that was lost leads back to her search, with its filters", async ({ demo, page }) => {
  const place = { latitude: 49.62, longitude: 5.45 };
  const spot = await addSpot(demo.context(), { ...place, name: "Last box", features: ["covered"] });
  const search = {
    destination: "49.62, 5.45",
    from: thursday,
    to: friday,
    features: "covered",
    sort: "price",
  };
  await page.goto(`/en/search?${new URLSearchParams(search)}`);
  await page.getByRole("link", { name: "Last box" }).click();
  await expect(panel(page)).toContainText("€24.00");
  await holdBooking(demo.context(), { spot, from: thursday });
  await page.getByRole("link", { name: "Only Thursday" }).click();
  await page.getByRole("link", { name: "See free spots nearby" }).click();
  await expect.poll(() => new URL(page.url()).pathname).toBe("/en/search");
  expect(queryOf(page)).toEqual({ ...search, to: thursday });
});

test("an offered spot knows her details, and its hold does not hide it from her", async ({ demo, page }) => {
  const place = { latitude: 49.95, longitude: 5.05 };
  await addSpot(demo.context(), { ...place, name: "Second box" });
  const spot = await addSpot(demo.context(), place);
  const { pass, email, plate } = await paidBooking(demo.context(), { spot, from: thursday });
  await reportCannotPark(demo.context(), { pass, problem: "occupied" });
  await page.goto(`/en/bookings/${pass}/cannot-park`);
  await page.getByRole("link", { name: "Second box" }).click();
  await expect(page.getByLabel("E-mail address")).toHaveValue(email);
  await expect(page.getByLabel("Number plate")).toHaveValue(plate);
  expect(queryOf(page)).toEqual({ from: thursday, to: thursday, radius_km: "5" });

  await page.getByRole("button", { name: /^Pay/ }).click();
  await page.waitForURL((url) => url.origin !== demo.url);
  await page.goto(`/en/search?destination=49.95,5.05&from=${thursday}`);
  await expect(page.getByRole("article")).toHaveText([/Second box.*Held for you until \d\d:\d\d/]);
});

test("a listing's text stays text, and its private details stay out of the page", async ({ demo, page }) => {
  const markup = `</script></title><img src=x onerror="document.body.remove()"> {name} <b>`;
  const secrets = { houseNumber: "SECRET-1", directions: "SECRET-2", accessCode: "SECRET-3" };
  const place = { latitude: 49.65, longitude: 5.6 };
  await addSpot(demo.context(), { ...place, ...secrets, name: markup, street: markup, description: markup });
  await page.goto(`/en/search?destination=49.65,5.6&from=${thursday}`);
  await page.getByRole("link", { name: markup }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  const response = await page.reload();
  await expect(page).toHaveTitle(`${markup} · Oprit`);
  await expect(page.getByRole("main").getByText(markup)).toHaveCount(3);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  expect(await response.text()).not.toContain("SECRET-");
});

test("a spot or page that does not exist is a 404 in the reader's language", async ({
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/404/);
  for (const [path, sentence] of [
    ["/de/spots/garage-zzzzzz", /Diesen Stellplatz gibt es nicht/],
    ["/nl/nowhere/at.all", /Deze pagina vinden we niet/],
  ]) {
    expect((await page.goto(path)).status()).toBe(404);
    await expect(page.getByRole("main")).toContainText(sentence);
  }
});

test("an unknown path is answered on the server, and never with the home page", async ({ request }) => {
  const answer = await request.get("/nl/nowhere");
  expect(await answer.text()).toMatch(/<h1[^>]*>Deze pagina vinden we niet/);
  for (const path of ["/missing.txt", "/api", "/api/search", "/.well-known/missing"]) {
    const missing = await request.get(path, { maxRedirects: 0 });
    expect(missing.status(), path).toBe(404);
    expect(await missing.text(), path).toMatch(/<h1[^>]*>We cannot find this page/);
  }
});

test("a spot in a low-emission zone warns of it, and its map loads when scrolled to", async ({
  demo,
  page,
}) => {
  const outside = await addSpot(demo.context(), { ...remote, postcode: "6760" });
  const inside = await addSpot(demo.context(), { ...remote, postcode: "1060" });
  await page.goto(spotPath("en", outside));
  await expect(page.getByRole("note")).toHaveCount(0);
  await page.goto(spotPath("en", inside));
  await expect(page.getByRole("note")).toContainText("low-emission zone");
  await expect(page.locator("canvas")).toHaveCount(0);
  await page.getByText("The map shows the approximate location.").scrollIntoViewIfNeeded();
  await expect(page.getByRole("region", { name: "Map of the neighbourhood" })).toBeVisible();
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the form asks for weekly and monthly stays, and each has its total", async ({ demo, page }) => {
    const rates = { hourPrice: 250, weekPrice: 6000, monthPrice: 15_000 };
    const spot = await addSpot(demo.context(), { ...remote, ...rates });
    await page.goto(spotPath("en", spot, wholeDays(monday)));
    for (const [kind, weekdays, start, end, weeks, total] of [
      ["Every week", "tu,we,th", "08:00", "18:00", 2, /6 days.*Total.*€72\.00/],
      ["Every week", "mo,fr", "09:00", "11:00", 13, /26 days.*Total.*€130\.00/],
      ["Every week", "mo,tu,we,th,fr,sa", "", "", 1, /6 days.*Total.*€60\.00/],
      ["By the month", "", "", "", 0, /Day and night.*Each month.*€150\.00/],
      ["By the month", "tu,th", "08:00", "18:00", 0, /Tue, Thu, 08:00–18:00.*Each month.*€104\.00/],
    ]) {
      await page.getByRole("radio", { name: kind }).check();
      for (const toggle of await page.locator("[name=weekdays][type=checkbox]").all())
        await toggle.setChecked(weekdays.includes(await toggle.getAttribute("value")));
      if (weeks) await page.getByLabel("Last day").fill(addDays(monday, 7 * weeks - 1));
      await page.getByLabel("Arrival").selectOption({ value: start });
      await page.getByLabel("Departure").selectOption({ value: end });
      await page.getByRole("button", { name: "Update the price" }).click();
      await expect(panel(page)).toContainText(total);
    }
  });

  test("a recurring stay that cannot be had here leads to one that can", async ({ demo, page }) => {
    const spot = await addSpot(demo.context(), remote);
    await page.goto(spotPath("en", spot, { ...wholeDays(monday), monthly: true }));
    await expect(panel(page)).toContainText("Not let by the month");
    await page.getByRole("link", { name: /^Book until .* without renewal/ }).click();
    await expect(page.getByRole("button", { name: /^Pay €[\d.]+$/ })).toBeVisible();

    await holdBooking(demo.context(), { spot, from: thursday });
    await page.goto(
      spotPath("en", spot, { ...wholeDays(monday, addDays(monday, 27)), weekdays: ["mo", "th"] }),
    );
    await expect(panel(page)).toContainText("Free on 7 of your 8 days");
    await expect(page.getByRole("link", { name: "Your day, but not free" })).toHaveCount(1);
    await page.getByRole("link", { name: "Book the other 7 days for €84.00" }).click();
    await expect(page.getByRole("button", { name: "Pay €84.00" })).toBeVisible();

    const garage = await addSpot(demo.context(), { ...remote, monthPrice: 15_000 });
    await holdBooking(demo.context(), { spot: garage, from: thursday });
    await page.goto(spotPath("en", garage, { ...wholeDays(monday), monthly: true }));
    await page.getByRole("link", { name: `Start on ${formatDay(friday, "en")}` }).click();
    await expect(page.getByRole("button", { name: "Pay €150.00 a month" })).toBeVisible();
  });

  test("a driver takes a day from the calendar, books it and sees it gone", async ({ demo, page }) => {
    const spot = await addSpot(demo.context(), { ...remote, openingHours: "Th 00:00-24:00; Fr 10:00-13:30" });
    const day = (shown) => page.locator("#availability").getByRole("link", { name: formatDay(shown, "en") });
    await page.goto(spotPath("en", spot));
    await expect(day(addDays(friday, 1))).toHaveCount(0);
    await day(friday).click();
    await expect(panel(page)).toContainText(/10:00–13:30.*Total/);
    await page.getByRole("link", { name: "Later month" }).click();
    await expect(day(friday)).toHaveCount(0);
    await expect(panel(page)).toContainText("10:00–13:30");

    await page.goto(spotPath("en", spot));
    await day(thursday).click();
    await page.locator("[name=email]").fill("calendar@example.com");
    await page.locator("[name=plate]").fill("1-CAL-123");
    await page.getByRole("button", { name: /€12\.00/ }).click();
    await page.locator("form[action$='/pay']").getByRole("button").first().click();
    await expect(page).toHaveURL(/\/en\/bookings\/./);
    await page.goto(spotPath("en", spot));
    await expect(day(friday)).toBeVisible();
    await expect(day(thursday)).toHaveCount(0);
  });

  test("a spot that is no longer offered is a 404 that can be read", async ({
    demo,
    page,
    expectedErrors,
  }) => {
    expectedErrors.push(/404/);
    const spot = await addSpot(demo.context(), { ...remote, status: "paused" });
    expect((await page.goto(spotPath(undefined, spot))).status()).toBe(404);
    await expect(page.getByText("This spot does not exist or is no longer offered.")).toBeVisible();
  });
});
