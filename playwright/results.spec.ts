import { gzipSync } from "node:zlib";
import { languages } from "@/lib/core/language";
import { publicLocation } from "@/lib/listings/public-spot";
import { spots } from "@/lib/listings/tables";
import { addSpot } from "@/tests/support/spots";
import { expectAccessible } from "./support/accessibility";
import { friday, queryOf, tapDays, thursday } from "./support/site";
import { expect, test } from "./support/test";

/** Far from the samples and from the spots of other specs. */
const here = { latitude: 50.2, longitude: 5.9 };
const results = `/en/search?destination=50.2,5.9&from=${thursday}`;
const roomy = { maxLengthCm: 800, maxWidthCm: 300, maxHeightCm: 320 };
const phone = { width: 360, height: 740 };

const names = (page) => page.getByRole("article").getByRole("heading");
const link = (page, name) => page.getByRole("link", { name, exact: true });
const button = (page, name) => page.getByRole("button", { name, exact: true });

test.beforeAll(async ({ demo }) => {
  for (const spot of [
    { ...here, name: "Low garage", dayPrice: 800, maxHeightCm: 180, features: ["lit", "covered"] },
    { ...here, name: "Orchard drive", dayPrice: 1500, type: "driveway", features: ["lit"] },
    { latitude: 50.21, longitude: 5.92, name: "Far carport", dayPrice: 500, type: "carport", ...roomy },
    { latitude: 50.2, longitude: 5.945, name: "Next village", dayPrice: 900, openingHours: "Th 00:00-24:00" },
  ]) {
    await addSpot(demo.context(), spot);
  }
});

test("a desktop shows five results beside the map, and a phone the first price, without scrolling", async ({
  page,
}) => {
  const crowded = { destination: "Nergensstraat 12, Gent", features: "lit", vehicle_height_cm: "160" };
  const cards = page.getByRole("article");
  for (const language of languages) {
    await page.setViewportSize(phone);
    await page.goto(`/${language}/search?${new URLSearchParams({ ...crowded, from: thursday })}`);
    await expect(page.getByRole("status").filter({ hasText: /Gent|Gand|Ghent/ })).toBeVisible();
    await expect(cards.first().locator("strong")).toBeInViewport({ ratio: 1 });
    await page.setViewportSize({ width: 1280, height: 800 });
    await expect(cards.nth(4)).toBeInViewport({ ratio: 1 });
  }
  await expect(page.locator("canvas")).toBeInViewport({ ratio: 0.5 });
});

test("the note on a destination outlasts sorting, filtering, paging and moving the map", async ({ page }) => {
  const destination = "Nergensstraat 12, Gent";
  const note = page.getByRole("main").getByRole("status");
  await page.goto(`/en/search?${new URLSearchParams({ destination, from: thursday, radius_km: "100" })}`);
  const words = await note.textContent();
  async function expectNoteAfter(step, parameter) {
    await step.click();
    await page.waitForURL((url) => url.searchParams.has(parameter));
    await expect(note).toHaveText(words);
  }
  await expectNoteAfter(link(page, "Price"), "sort");
  await page.getByText("Filters", { exact: true }).click();
  await page.getByLabel("Lit", { exact: true }).check();
  await expectNoteAfter(button(page, "Show spots"), "features");
  await expectNoteAfter(link(page, "More spots"), "cursor");
  await button(page, "Zoom out").click();
  await button(page, "Search this area").click();
  await expect(note).toContainText(`could not find “${destination}” exactly`);
  await link(page, "Distance").click();
  await page.waitForURL((url) => !url.searchParams.has("sort"));
  await expect(note).toContainText(destination);
});

test("she gives her vehicle once, and each search's address says whether it counts", async ({ page }) => {
  const card = (name) => page.getByRole("article").filter({ hasText: name });
  await page.goto(results);
  await expect(card("Far carport")).toContainText("28 min walk");
  await page.getByText("Your vehicle", { exact: true }).click();
  await page.getByLabel("Height (cm)").fill("2,90");
  await button(page, "Use these sizes").click();
  await expect(page.getByLabel("Height (cm)")).toHaveAccessibleDescription(/centimetres|cm/);
  await expectAccessible(page);
  await page.getByRole("button", { name: /^Camper/ }).click();
  await expect(names(page)).toHaveText(["Orchard drive", "Far carport"]);
  await expect(card("Orchard drive")).toContainText("Not stated: length, width, height");
  await expect(card("Far carport")).toContainText("Your vehicle fits");
  await page.goBack();
  await expect(names(page)).toHaveCount(3);
  await expect(card("Low garage")).toContainText("Too small: height");

  await page.goto("/en");
  await expect(page.getByText("Only what fits: Camper")).toBeVisible();
  await page.getByRole("combobox", { name: "Where" }).fill("50.2,5.9");
  await button(page, "Search").click();
  await expect(names(page)).toHaveCount(2);
  await link(page, "Remove filter: Camper").click();
  await link(page, "Low garage").click();
  await expect(page.locator("#book form").last()).toContainText(
    /3\.00\sm high, and the limit is 1\.80\sm.*Pay/,
  );
  await link(page, "See spots that fit").click();
  await expect(names(page)).toHaveText(["Orchard drive", "Far carport"]);

  await page.locator("summary", { hasText: "Camper" }).click();
  await button(page, "Forget my vehicle").click();
  await expect(names(page)).toHaveCount(3);
  expect(await page.context().cookies()).toEqual([]);
});

test("pins and cards point at each other, and spots at one point open by keyboard", async ({ page }) => {
  await page.goto(results);
  const [single, shared] = [button(page, "€5.00, Far carport"), button(page, "2 spots from €8.00")];
  await link(page, "Far carport").focus();
  await expect(single).toHaveAttribute("data-active");
  await shared.focus();
  await expect(page.locator("li[data-active]").getByRole("heading")).toHaveText([
    "Low garage",
    "Orchard drive",
  ]);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("link")).toHaveText([/Low garage/, /Orchard drive/]);
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(shared).toBeFocused();
  await single.click();
  await page.getByRole("dialog").getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Far carport");
  expect(queryOf(page).from).toBe(thursday);
});

test("rings on the map show how far a pin is from the destination", async ({ page }) => {
  await page.goto(results);
  const middleOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const centre = await middleOf(page.getByRole("img", { name: "Your destination" }));
  const pixelsTo = ({ x, y }) => Math.hypot(x - centre.x, y - centre.y);
  const kilometre = pixelsTo(await middleOf(page.locator("svg text", { hasText: /^1\skm$/ }).first()));
  expect(pixelsTo(await middleOf(button(page, "€5.00, Far carport"))) / kilometre).toBeCloseTo(1.8, 1);
});

test("the map's own data arrives as GeoJSON", async ({ request }) => {
  const { features } = await (await request.get("/api/map/nl")).json();
  expect(features.map(({ properties }) => properties.name)).toContain("Gent");
});

test("searching the area that the map shows keeps the stay and the order", async ({ page }) => {
  await page.goto(`${results}&sort=price`);
  await expect(button(page, "€5.00, Far carport")).toBeVisible();
  await expect(button(page, "Search this area")).toBeHidden();
  await button(page, "Zoom out").click();
  await button(page, "Search this area").click();
  await expect(names(page)).toHaveText(["Far carport", "Low garage", "Next village", "Orchard drive"]);
  expect(queryOf(page)).toMatchObject({ from: thursday, sort: "price" });
  await expect(button(page, "Search this area")).toBeHidden();
});

test("a phone loads at most 250 kB of gzipped JavaScript until it asks for the map", async ({ page }) => {
  await page.setViewportSize(phone);
  const scripts = [];
  page.on("response", (response) => {
    if (response.request().resourceType() === "script") scripts.push(response.body());
  });
  await page.goto(results, { waitUntil: "networkidle" });
  await expect(button(page, "Map")).toBeVisible();
  const bytes = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(250_000);
  page.removeAllListeners("response");

  await button(page, "Map").click();
  await expect(button(page, "€5.00, Far carport")).toBeInViewport();
  await expect(names(page)).toHaveCount(0);
  await button(page, "List").click();
  await expect(names(page)).toHaveCount(3);
});

test("Back from a spot finds the map as she left it, and its button leaves the footer free", async ({
  page,
}) => {
  await page.setViewportSize(phone);
  await page.goto(results);
  await page.getByRole("contentinfo").getByRole("link").last().scrollIntoViewIfNeeded();
  const toggle = await button(page, "Map").boundingBox();
  expect(toggle.y + toggle.height).toBeLessThan((await page.getByRole("contentinfo").boundingBox()).y);

  await button(page, "Map").click();
  await button(page, "Zoom out").click();
  await expect(button(page, "Search this area")).toBeVisible();
  const scale = page.locator(".maplibregl-ctrl-scale");
  const zoomedOut = await scale.textContent();
  await button(page, "€5.00, Far carport").click();
  await page.getByRole("dialog").getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Far carport");
  await page.goBack();
  await expect(button(page, "Search this area")).toBeVisible();
  await expect(scale).toHaveText(zoomedOut);
  await expect(names(page)).toHaveCount(0);
});

test("the calendar's cross discards, and Done applies a night to the field and the cards", async ({
  page,
}) => {
  await page.goto(results);
  const when = page.getByRole("button", { name: /^When/ });
  await (await tapDays(page, friday)).getByRole("button", { name: "Close" }).click();
  await expect(when).toContainText("Thu");

  const sheet = await tapDays(page, friday);
  await sheet.getByRole("button", { name: "By the hour" }).click();
  await sheet.getByLabel("Arrival").selectOption("16:30");
  await expect(sheet.getByRole("button", { name: "Done" })).toBeDisabled();
  await sheet.getByLabel("Arrival").selectOption("19:00");
  await sheet.getByLabel("Departure").selectOption("01:00");
  const night = /Fri .* 19:00 – Sat .* 01:00 · 6 hours/;
  await expect(sheet).toContainText(night);
  await sheet.getByRole("button", { name: "Done" }).click();
  await expect(when).toContainText(night);
  await expect(link(page, "Far carport")).toHaveAttribute("href", new RegExp(`from=${friday}.*end_time=01`));
});

test("Clear unticks a filter, also one that was never sent", async ({ page }) => {
  await page.goto(results);
  await expect(page.getByRole("button", { name: /^When/ })).toBeEnabled();
  await page.getByText("Filters", { exact: true }).click();
  const carport = page.getByLabel("Carport", { exact: true });
  await carport.check();
  await link(page, "Clear").click();
  await expect(carport).not.toBeChecked();
});

test("near me says so when it is denied, and else searches from a rounded position", async ({
  page,
  context,
}) => {
  await page.setViewportSize(phone);
  await context.grantPermissions([]);
  await page.goto(`/en/search?destination=Leuven&from=${thursday}`);
  await button(page, "Map").waitFor();
  await button(page, "Near me").click();
  await expect(page.getByRole("combobox", { name: "Where" })).toHaveAccessibleDescription(/does not share/);
  await context.grantPermissions(["geolocation"]);
  await context.setGeolocation({ latitude: 50.2011234, longitude: 5.9016789 });
  await button(page, "Near me").click();
  await expect(names(page).first()).toHaveText("Low garage");
  expect(queryOf(page)).toMatchObject({ destination: "50.201, 5.902", from: thursday });
});

test("a refused filter stays in its field, beside the reason", async ({ page }) => {
  await page.setViewportSize(phone);
  await page.goto(`${results}&type=garage&max_total=cheap`);
  const total = page.getByLabel("Highest total");
  await expect(total).toHaveValue("cheap");
  await expect(total).toHaveAccessibleDescription(/an amount in euros/);
  await expectAccessible(page);
  await total.fill("8,50");
  await button(page, "Show spots").click();
  await expect(names(page)).toHaveText(["Low garage"]);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("filters, keywords and the order live in the address", async ({ page }) => {
    await page.goto(results);
    await link(page, "Price").click();
    await expect(names(page)).toHaveText(["Far carport", "Low garage", "Orchard drive"]);
    await page.getByText("Filters", { exact: true }).click();
    await page.getByLabel("Carport").check();
    await page.getByLabel("Garage", { exact: true }).check();
    await button(page, "Show spots").click();
    await expect(names(page)).toHaveText(["Far carport", "Low garage"]);
    await link(page, "Distance").click();
    await expect(names(page)).toHaveText(["Low garage", "Far carport"]);
    await link(page, "Remove filter: Carport").click();
    await expect(names(page)).toHaveText(["Low garage"]);

    await page.goto(`${results}&features=lit&vehicle_height_cm=1.9`);
    await page.getByLabel("Height (cm)").fill("19");
    await button(page, "Use these sizes").click();
    await page.getByLabel("Height (cm)").fill("190");
    await button(page, "Use these sizes").click();
    await expect(names(page)).toHaveText(["Orchard drive"]);
    await page.getByText("Filters", { exact: true }).click();
    await link(page, "Clear").click();
    await expect(names(page)).toHaveText(["Orchard drive", "Far carport"]);
    await page.goto(`${results}&keywords=orchard`);
    await expect(names(page)).toHaveText(["Orchard drive"]);
  });

  test("when nothing is free, each suggestion leads to a spot", async ({ page }) => {
    await page.goto(`${results}&max_total=4`);
    await page.getByRole("link", { name: /^Search without filters/ }).click();
    await expect(names(page)).toHaveCount(3);

    const villageOnFriday = `/en/search?destination=50.2,5.945&from=${friday}&radius_km=1`;
    await page.goto(villageOnFriday);
    await page.getByRole("link", { name: /^Search within 3\skm.*Far carport.*€5\.00/ }).click();
    await expect(names(page)).toHaveText(["Far carport"]);
    await page.goto(villageOnFriday);
    await page
      .getByRole("link", { name: /^Thu.*Next village/ })
      .first()
      .click();
    await expect(names(page)).toHaveText(["Next village"]);
    expect(queryOf(page).from).toBe(thursday);
  });

  test("sorting by price finds the cheapest beyond thousands of nearer spots", async ({ demo, page }) => {
    const crowd = { latitude: 50.1, longitude: 4.45 };
    const model = await addSpot(demo.context(), crowd);
    const path = `/en/search?destination=50.1,4.45&from=${thursday}&sort=price`;
    await page.goto(path);
    await expect(names(page)).toHaveText([model.name]);
    // Each step further out is cheaper, so that none can be skipped.
    for (let step = 1; step <= 20; step++) {
      const further = publicLocation({ ...crowd, latitude: crowd.latitude + step / 1000 });
      const ids = Array.from({ length: 250 }, (_, index) => `crowd${step}x${index}`);
      const rows = ids.map((id) => ({ ...model, ...further, id, reference: id, dayPrice: 1200 - step }));
      await demo.context().db.insert(spots).values(rows);
    }
    await addSpot(demo.context(), {
      ...crowd,
      latitude: crowd.latitude + 0.022,
      name: "Cheapest",
      dayPrice: 1100,
    });
    await page.goto(path);
    await expect(names(page).first()).toHaveText("Cheapest");
  });
});

test("a big lot's free spaces are written as her language writes numbers", async ({ page, demo }) => {
  await addSpot(demo.context(), { latitude: 50.42, longitude: 6.3, type: "lot", spaces: 5000 });
  await page.goto(`/nl/search?destination=50.42,6.3&from=${thursday}`);
  await expect(page.getByRole("article").first()).toContainText("5.000 vrij");
});
