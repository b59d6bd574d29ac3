import { readFileSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { addDays, today } from "@/lib/core/brussels-time";
import { connectClient, eras, searchWith } from "@/tests/support/mcp-clients";
import { expectAccessible } from "./support/accessibility";
import { expect, test } from "./support/test";

const day = addDays(today(new Date()), 3);
const afternoonAtMidi = {
  destination: "Gare du Midi",
  from: "tomorrow",
  start_time: "12:00",
  end_time: "18:00",
  language: "fr",
};

test("/mcp, then a page and an API route, all answer from one production process", async ({
  demo,
  request,
}) => {
  for (const era of eras) {
    const client = await connectClient(`${demo.url}/mcp`, { era });
    expect((await searchWith(client, afternoonAtMidi)).structuredContent.spots).not.toHaveLength(0);
    await client.close();
    expect((await request.get("/fr/assistants")).status()).toBe(200);
    expect((await request.get("/api/v1/search", { params: afternoonAtMidi })).status()).toBe(200);
  }
});

test("the assistants page runs the real widget against the real server", async ({ demo, page }) => {
  await page.goto("/fr");
  await page.getByRole("contentinfo").getByRole("link", { name: "Dans ChatGPT et Claude" }).click();
  await expect(page.getByText(`${demo.url}/mcp`)).toBeVisible();
  const widget = page.frameLocator("iframe");
  await expect(widget.getByRole("heading", { level: 1 })).toHaveText("Bruxelles-Midi");
  await expect(widget.locator("img").first()).toHaveJSProperty("naturalWidth", 640);
  await expectAccessible(page);

  await page.getByLabel("Destination").fill("Gent-Sint-Pieters");
  await page.getByLabel("Quand").selectOption("morning");
  await page.getByRole("button", { name: "Essayer" }).click();
  await expect(widget.locator("header")).toContainText(/Gand-Saint-Pierre.*08:00–12:00/);
  await widget.getByRole("listitem").first().click();
  await expect(page).toHaveURL(/\/fr\/spots\/.*start_time=08%3A00/);
  await page.goBack();
  await expect(widget.locator("header")).toContainText(/Gand-Saint-Pierre.*08:00–12:00/);
  await expect(page.getByLabel("Destination")).toHaveValue("Gent-Sint-Pieters");

  await page.getByText("Véhicule, caractéristiques et prix").click();
  await page.getByLabel("Véhicule", { exact: true }).selectOption("car");
  await page.getByLabel("Couvert").check();
  await page.getByLabel("Total maximum").fill("99,50");
  await page.getByLabel("Rayon").fill("25");
  await page.getByLabel("Trier par").selectOption("price");
  await page.getByLabel("Quand").selectOption("other");
  await page.getByLabel("Premier jour").fill(day);
  await page.getByRole("button", { name: "Essayer" }).click();
  await expect(widget.getByRole("button", { pressed: true })).toHaveText(["Couvert", "Moins cher"]);
  await expect(widget.getByRole("link", { name: "Tout voir" })).toHaveAttribute(
    "href",
    new RegExp(`from=${day}.*radius_km=25.*vehicle_length_cm=470.*max_total=99.50`),
  );

  await widget.getByRole("button", { name: "Carte" }).click();
  await expect(widget.getByRole("figure")).toBeVisible();
  await expect
    .poll(() => page.locator("iframe").boundingBox())
    .toEqual({ x: 0, y: 0, ...page.viewportSize() });
  await widget.getByRole("button", { name: "Fermer" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expectAccessible(page);

  const mapLink = `https://www.google.com/maps/place/${"Midi+".repeat(40)}/data=!3d50.8357!4d4.3365`;
  await page.getByLabel("Destination").fill(mapLink);
  await page.getByRole("button", { name: "Essayer" }).click();
  await expect(widget.getByRole("heading", { level: 1 })).toHaveText("50.8357, 4.3365");
});

test("both clients find Brussels' real car parks near the Gare du Midi, nearest first", async ({
  startDemo,
}) => {
  test.skip(!process.env.OPEN_DATA_DIR, "needs OPEN_DATA_DIR");
  const file = path.join(process.env.OPEN_DATA_DIR, "osm", "brussels-listings.csv");
  const demo = await startDemo({ empty: true });
  const imported = await demo.run("listings", "import", file, "--owner", "parks@example.com", "--publish");
  expect(imported.code, imported.stderr).toBe(0);

  // Worked out from the file alone, on a flat earth, from the station's published position.
  const metresAway = ({ latitude, longitude }) =>
    111_200 * Math.hypot(Number(latitude) - 50.8357, (Number(longitude) - 4.3365) * 0.6316);
  const rows = parse(readFileSync(file), { columns: true, bom: true });
  const alwaysOpen = rows.filter((row) => !row.opening_hours);

  for (const era of eras) {
    const client = await connectClient(`${demo.url}/mcp`, { era });
    const { spots, ...understood } = (await searchWith(client, afternoonAtMidi)).structuredContent;
    await client.close();
    expect(understood).toMatchObject({
      destination: "Bruxelles-Midi",
      days: 1,
      start_time: "12:00",
      language: "fr",
    });
    expect(spots).toHaveLength(10);
    const distances = spots.map((spot) => spot.distance_m);
    expect(distances).toEqual(distances.toSorted((a, b) => a - b));
    // The public point is up to 70 m from the true one.
    for (const spot of spots)
      expect(
        rows.some((row) => row.name === spot.name && Math.abs(metresAway(row) - spot.distance_m) < 100),
      ).toBe(true);
    const clearlyNearer = alwaysOpen.filter((row) => metresAway(row) < distances.at(-1) - 100);
    expect(clearlyNearer).not.toHaveLength(0);
    expect(spots.map(({ name }) => name)).toEqual(
      expect.arrayContaining(clearlyNearer.map(({ name }) => name)),
    );
  }
});
