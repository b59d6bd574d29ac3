import { addDays, today } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { addSpot } from "@/tests/support/spots";
import { expectAccessible } from "./support/accessibility";
import { expect, test } from "./support/widget-host";

const day = addDays(today(new Date()), 3);
const places = {
  none: { latitude: 49.73, longitude: 5.816 },
  closed: { latitude: 50.0, longitude: 5.72 },
  one: { latitude: 51.228, longitude: 2.926 },
  ten: { latitude: 49.683, longitude: 5.816 },
};
const near = (name, more = {}) => ({
  destination: `${places[name].latitude}, ${places[name].longitude}`,
  from: day,
  language: "fr",
  ...more,
});
const markup = '<img src=x onerror="alert(1)"> & <b>garage</b>';

test.beforeAll(async ({ demo }) => {
  const context = demo.context();
  await addSpot(context, { ...places.one, name: markup });
  await addSpot(context, { ...places.one, name: "Parking de jour", openingHours: "08:00-18:00" });
  for (let step = 1; step <= 10; step++)
    await addSpot(context, {
      ...places.ten,
      name: `Place ${step}`,
      latitude: places.ten.latitude + step / 1000,
    });
});

test("a photo on a second origin draws under the policy, and any other origin is blocked", async ({
  assistant,
  demo,
  expectedErrors,
}) => {
  const { spots } = await assistant.ask(near("one"));
  expect(new URL(spots[0].photo_url).origin).toBe(demo.settings.PHOTO_CDN_URL);
  const photo = assistant.widget.locator("img");
  await expect(photo).toHaveJSProperty("naturalWidth", 640);

  expectedErrors.push(/Content Security Policy/);
  await photo.evaluate(
    (image, url) => image.setAttribute("src", url),
    spots[0].photo_url.replace(demo.settings.PHOTO_CDN_URL, `${demo.url}/photos`),
  );
  await expect(assistant.widget.getByRole("img", { name: "Photo indisponible" })).toBeVisible();
});

for (const [name, count] of [
  ["none", 0],
  ["one", 1],
  ["ten", 10],
]) {
  test(`${count} spots at 320 px: the height settles and the last link can be reached`, async ({
    assistant,
    page,
  }) => {
    await page.setViewportSize({ width: 320, height: 800 });
    await assistant.ask(near(name));
    const { widget } = assistant;
    await expect(widget.getByText("· 1 jour")).toBeVisible();
    await expect(widget.getByRole("listitem")).toHaveCount(count);
    const overflow = () =>
      widget
        .locator("html")
        .evaluate((html) => [
          html.scrollWidth - innerWidth,
          Math.ceil(html.getBoundingClientRect().height) - innerHeight,
        ]);
    await expect.poll(overflow).toEqual([0, 0]);
    const { heights } = await assistant.heard();

    await widget.getByRole("link").first().focus();
    for (let card = 0; card < count; card++) await page.keyboard.press("Tab");
    await expect(widget.getByRole("link").last()).toBeFocused();
    await expect(widget.getByRole("link").last()).toBeInViewport({ ratio: 0.99 });
    await expectAccessible(page);
    expect((await assistant.heard()).heights).toEqual(heights);
  });
}

test("a tap on a card is one request to open its page, with the language and the stay", async ({
  assistant,
  demo,
}) => {
  const { spots, more_url } = await assistant.ask(near("ten", { start_time: "12:00", end_time: "18:00" }));
  await assistant.widget.getByRole("link", { name: "Place 1 Rue" }).click();
  await assistant.widget.getByRole("link", { name: "Tout voir" }).press("Enter");
  await expect
    .poll(async () => (await assistant.heard()).links)
    .toEqual([
      `${demo.url}/fr/spots/place-1-${spots[0].id}?from=${day}&to=${day}&start_time=12%3A00&end_time=18%3A00`,
      more_url,
    ]);
});

test("the arrows turn the row with a mouse", async ({ assistant, page }) => {
  await page.setViewportSize({ width: 760, height: 600 });
  await assistant.ask(near("ten"));
  const fifth = assistant.widget.getByRole("link", { name: "Place 5" });
  await expect(fifth).not.toBeInViewport();
  await assistant.widget.getByRole("button", { name: "Places suivantes" }).click();
  await expect(fifth).toBeInViewport();
});

test("one day shows one date, several show both and the count, and an owner's text stays text", async ({
  assistant,
}) => {
  const last = addDays(day, 2);
  await assistant.ask(near("one"));
  await expect(assistant.widget.getByText(`${formatDay(day, "fr")} · 1 jour`, { exact: true })).toBeVisible();
  await assistant.ask(near("one", { to: last }));
  await expect(
    assistant.widget.getByText(`${formatDay(day, "fr")} – ${formatDay(last, "fr")} · 3 jours`),
  ).toBeVisible();
  await expect(assistant.widget.getByRole("heading", { level: 2 })).toHaveText(markup);
  await expect(assistant.widget.getByRole("listitem")).toContainText(/12,00\s€\/jour\s*36,00\s€ au total/);
});

test("it follows the host's theme, and the host's locale unless the driver's language is known", async ({
  assistant,
  page,
}) => {
  const html = assistant.widget.locator("html");
  await assistant.ask(near("one"), { locale: "nl-BE", theme: "light" });
  await expect(assistant.widget.getByText("au total")).toBeVisible();
  await assistant.ask(near("one", { language: undefined }), { locale: "nl-BE", theme: "light" });
  await expect(assistant.widget.getByText("in totaal")).toBeVisible();
  await expect(html).toHaveCSS("color-scheme", "light");

  await assistant.send("setHostContext", { locale: "de-BE", theme: "dark" });
  await expect(html).toHaveAttribute("lang", "de");
  await expect(html).toHaveCSS("color-scheme", "dark");
  await expectAccessible(page);
});

test("it shows that it is loading, the sentence of an error, and a cancelled call", async ({
  assistant,
  page,
}) => {
  await assistant.open({ locale: "fr-BE" });
  await expect(assistant.widget.getByRole("status")).toContainText("Recherche de places libres");
  await expectAccessible(page);
  await assistant.send("sendToolCancelled", {});
  await expect(assistant.widget.getByRole("alert")).toContainText("Reposez votre question");

  await assistant.ask(near("one", { from: "2020-01-01" }));
  await expect(assistant.widget.getByRole("alert")).toContainText(/Bruxelles/);
  await expect(assistant.widget.getByRole("alert")).not.toContainText("start_in_past");
  await expectAccessible(page);
});

test.describe("on a reloaded conversation", () => {
  const card = ({ widget }) => widget.getByRole("heading", { level: 2, name: markup });

  for (const [name, answer] of [
    ["an empty result", { content: [], structuredContent: {} }],
    ["no result", undefined],
  ]) {
    test(`after ${name} it searches again`, async ({ assistant }) => {
      await assistant.open();
      await assistant.send("sendToolInput", { arguments: near("one") });
      if (answer) await assistant.send("sendToolResult", answer);
      await expect(card(assistant)).toBeVisible();
    });
  }

  test("it shows the result that ChatGPT kept", async ({ assistant, page }) => {
    const toolOutput = await assistant.ask(near("one"));
    await page.addInitScript((openai) => Object.assign(window, { openai }), { toolOutput });
    await assistant.open({ capabilities: {} });
    await expect(card(assistant)).toBeVisible();
  });

  test("where it cannot search, it links to the site, with the question if it learns that", async ({
    assistant,
    demo,
    page,
  }) => {
    await assistant.open({ capabilities: { openLinks: {} }, locale: "nl-BE" });
    const link = assistant.widget.getByRole("link");
    await expect(link).toHaveAttribute("href", `${demo.url}/nl`);
    await expectAccessible(page);

    await assistant.send("sendToolInput", { arguments: { destination: "Gand", from: day, language: "fr" } });
    await assistant.send("sendToolResult", { content: [] });
    await expect(link).toHaveAttribute("href", `${demo.url}/fr/search?destination=Gand&from=${day}`);
  });
});

test("giving hours searches again in place, and tells the model", async ({ assistant }) => {
  await assistant.ask(near("one"));
  await assistant.widget.getByRole("button", { name: "Après-midi" }).press("Enter");
  await expect(assistant.widget.getByRole("link", { name: "Parking de jour" })).toBeVisible();
  await expect(assistant.widget.locator("header")).toContainText("12:00–18:00");
  await expect(assistant.widget.getByRole("heading", { level: 1 })).toBeFocused();
  expect((await assistant.heard()).modelContexts).toEqual([expect.stringContaining("Parking de jour")]);
});

test("an empty result offers a wider search", async ({ assistant }) => {
  await assistant.ask(near("none"));
  await assistant.widget.getByRole("button", { name: /jusqu’à 5\skm.*12,00\s€ · 4,1\skm/ }).click();
  await expect(assistant.widget.getByRole("listitem")).toHaveCount(8);
});

test("an empty result offers the nearest other days", async ({ assistant, demo, page }) => {
  const { id } = await addSpot(demo.context(), { ...places.closed, name: "Fermé un jour" });
  await demo
    .context()
    .db.insert(occupancies)
    .values({ spotId: id, kind: "closure", during: periodOf(wholeDays(day)) });
  await page.setViewportSize({ width: 360, height: 600 });
  await assistant.ask(near("closed"));
  const nextDay = formatDay(addDays(day, 1), "fr");
  await expect(assistant.widget.getByRole("button")).toHaveCount(3);
  await assistant.widget.getByRole("button", { name: nextDay }).click();
  await expect(assistant.widget.getByRole("link", { name: "Fermé un jour" })).toBeVisible();
  await expect(assistant.widget.locator("header")).toContainText(nextDay);
});

test("another destination opens on the website where the host lets no widget call tools", async ({
  assistant,
}) => {
  const { destination, other_destinations } = await assistant.ask(
    { destination: "Hamme", from: day, language: "fr" },
    { capabilities: { openLinks: {} } },
  );
  await expect(assistant.widget.getByRole("heading", { level: 1 })).toHaveText(destination);
  await assistant.widget.getByRole("link", { name: other_destinations[0], exact: true }).click();
  await expect
    .poll(async () =>
      (await assistant.heard()).links.map((link) => Object.fromEntries(new URL(link).searchParams)),
    )
    .toEqual([{ destination: other_destinations[0], from: day, to: day }]);
});
