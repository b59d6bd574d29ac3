import { addDays, today, weekdayOf } from "@/lib/core/brussels-time";
import { formatDay, formatDays } from "@/lib/core/format-stay";
import { periodOf, weekdayCodes, wholeDays } from "@/lib/core/stay";
import { vehiclePresets } from "@/lib/core/vehicle";
import { occupancies } from "@/lib/listings/availability/tables";
import { releasedResult } from "@/tests/support/released-widget";
import { addSpot } from "@/tests/support/spots";
import { expectAccessible } from "./support/accessibility";
import { expect, test } from "./support/widget-host";

const day = addDays(today(new Date()), 3);
const places = {
  none: { latitude: 49.73, longitude: 5.816 },
  closed: { latitude: 50.0, longitude: 5.72 },
  one: { latitude: 51.228, longitude: 2.926 },
  mixed: { latitude: 50.23, longitude: 5.34 },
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
  const { latitude, longitude } = places.mixed;
  const roomy = { maxLengthCm: 800, maxWidthCm: 300, maxHeightCm: 350 };
  for (const spot of [
    {
      name: "Bas",
      latitude: latitude + 0.002,
      maxHeightCm: 190,
      features: ["covered", "lit"],
      dayPrice: 900,
    },
    {
      name: "Vaste",
      longitude: longitude + 0.006,
      ...roomy,
      features: ["charger", "lit"],
      ratingSum: 9,
      ratingCount: 2,
      photoKeys: ["drawn-garage-1", "drawn-garage-2"],
    },
    {
      name: "Inconnu",
      latitude: latitude - 0.007,
      maxLengthCm: 800,
      features: ["charger", "lit", "step_free"],
      dayPrice: 500,
    },
  ])
    await addSpot(context, { ...places.mixed, ...spot });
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
    const chips = count > 0 ? await widget.getByRole("group").getByRole("button").count() : 0;
    for (let stop = 0; stop < chips + count; stop++) await page.keyboard.press("Tab");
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
  const outwaitWidget = (page) => page.clock.fastForward(3000);
  test.beforeEach(({ page }) => page.clock.install());

  for (const [name, answer] of [
    ["an empty result", { content: [], structuredContent: {} }],
    ["no result", undefined],
  ]) {
    test(`after ${name} it searches again`, async ({ assistant, page }) => {
      await assistant.open();
      await assistant.send("sendToolInput", { arguments: near("one") });
      if (answer) await assistant.send("sendToolResult", answer);
      else await outwaitWidget(page);
      await expect(card(assistant)).toBeVisible();
    });
  }

  test("it shows the result that ChatGPT kept", async ({ assistant, page }) => {
    const toolOutput = await assistant.ask(near("one"));
    await page.addInitScript((openai) => Object.assign(window, { openai }), { toolOutput });
    await assistant.open({ capabilities: {} });
    await outwaitWidget(page);
    await expect(card(assistant)).toBeVisible();
  });

  test("where it cannot search, it links to the site, with the question if it learns that", async ({
    assistant,
    demo,
    page,
  }) => {
    await assistant.open({ capabilities: { openLinks: {} }, locale: "nl-BE" });
    await outwaitWidget(page);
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
  await expect(assistant.widget.locator(".notice").getByRole("button")).toHaveCount(3);
  await assistant.widget.getByRole("button", { name: nextDay }).click();
  await expect(assistant.widget.getByRole("link", { name: "Fermé un jour" })).toBeVisible();
  await expect(assistant.widget.locator("header")).toContainText(nextDay);
});

test("a commuter's cards name the day that a spot lacks, and chips keep her pattern or her month", async ({
  assistant,
  demo,
  page,
}) => {
  const place = { latitude: 50.09, longitude: 5.13 };
  const [context, lacked] = [demo.context(), addDays(day, 8)];
  await addSpot(context, { ...place, name: "Au mois", monthPrice: 15_000 });
  const { id } = await addSpot(context, { ...place, name: "Presque libre", dayPrice: 1000 });
  await context.db
    .insert(occupancies)
    .values({ spotId: id, kind: "closure", during: periodOf(wholeDays(lacked)) });
  const here = { destination: "50.09, 5.13", from: day, language: "fr" };
  const { widget, calls } = assistant;
  await page.setViewportSize({ width: 600, height: 600 });

  await assistant.ask({ ...here, to: addDays(day, 27), weekdays: [weekdayCodes[weekdayOf(lacked)]] });
  await expect(widget.locator("header")).toContainText("4 semaines · 4 jours");
  await expect(widget.getByRole("link", { name: "Presque libre" })).toContainText(
    new RegExp(`3 jours sur 4, sauf ${formatDays([lacked], "fr")}.*30,00\\s€`),
  );
  await widget.getByRole("button", { name: "Moins cher" }).click();
  await expect
    .poll(() => calls.at(-1)?.input)
    .toMatchObject({ sort: "price", weekdays: [expect.any(String)] });

  await assistant.ask({ ...here, monthly: true });
  await widget.getByRole("button", { name: "Moins cher" }).click();
  await expect(widget.getByRole("button", { name: "Moins cher" })).toHaveAttribute("aria-pressed", "true");
  await expect(widget.getByRole("listitem")).toHaveText([/Au mois.*150,00\s€ par mois/]);
});

test("chips open the website where the host lets no widget call tools", async ({ assistant }) => {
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
  await expect(assistant.widget.getByRole("link", { name: "Couvert" })).toHaveAttribute(
    "href",
    /&features=covered$/,
  );
});

const names = ({ widget }) => widget.getByRole("listitem").getByRole("heading");
const chip = ({ widget }, name) => widget.getByRole("button", { name });
const row = ({ widget }, name) => widget.getByRole("listitem").filter({ hasText: name });

test("cards answer what she asked, and each chip changes one thing and tells the model", async ({
  assistant,
  page,
}) => {
  const nextDay = addDays(day, 1);
  const asked = near("mixed", {
    to: nextDay,
    radius_km: 2,
    features: ["lit"],
    type: ["garage"],
    max_total: 50,
  });
  const lastInput = () => assistant.calls.at(-1).input;
  await page.setViewportSize({ width: 360, height: 740 });
  await assistant.ask(asked, { viewState: null });
  await expect(names(assistant)).toHaveText(["Bas", "Vaste", "Inconnu"]);
  await expect(row(assistant, "Bas")).toContainText(/Garage\s*Éclairé.*3\smin à pied · 220\sm/);
  await expect(row(assistant, "Vaste").getByRole("img", { name: "4,5 sur 5, d’après 2 avis" })).toBeVisible();

  await chip(assistant, "Moins cher").press("Enter");
  await expect(names(assistant)).toHaveText(["Inconnu", "Bas", "Vaste"]);
  await expect(chip(assistant, "Moins cher")).toBeFocused();
  expect(lastInput()).toEqual({ ...asked, sort: "price" });

  await chip(assistant, "Véhicule").click();
  await chip(assistant, /^Camping-car \d/).click();
  await expect(names(assistant)).toHaveText(["Inconnu", "Vaste"]);
  await expect(row(assistant, "Vaste").locator(".fits")).toBeVisible();
  await expect(row(assistant, "Inconnu").locator(".not_stated")).toHaveText(/largeur, hauteur$/);
  await expectAccessible(page);

  await chip(assistant, "De plain-pied").dblclick();
  await expect(row(assistant, "Inconnu")).toContainText("De plain-pied");
  await expect(chip(assistant, "De plain-pied")).toHaveAttribute("aria-pressed", "true");
  await chip(assistant, /Retirer le filtre.*Éclairé/).click();
  await chip(assistant, /Retirer le filtre.*50,00/).click();
  await chip(assistant, /^Juste/)
    .last()
    .click();
  await expect(row(assistant, "Inconnu")).toContainText(/5,00\s€ au total/);
  const { max_total: _removed, ...kept } = asked;
  expect(lastInput()).toEqual({
    ...kept,
    ...vehiclePresets.camper,
    from: nextDay,
    features: ["step_free"],
    sort: "price",
  });
  expect(assistant.calls).toHaveLength(6);
  const { modelContexts, viewStates } = await assistant.heard();
  expect(modelContexts.at(-1)).toMatch(/"step_free".*Inconnu/s);

  // The conversation is reloaded, and the host gives the model's result again.
  await assistant.ask(asked, { viewState: viewStates.at(-1) });
  await expect(names(assistant)).toHaveText(["Inconnu"]);
});

test("the cards stay through a failed or slow call, and only the latest call's answer is shown", async ({
  assistant,
  page,
}) => {
  const { widget, calls } = assistant;
  await page.clock.install();
  await assistant.ask(near("mixed"));
  assistant.holdCalls();
  await chip(assistant, "Borne de recharge").click();
  await chip(assistant, "Borne de recharge").press("Enter");
  await chip(assistant, "De plain-pied").click();
  await expect
    .poll(() => calls.map(({ input }) => input.features))
    .toEqual([["charger"], ["charger", "step_free"]]);

  calls[1].fail();
  await expect(widget.getByRole("alert")).toContainText("Cela n’a pas abouti");
  await expect(chip(assistant, "De plain-pied")).toHaveAttribute("aria-pressed", "false");
  await chip(assistant, "Réessayer").click();
  await expect.poll(() => calls.length).toBe(3);
  await page.clock.fastForward(10_000);
  await expect(widget.getByRole("alert")).toContainText("Pas encore de réponse");
  await expect(names(assistant)).toHaveCount(3);

  await calls[2].answer();
  await expect(names(assistant)).toHaveText(["Inconnu"]);
  await calls[0].answer();
  // A request to the widget comes back only after all that was sent before it.
  await assistant.send("teardownResource", {});
  await expect(names(assistant)).toHaveText(["Inconnu"]);
  await expect(widget.getByRole("alert")).toBeHidden();
  expect((await assistant.heard()).modelContexts).toHaveLength(1);
});

test("an empty result offers fewer filters, and a note about the destination stays", async ({
  assistant,
}) => {
  const asked = { destination: "Rue Introuvable 5, Marche-en-Famenne", from: day, language: "fr" };
  const { destination_note } = await assistant.ask({ ...asked, features: ["charger", "covered"] });
  await expect(chip(assistant, "Sans filtres")).toBeVisible();
  await chip(assistant, /^Sans «\sBorne de recharge/).click();
  await expect(names(assistant)).toHaveText(["Bas"]);
  await expect(assistant.widget.getByText(destination_note)).toBeVisible();

  await chip(assistant, "De plain-pied").click();
  await chip(assistant, "Sans filtres").click();
  await expect(names(assistant)).toHaveCount(3);
});

test("full screen shows every spot around the destination and in a list, with its photos", async ({
  assistant,
  page,
}) => {
  const { widget } = assistant;
  const availableDisplayModes = ["inline", "fullscreen"];
  await assistant.ask(near("mixed"), { availableDisplayModes, refusesFullScreen: true });
  await chip(assistant, "Carte").click();
  await expect(widget.getByRole("alert")).toContainText("Le plein écran n’est pas disponible");

  await assistant.ask(near("mixed"), { availableDisplayModes });
  await chip(assistant, "Carte").click();
  const plot = widget.getByRole("figure");
  await expect(plot.getByRole("button")).toHaveText([/1 9,00/, /2 12,00/, /3 5,00/]);
  await expect(widget.getByRole("listitem")).toContainText([
    /220\sm au nord/,
    /430\sm à l’est/,
    /780\sm au sud/,
  ]);
  await plot.getByRole("button", { name: "Vaste" }).click();
  await expect(row(assistant, "Vaste").getByRole("link")).toBeFocused();
  await chip(assistant, "Photo suivante").click();
  await expect(row(assistant, "Vaste").locator("img")).toHaveAttribute("src", /drawn-garage-2/);
  await expectAccessible(page);

  await chip(assistant, "Borne de recharge").click();
  await expect(plot.getByRole("button")).toHaveCount(2);
  await page.keyboard.press("Escape");
  await expect(plot).toBeHidden();
});

test("a result that ChatGPT kept from 0.1.1 works without facts or positions, and ChatGPT is told of a chip", async ({
  assistant,
  page,
}) => {
  const toolOutput = releasedResult.parse(await assistant.ask(near("mixed")));
  await page.addInitScript((kept) => {
    window.openai = { toolOutput: kept, setWidgetState: (state) => Object.assign(window, { told: state }) };
  }, toolOutput);
  await assistant.open({ availableDisplayModes: ["inline", "fullscreen"] });
  await assistant.send("sendToolResult", { content: [] });
  await chip(assistant, "Agrandir").click();
  await expect(chip(assistant, "Fermer")).toBeVisible();
  await expect(names(assistant)).toHaveCount(3);

  await chip(assistant, "Couvert").click();
  await expect(assistant.widget.getByRole("figure").getByRole("button")).toHaveCount(1);
  const told = await assistant.widget.locator("html").evaluate(() => window.told);
  expect(told.modelContent).toMatch(/"covered".*Bas/s);
});
