import { EventEmitter, once } from "node:events";
import { addDays, today } from "@/lib/core/brussels-time";
import { languages } from "@/lib/core/language";
import { messages } from "@/lib/platform/translator";
import { addSpot } from "@/tests/support/spots";
import { hydrated } from "./support/forms";
import { friday, queryOf, tapDays, thursday } from "./support/site";
import { expect, test } from "./support/test";

const heading = (page) => page.getByRole("heading", { level: 1 });
const where = (page) => page.getByRole("combobox", { name: "Where" });
const search = (page) => page.getByRole("button", { name: "Search", exact: true }).click();

for (const timezoneId of ["Europe/Brussels", "America/Los_Angeles", "Pacific/Kiritimati"]) {
  test.describe(`a browser in ${timezoneId}`, () => {
    test.use({ timezoneId });

    test("searches for the one day that was tapped", async ({ page }) => {
      const the22nd = `${addDays(today(new Date()), 35).slice(0, 8)}22`;
      await page.goto("/en");
      await where(page).fill("Gare du Midi");
      const sheet = await tapDays(page, the22nd);
      await expect(sheet.getByText(/^\w+,? 22 \w+ · 1 day$/)).toBeVisible();
      // On its way to the button, the pointer crosses other days.
      await sheet.locator(`[data-day="${addDays(the22nd, 3)}"]:visible`).hover();
      await sheet.getByRole("button", { name: "Done" }).click();
      await search(page);
      await expect(heading(page)).toHaveText(/^Parking near/);
      expect(queryOf(page)).toEqual({ destination: "Gare du Midi", from: the22nd, to: the22nd });
    });
  });
}

test("today is the server's, whatever the browser's clock says", async ({ page }) => {
  await page.clock.setFixedTime("2020-02-02T12:00Z");
  const before = today(new Date());
  await page.goto("/en");
  await tapDays(page);
  const firstOpenDay = await page.locator("[data-day]:not([aria-disabled])").first().getAttribute("data-day");
  expect([before, today(new Date())]).toContain(firstOpenDay);
});

test("a suggested place, two days and hours are searched on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("/en");
  const sheet = await tapDays(page, thursday, friday);
  await sheet.getByRole("button", { name: "By the hour" }).click();
  await sheet.getByLabel("Departure").selectOption("11:15");
  await sheet.getByRole("button", { name: "Done" }).click();
  await where(page).pressSequentially("Leuv");
  await expect(page.getByRole("option").first()).toHaveText("Leuven");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await search(page);
  await expect(heading(page)).toHaveText("Parking near Leuven");
  expect(queryOf(page)).toEqual({
    destination: "Leuven",
    from: thursday,
    to: friday,
    start_time: "09:00",
    end_time: "11:15",
  });
});

test("a suggestion is taken only by a click, or by Enter after an arrow key", async ({ page }) => {
  await page.goto("/en");
  await hydrated(page);
  const first = page.getByRole("option").first();
  async function suggest() {
    await where(page).fill("");
    await where(page).fill("Leuv");
    await expect(first).toHaveText("Leuven");
  }
  for (const key of ["Escape", "Tab"]) {
    await suggest();
    await page.keyboard.press("ArrowDown");
    await expect(where(page)).toHaveAttribute("aria-activedescendant", await first.getAttribute("id"));
    await page.keyboard.press(key);
    await expect(first).toBeHidden();
    await expect(where(page)).toHaveValue("Leuv");
  }
  await suggest();
  await page.keyboard.press("PageDown");
  await expect(page.getByRole("option", { selected: true })).toHaveCount(0);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Alt+ArrowUp");
  await expect(where(page)).toHaveValue("Leuv");

  for (const _time of ["first", "again"]) {
    await suggest();
    await first.click();
    await expect(where(page)).toHaveValue("Leuven");
    await expect(first).toBeHidden();
    await expect(where(page)).toBeFocused();
  }

  await suggest();
  await page.keyboard.press("Home");
  await expect(where(page)).toHaveJSProperty("selectionStart", 0);
  await first.hover();
  await page.keyboard.press("Enter");
  await page.waitForURL("/en/search?destination=Leuv&*");
});

test.describe("a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });

  test("a double tap on a suggestion leaves alone what lay beneath it", async ({ page }) => {
    await page.goto("/en");
    await hydrated(page);
    await where(page).fill("Leuv");
    const { x, y, width, height } = await page.getByRole("option").first().boundingBox();
    for (const _tap of ["first", "second"]) await page.touchscreen.tap(x + width / 2, y + height / 2);
    await expect(where(page)).toHaveValue("Leuven");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  });
});

test("a destination that was typed before the scripts came is kept", async ({ page }) => {
  const scripts = new EventEmitter();
  const released = once(scripts, "release");
  await page.route("/_next/static/**/*.js", (route) => released.then(() => route.continue()));
  await page.goto("/en", { waitUntil: "commit" });
  await where(page).fill("Namur");
  scripts.emit("release");
  await hydrated(page);
  // A key that makes the field render again.
  await page.keyboard.press("ArrowDown");
  await search(page);
  await expect(heading(page)).toHaveText("Parking near Namur");
});

test("without dates the results are today's, and unknown parameters are ignored", async ({ page }) => {
  await page.goto("/en/search?destination=Leuven&utm_source=mail&limit=none&language=xx");
  await expect(page.getByText("You gave no dates, so this is for today.")).toBeVisible();
  await expect(page.getByRole("article").first()).toBeVisible();
});

test("an error stands beside its field, which keeps what was typed", async ({ page }) => {
  for (const destination of ["", "0000", "la gare", "Bergen, Norway"]) {
    await page.goto(`/en/search?${new URLSearchParams({ destination })}`);
    await expect(where(page)).toHaveValue(destination);
    await expect(where(page)).toHaveAccessibleDescription(/\?/);
    await expect(page.getByRole("article")).toHaveCount(0);
  }
  for (const [stay, sentence] of [
    ["from=2020-02-02", /The first day has passed.* is \d+ [A-Z][a-z]+ \d{4}\.$/],
    ["from=2027-02-30", /Give a date that exists/],
    [`from=${thursday}&start_time=09:00`, /Give both a start time and an end time/],
  ]) {
    await page.goto(`/en/search?destination=Leuven&${stay}`);
    await expect(page.getByRole("button", { name: /^When/ })).toHaveAccessibleDescription(sentence);
  }
  await page.goto("/en/search?destination=Leuven&radius_km=500");
  await expect(page.getByText("Choose a radius above 0")).toBeVisible();
  await page.getByRole("link", { name: "Search again" }).click();
  await expect(heading(page)).toHaveText("Parking near Leuven");
});

test("pages of results at one point come cheapest first, and neither repeat nor skip", async ({
  demo,
  page,
}) => {
  const euros = Array.from({ length: 20 }, (_, index) => 5 + index);
  for (const price of euros.toReversed()) {
    await addSpot(demo.context(), { latitude: 49.9, longitude: 5.2, dayPrice: price * 100 });
  }
  await page.goto(`/en/search?destination=49.9,5.2&from=${thursday}&radius_km=0.5`);
  const totals = page.getByRole("article").locator("strong");
  const written = euros.map((price) => `€${price}.00`);
  await expect(totals).toHaveText(written.slice(0, 18));
  await page.getByRole("link", { name: "More spots" }).click();
  await expect(totals).toHaveText(written.slice(18));
  expect(queryOf(page).radius_km).toBe("0.5");
});

test("a spot that closes shows in a search for the whole day, one tap from its price", async ({
  demo,
  page,
}) => {
  await addSpot(demo.context(), {
    name: "Office lot",
    latitude: 50.05,
    longitude: 5.5,
    openingHours: "Mo-Fr 08:00-18:00",
  });
  await page.goto(`/en/search?destination=50.0,5.5&from=${thursday}&radius_km=10`);
  await expect(page.getByRole("article")).toHaveText([/Office lot.*€12\.00.*08:00–18:00/]);
  await page.getByRole("link", { name: "Office lot", exact: true }).click();
  await expect(page.locator("#book")).toContainText(/08:00–18:00.*Pay €12\.00/);
  await page.goBack();
  await page.getByRole("button", { name: "Use these hours" }).click();
  await expect(page.getByRole("heading", { name: "Office lot", level: 2 })).toBeVisible();
});

test("every popular place is understood in every language, and has sample spots", async ({ request }) => {
  for (const language of languages) {
    for (const destination of Object.values(messages[language].popularPlaces.names)) {
      const answer = await request.get("/api/v1/search", {
        params: { destination, language, from: thursday, limit: 1 },
      });
      expect.soft((await answer.json()).spots, destination).toHaveLength(1);
    }
  }
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("a driver searches, opens a spot, changes her stay and switches language", async ({ demo, page }) => {
    await addSpot(demo.context(), { name: "Quiet barn", latitude: 49.75, longitude: 5.4, hourPrice: 250 });
    await page.goto("/en");
    await where(page).fill("49.75, 5.4");
    await page.getByLabel("First day").fill(thursday);
    await search(page);
    await expect(page.getByRole("article").first()).toContainText("€12.00");
    await page.getByRole("link", { name: "Quiet barn" }).click();
    await page.getByLabel("Arrival").selectOption("09:00");
    await page.getByLabel("Departure").selectOption("12:00");
    await page.getByRole("button", { name: "Update the price" }).click();
    await expect(page.getByText("3 hours × €2.50")).toBeVisible();
    await page.getByText("Language EN").click();
    await page.getByRole("link", { name: "Nederlands" }).click();
    await expect(page.getByText(/3 uur × €\s2,50/)).toBeVisible();
  });
});
