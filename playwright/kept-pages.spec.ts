import { eq } from "drizzle-orm";
import { searchPath, spotPath } from "@/lib/core/links";
import { wholeDays } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import { paidBooking } from "@/tests/support/bookings";
import { addSpot } from "@/tests/support/spots";
import { inDays } from "./support/bookings";
import { hydrated } from "./support/forms";
import { expect, test } from "./support/test";

const stay = wholeDays(inDays(40));

/** As a visitor without cookies. `renderedAt` is the time that the page hands to its date field. */
async function visit({ url }, path) {
  const answer = await fetch(url + path);
  const html = await answer.text();
  const all = (pattern) => [...new Set([...html.matchAll(pattern)].map(([, found]) => found))];
  return {
    html,
    status: answer.status,
    policyNonce: /'nonce-([^']+)'/.exec(answer.headers.get("content-security-policy"))[1],
    nonces: all(/nonce\\?"?[=:]\\?"([\w-]+)/g),
    browserIds: all(/newBrowserId\\?"[ ,]\\?"?value\\?"?[=:]\\?"([\w-]+)/g),
    renderedAt: all(/"\$D([^\\]+)/g).join(),
  };
}

test("pages are sent from memory, each with a nonce and a browser's id of its own", async ({ demo }) => {
  const spot = await addSpot(demo.context(), { latitude: 49.71, longitude: 5.31 });
  for (const path of ["/de", searchPath("de", "49.71, 5.31", stay), spotPath("de", spot, stay)]) {
    const visits = [];
    for (let count = 0; count < 4; count++) visits.push(await visit(demo, path));
    const different = (values) => new Set(values.flat()).size;
    // The minute may turn once.
    expect(different(visits.map(({ renderedAt }) => renderedAt)), path).toBeLessThanOrEqual(2);
    expect(different(visits.map(({ nonces }) => nonces)), path).toBe(4);
    expect(different(visits.map(({ browserIds }) => browserIds)), path).toBe(path.includes("spots") ? 4 : 0);
    for (const { nonces, policyNonce, renderedAt } of visits) {
      expect(nonces).toEqual([policyNonce]);
      expect(renderedAt).toMatch(/^\d{4}-/);
    }
  }
});

test("the next visitor sees a new price, a sale and a pause at once", async ({ demo }) => {
  const context = demo.context();
  const spot = await addSpot(context, { latitude: 49.75, longitude: 5.41, dayPrice: 1234 });
  await addSpot(context, { latitude: 49.751, longitude: 5.41 });
  const paths = [searchPath("en", "49.75, 5.41", stay), spotPath("en", spot, stay)];
  const change = (columns) => context.db.update(spots).set(columns).where(eq(spots.id, spot.id));
  async function look() {
    const [results, page] = await Promise.all(paths.map((path) => visit(demo, path)));
    return {
      isListed: results.html.includes(`-${spot.id}?`),
      listedAt: /€12\.\d[1-9]/.exec(results.html)?.[0],
      soldAt: /name="expected_total" value="([\d.]+)"/.exec(page.html)?.[1],
      status: page.status,
    };
  }
  expect(await look()).toEqual({ isListed: true, listedAt: "€12.34", soldAt: "12.34", status: 200 });
  await change({ dayPrice: 1256 });
  expect(await look()).toEqual({ isListed: true, listedAt: "€12.56", soldAt: "12.56", status: 200 });
  await paidBooking(context, { spot: { ...spot, dayPrice: 1256 }, from: stay.from });
  expect(await look()).toEqual({ isListed: false, status: 200 });
  await change({ status: "paused" });
  expect(await look()).toEqual({ isListed: false, status: 404 });
});

test("a page from memory comes alive, and books", async ({ demo, page }) => {
  const spot = await addSpot(demo.context(), { latitude: 49.79, longitude: 5.51 });
  const path = spotPath("en", spot, stay);
  await visit(demo, path);
  await page.goto(path);
  await page.getByLabel("E-mail").fill("kept-page@example.com");
  await page.locator("[name=plate]").fill("1-ABC-123");
  await page.getByRole("button", { name: /^Pay/ }).click();
  await page.waitForURL(({ origin }) => origin === new URL(demo.settings.sandboxUrl).origin);

  await page.goto(path);
  await expect(page.locator("[name=expected_total]")).toHaveCount(1);
  expect((await visit(demo, path)).html).not.toContain('name="expected_total"');
});

test("a click is answered from memory too, with a browser's id of its own and the newest price", async ({
  demo,
  page,
}) => {
  const context = demo.context();
  const spot = await addSpot(context, { name: "Clicked garage", latitude: 49.83, longitude: 5.61 });
  async function click() {
    await page.goto(searchPath("en", "49.83, 5.61", stay));
    await hydrated(page);
    const asked = page.waitForRequest((request) => request.url().includes(`${spot.id}?`));
    await page.getByRole("link", { name: "Clicked garage" }).first().click();
    expect((await asked).headers().rsc).toBe("1");
    const valueIn = (name) => page.locator(`[name=${name}]`).inputValue();
    const [total, browserId] = [await valueIn("expected_total"), await valueIn("newBrowserId")];
    const again = await page.request.fetch(await asked);
    return { total, browserId, renderedAt: /"\$D([^"]+)/.exec(await again.text())[1] };
  }
  const clicks = [await click(), await click(), await click()];
  // The minute may turn once.
  expect(new Set(clicks.map(({ renderedAt }) => renderedAt)).size).toBeLessThanOrEqual(2);
  expect(new Set(clicks.map(({ browserId }) => browserId)).size).toBe(3);
  await context.db.update(spots).set({ dayPrice: 1789 }).where(eq(spots.id, spot.id));
  expect((await click()).total).toBe("17.89");
});
