import { writeFile } from "node:fs/promises";
import path from "node:path";
import { storePhoto } from "@/lib/listings/photos/store-photo";
import { connectClient } from "@/tests/support/mcp-clients";
import { plainPhoto } from "@/tests/support/owner-listings";
import { approve, startPartnerSite } from "@/tests/support/partner-site";
import { addSpot } from "@/tests/support/spots";
import { expectAccessible } from "./support/accessibility";
import { launchDemo, startOprit } from "./support/demo";
import { cutOffErrors, expectSurvivesCut } from "./support/forms";
import { startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

test.describe.configure({ mode: "serial" });

/** A young marketplace with no spots. The shared demo is its partner. */
let ours: Awaited<ReturnType<typeof launchDemo>>;
test.beforeAll(async () => {
  test.setTimeout(180_000);
  ours = await launchDemo({ empty: true });
});
test.afterAll(() => ours.stop());

async function expectOwnPhotos(images, count) {
  await expect(images).toHaveCount(count);
  for (const image of await images.all()) {
    await image.scrollIntoViewIfNeeded();
    await expect.poll(() => image.evaluate((img) => img.naturalWidth)).toBeGreaterThan(0);
    expect(await image.evaluate((img) => new URL(img.currentSrc).origin)).toBe(ours.url);
  }
}

async function openImport(page, email) {
  await startSession(page, ours, email);
  await page.goto(`${ours.url}/en/owner/listings/new/address`);
  await page.getByText("Listed elsewhere? Import my listing").click();
  return page.getByLabel("Name or link of your listing");
}

async function confirmImport(page) {
  await page.getByLabel("This listing is mine").check();
  await page.getByRole("button", { name: "Import as a draft" }).click();
  await page.waitForURL(/\/listings\/web-\w+\/address$/);
  return page.url().replace(/\/address$/, "");
}

test("one Oprit shows another's spots, and imports one by its link with its photos", async ({
  page,
  demo,
  expectedErrors,
}) => {
  const theirs = demo.context();
  const photoKeys = await Promise.all(
    ["red", "blue"].map(async (colour) => storePhoto(theirs, await plainPhoto(colour))),
  );
  const place = {
    street: "Rue du Château",
    postcode: "6830",
    city: "Bouillon",
    latitude: 49.794,
    longitude: 5.068,
  };
  const spot = await addSpot(theirs, { name: "Garage sous le château", dayPrice: 950, photoKeys, ...place });
  expect(await ours.run("partners", "add", "Buren", `http://127.0.0.1:${demo.port}`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Buren answers"),
  });

  await page.goto(`${ours.url}/en/search?destination=Bouillon&from=tomorrow`);
  const card = page
    .getByRole("region", { name: "Also on Buren" })
    .getByRole("listitem")
    .filter({ hasText: spot.name });
  await expect(card).toContainText("€9.50 in total");
  await expect(page.getByRole("heading", { name: "Nothing is free on Oprit at that time" })).toBeVisible();
  await expectOwnPhotos(card.locator("img"), 1);
  await expectAccessible(page);
  const link = await card.getByRole("link").getAttribute("href");
  expect(link).toContain(`${demo.url}/en/spots/garage-sous-le-chateau-${spot.id}?from=`);

  const assistant = await connectClient(`${ours.url}/mcp`);
  const answer = await assistant.callTool({
    name: "search_parking_spots",
    arguments: { destination: "Bouillon", from: "tomorrow" },
  });
  expect(answer.structuredContent.spots).toEqual([]);
  await assistant.close();

  await (await openImport(page, "moving@example.com")).fill(link);
  await page.getByRole("link", { name: spot.name }).click();
  await expectOwnPhotos(page.getByRole("group", { name: "Pick up to 4 photos" }).locator("img"), 2);
  await expectAccessible(page);
  expectedErrors.push(cutOffErrors);
  await page.getByLabel("This listing is mine").check();
  await expectSurvivesCut(page, page.getByRole("button", { name: "Import as a draft" }));
  const draft = await confirmImport(page);
  await expect(page.getByLabel("Street")).toHaveValue("Rue du Château");
  await expect(page.getByRole("link", { name: "View the original" })).toHaveAttribute(
    "href",
    new RegExp(`${spot.id}$`),
  );
  await page.goto(`${draft}/photos`);
  await expectOwnPhotos(page.locator("main img"), 2);
  await page.goto(`${draft}/prices`);
  await expect(page.locator("[name=day_price]")).toHaveValue("9.50");
  expect((await ours.run("partners", "remove", "buren")).code).toBe(0);
});

test("the same works at a site with names of its own, 2025 sessions and OAuth", async ({ page }) => {
  const site = await startPartnerSite({ oauth: true, eventStream: true, jsonText: true });
  const mapping = path.join(ours.dataDir, "boxen.json");
  await writeFile(mapping, JSON.stringify(site.mapping));
  const added = await ours.run("partners", "add", "Boxen", site.url, "--mapping", mapping);
  expect(added).toMatchObject({ code: 0, stderr: expect.stringContaining("oprit partners connect") });

  const connect = startOprit(["partners", "connect", "Boxen", "--data-dir", ours.dataDir]);
  await connect.until(() => connect.output.stdout.includes("\n"));
  connect.child.stdin.write(`${await approve(connect.output.stdout.trim())}\n`);
  expect(await connect.exited).toMatchObject({ code: 0, stdout: expect.stringContaining("Brussels: 2") });
  expect(connect.output.stdout).toContain("total: €23");
  expect((await ours.run("partners", "list")).stdout).toContain("mapped\tsigned in");

  await test.step("our own results are there while the partner is still thinking", async () => {
    await addSpot(ours.context(), { name: "Onze oprit", latitude: 51.05, longitude: 3.72 });
    const section = page.getByRole("region", { name: "Also on Boxen" });
    const results = `${ours.url}/en/search?destination=Gent&from=tomorrow`;
    await page.goto(results);
    await expect(section.getByRole("link")).toHaveCount(2);
    await expectOwnPhotos(section.locator("img"), 2);

    site.beforeCall = () => new Promise(() => {});
    const searches = [
      () => page.getByRole("link", { name: "Price", exact: true }).click(),
      () => page.goto(results, { waitUntil: "commit" }),
    ];
    for (const search of searches) {
      await search();
      await expect(page.getByText("Also looking on Boxen")).toBeVisible();
      await expect(page.getByRole("link", { name: "Onze oprit" })).toBeVisible();
    }
    await expect(page.getByText("Boxen")).toHaveCount(0);
    site.beforeCall = () => undefined;
  });

  await test.step("an owner finds her listing by a misspelt name, after the token was withdrawn", async () => {
    const field = await openImport(page, "boxes@example.com");
    site.accessTokens.clear();
    site.seen.calls.length = 0;
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    for (const typed of ["kou", "kout", "koutr"]) {
      await field.fill(typed);
      await page.clock.runFor(449);
    }
    await page.clock.resume();
    await page.getByRole("link", { name: "Did you mean “kouter”?" }).click();
    await expect(page.getByText("2 listings on Boxen")).toBeVisible();
    expect(site.seen.calls.map((call) => call.arguments.tekst)).toEqual(["koutr", "kouter"]);
    await expectAccessible(page);
    await page.getByRole("link", { name: "Box 42" }).click();
    await expect(page.getByLabel("Photo 5")).toBeDisabled();
    await page.getByLabel("Photo 1").uncheck();
    await page.goto(`${await confirmImport(page)}/photos`);
    await expectOwnPhotos(page.locator("main img"), 3);
  });

  await test.step("a bad link is a 422, and a partner that is gone a 503 that leaves our results alone", async () => {
    const find = (q) =>
      page.request.get(`${ours.url}/api/owner/partner-listings`, { params: { q, language: "en" } });
    expect((await find(`${site.origin}/nl/contact`)).status()).toBe(422);
    site.close();
    expect(await (await find("kouter")).json()).toMatchObject({
      status: 503,
      detail: "Boxen is not answering right now. Try again later.",
    });
    await page.goto(`${ours.url}/en/search?destination=Gent&from=tomorrow`);
    await expect(page.getByRole("link", { name: "Onze oprit" })).toBeVisible();
    await expect(page.getByText("Boxen")).toHaveCount(0);
    expect((await ours.run("partners", "connect", "Boxen", "--status")).code).toBe(1);
    expect((await ours.run("partners", "connect", "Boxen", "--disconnect")).stdout).toContain(
      "Forgot the tokens",
    );
  });
});
