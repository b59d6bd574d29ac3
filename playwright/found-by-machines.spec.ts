import { languages } from "@/lib/core/language";
import { spotPath } from "@/lib/core/links";
import { wholeDays } from "@/lib/core/stay";
import { addSpot } from "@/tests/support/spots";
import { thursday } from "./support/site";
import { expect, test } from "./support/test";

test.use({ javaScriptEnabled: false });

const remote = { latitude: 49.7, longitude: 5.3 };
const jsonLd = async (page) =>
  JSON.parse(await page.locator("head > script[type='application/ld+json']").textContent());
const property = (page, name) => page.locator(`head > meta[property='${name}']`);

test("a spot's head holds its addresses, its preview and its price, with text as text", async ({
  demo,
  page,
}) => {
  const name = `</script><!-- "Barn" & <b>`;
  const spot = await addSpot(demo.context(), { ...remote, name, hourPrice: 250 });
  await page.goto(spotPath("fr", { ...spot, name: "old name" }, wholeDays(thursday)));

  await expect(page.locator("head > link[rel=canonical]")).toHaveAttribute(
    "href",
    demo.url + spotPath("fr", spot),
  );
  for (const language of [...languages, undefined]) {
    await expect(page.locator(`head > link[hreflang=${language ?? "x-default"}]`)).toHaveAttribute(
      "href",
      demo.url + spotPath(language, spot),
    );
  }
  await expect(property(page, "og:title")).toHaveAttribute("content", name);
  await expect(property(page, "og:description")).toHaveAttribute("content", /12,00\s€ par jour/);
  expect((await page.request.get(await property(page, "og:image").getAttribute("content"))).ok()).toBe(true);
  expect(await jsonLd(page)).toMatchObject({
    name,
    offers: {
      price: "12.00",
      priceCurrency: "EUR",
      priceSpecification: [{ unitCode: "DAY" }, { unitCode: "HUR", price: "2.50" }],
    },
  });
});

test("the home page leads to a town's page, whose figures are those of its spots", async ({ demo, page }) => {
  await page.goto("/en");
  await page.getByRole("link", { name: "All towns and stations" }).click();
  await page.getByRole("link", { name: "Maasmechelen", exact: true }).click();
  await expect(page.getByRole("heading", { name: "No spots here yet" })).toBeVisible();
  await expect(page.locator("head > meta[name=robots]")).toHaveAttribute("content", /noindex/);

  const { places } = await (await page.request.get("/api/v1/places?q=Maasmechelen")).json();
  const { latitude, longitude } = places[0];
  for (const dayPrice of [2000, 600, 900]) await addSpot(demo.context(), { latitude, longitude, dayPrice });
  await page.reload();
  await expect(page).toHaveTitle("Parking in Maasmechelen · Oprit");
  await expect(page.getByRole("definition")).toHaveText(["3", "€6.00", "€9.00"]);
  await expect(page.locator("head > meta[name=robots]")).toHaveCount(0);
  const offers = (await jsonLd(page)).itemListElement.map(({ item }) => item.offers.price);
  expect(offers).toEqual(["6.00", "9.00", "20.00"]);
  await page.getByRole("button", { name: "Search", exact: true }).click();
  await expect(page.getByRole("article")).toHaveCount(3);
  await expect(page.locator("head > meta[name=robots]")).toHaveAttribute("content", /noindex/);
});

test("a place without a page of its own is searched", async ({ page }) => {
  await page.goto("/nl/parking/bouillon");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Parkeren bij Bouillon");
});

test("robots.txt leads to every published spot and to the places that have one", async ({
  demo,
  request,
}) => {
  const published = await addSpot(demo.context(), remote);
  const paused = await addSpot(demo.context(), { ...remote, status: "paused" });
  const text = async (url) => (await request.get(url)).text();
  const addresses = async (url) =>
    [...(await text(url)).matchAll(/<loc>(.*?)<\/loc>/g)].map(([, loc]) => loc);

  const robots = await text("/robots.txt");
  expect(robots).toContain("Disallow: /fr/bookings");
  const parts = await addresses(/^Sitemap: (.*)$/m.exec(robots)[1]);
  const listed = (await Promise.all(parts.map(addresses))).flat();
  for (const language of languages) expect(listed).toContain(demo.url + spotPath(language, published));
  expect(listed).toContain(`${demo.url}/de/parking/station-brussel-zuid`);
  expect(listed).not.toContain(`${demo.url}/de/parking/lommel`);
  expect(listed.join()).not.toContain(paused.id);
  expect((await request.get("/sitemap.xml?part=99")).status()).toBe(404);
});
