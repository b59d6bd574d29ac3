import { readFile } from "node:fs/promises";
import { addDays } from "@/lib/core/brussels-time";
import { saveListings } from "@/lib/owners/save-listings";
import { listerstraat, sheet, unpinned } from "@/tests/listings/support";
import { bestFile, importText } from "@/tests/places/support";
import { userActor } from "@/tests/support/actors";
import { paidBooking } from "@/tests/support/bookings";
import { addSpot } from "@/tests/support/spots";
import { expectAccessible } from "./support/accessibility";
import { waitForMail } from "./support/inbox";
import { startSession } from "./support/sign-in";
import { thursday } from "./support/site";
import { expect, test } from "./support/test";

test.use({ viewport: { width: 360, height: 740 } });

/** Far from the places that other specs search. */
const remote = { latitude: 50.38, longitude: 5.35 };

async function signInWithSpots(page, demo, names) {
  const owner = await userActor(demo.context());
  const spots = [];
  for (const name of names)
    spots.push(await addSpot(demo.context(), { ownerId: owner.userId, name, ...remote }));
  await startSession(page, demo, owner.email);
  return spots;
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const dayCell = (page, day) => page.locator(`[data-day="${day}"]`);

test("she closes a booked day, keeps the booking, and then cancels it after all", async ({ page, demo }) => {
  const [spot] = await signInWithSpots(page, demo, ["Driveway"]);
  const booking = await paidBooking(demo.context(), { spot, from: thursday });
  const moved = { reference: spot.reference, street: "Rue Ferrer", house_number: "3" };
  await saveListings(demo.context(), { ownerId: spot.ownerId, listings: [moved] });
  await page.goto("/en/owner/bookings");
  await expect(page.getByRole("link", { name: /1-ABC-123/ })).toBeVisible();
  await expectAccessible(page);
  await page.goto(`/en/owner/calendar?day=${thursday}`);
  await press(page, "Close this day");
  await expect(page.getByRole("heading", { name: "Closed, but already booked" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Keep this booking" }).click();
  await expect(dayCell(page, thursday)).toHaveAccessibleName(/: Closed, 1 booking$/);
  await expectAccessible(page);

  await page.getByRole("link", { name: /1-ABC-123/ }).click();
  await expect(page.getByText("The driver is refunded in full: €12.00.")).toBeVisible();
  await expect(page.getByText("A new code does not reach it.")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Cancel for good");
  await expect(page.getByText("This booking is cancelled.")).toBeVisible();
  await waitForMail(demo, booking.email, /the owner had to cancel/);

  await page.getByRole("link", { name: "To the calendar" }).click();
  await press(page, "Reopen this day");
  await expect(dayCell(page, thursday)).toHaveAccessibleName(/: Open, 0 bookings$/);

  // However slow the second tap, it meets the button that the first one did.
  for (const name of ["Until 12:00", "Close this day"]) {
    const button = page.getByRole("button", { name });
    const where = await button.boundingBox();
    await button.click();
    await expect(button).toBeDisabled();
    await expect(button.locator("svg")).toBeHidden();
    expect((await button.boundingBox()).x).toBe(where.x);
    await button.click({ force: true });
  }
  await expect(dayCell(page, thursday)).toHaveAccessibleName(/: Closed, 0 bookings$/);
});

test("she lets by the month, prices an event, and closes a day of two commuters", async ({ page, demo }) => {
  const [spot] = await signInWithSpots(page, demo, ["Driveway"]);
  await page.goto(`/en/owner/listings/${spot.id}/prices`);
  await page.getByLabel("Yes, also by the month").check();
  await page.getByLabel("Per month").fill("1500");
  await expect(page.getByText("A driver pays €364.00 a month.")).toBeVisible();
  await page.getByLabel("Per month").fill("150");
  await expect(page.getByRole("row", { name: /^Each month/ })).toContainText("€150.00");
  await expectAccessible(page);
  await press(page, "Save");
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();

  const thursdays = { spot, from: thursday, weekdays: "th" };
  const [byDay, evenings] = [
    { start_time: "08:00", end_time: "18:00", to: addDays(thursday, 21) },
    { start_time: "19:00", end_time: "23:00", monthly: true, plate: "2-DEF-456" },
  ];
  await paidBooking(demo.context(), { ...thursdays, ...byDay });
  await paidBooking(demo.context(), { ...thursdays, ...evenings });
  const day = addDays(thursday, 7);
  await page.goto(`/en/owner/calendar?day=${day}`);
  await page.getByText("Set an event price").click();
  await page.getByLabel("Price for each of these days").fill("25,50");
  await press(page, "Save this price");
  await expect(dayCell(page, day)).toHaveAccessibleName(/2 bookings, 2 standing, event price €25.50$/);
  await expectAccessible(page);
  await press(page, "Back to the usual price");
  await expect(dayCell(page, day)).toHaveAccessibleName(/2 standing$/);

  await press(page, "Close this day");
  await expect(page.getByText(/^That costs you €/)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: /^Close and credit €/ }).click();
  await expect(page.getByText(/The monthly driver is mailed and credited €/)).toBeVisible();
  await page.getByRole("link", { name: /1-ABC-123/ }).click();
  await expect(page.getByText("The driver is mailed, and gets €12.00 back.")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Cancel this day");
  await expect(page.getByText("Cancelled. The driver gets €12.00 back.")).toBeVisible();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("3 days");

  await page.getByRole("link", { name: "Coming bookings" }).click();
  await expect(page.getByText("Renews each month")).toBeVisible();
  await page.getByRole("link", { name: /2-DEF-456/ }).click();
  await expect(page.getByText(/given back$/)).toBeVisible();
  await page.getByText("Change the monthly price").click();
  await page.getByLabel("New price per month").fill("60");
  await press(page, "Show when it applies");
  await expect(page.getByText(/^From .* the driver pays €60.00 a month, of which you get/)).toBeVisible();
  await expectAccessible(page);
  await press(page, "Ask €60.00 a month");
  await expect(page.getByText(/^You have asked €60.00 a month from/)).toBeVisible();
  await page.getByText("End it with a month’s notice").click();
  const end = page.getByRole("button", { name: /^End it on/ });
  const lastDay = (await end.innerText()).replace("End it on ", "");
  await end.click();
  await expect(page.getByText(`Last day: ${lastDay}`)).toBeVisible();
});

test("a firm closes hours for 40 garages, reopens one, and follows its bookings by a link", async ({
  page,
  demo,
  request,
}) => {
  await signInWithSpots(
    page,
    demo,
    Array.from({ length: 40 }, (_, index) => `Box ${index + 10}`),
  );
  await page.goto(`/en/owner/calendar?day=${thursday}`);
  await page.getByText("Some hours, or several days").click();
  await page.getByLabel("From", { exact: true }).selectOption("09:00");
  await page.getByLabel("Until").selectOption("12:00");
  await press(page, "Close");
  await expect(page.getByText(/^Closed: Thu .* 09:00–12:00$/)).toBeVisible();

  await page.getByLabel("Spot", { exact: true }).selectOption({ label: "Box 17" });
  await press(page, "Reopen 09:00–12:00");
  await expect(dayCell(page, thursday)).toHaveAccessibleName(/: Open,/);
  await press(page, "From 18:00");
  await expect(page.getByText("Open all day, except 18:00–24:00")).toBeVisible();
  await page.getByLabel("At least this long before arrival").selectOption({ label: "2 hours" });
  await press(page, "Save");
  await expect(page.getByText("Saved for new bookings.")).toBeVisible();

  await press(page, "Create my link");
  const link = await page.locator("code").innerText();
  expect(await (await request.get(link)).text()).toContain("BEGIN:VCALENDAR");
  await page.getByText("Renew or stop the link").click();
  await expectAccessible(page);
  await press(page, "Make a new link");
  await expect(page.getByText("The old link no longer works.")).toBeVisible();
  expect((await request.get(link)).status()).toBe(404);
  await expect.poll(() => demo.server.output.stderr).toContain("/api/calendars/…");
  expect(demo.server.output.stderr).not.toContain(link.slice(-36, -4));
});

test("a spreadsheet is corrected, previewed, published and downloaded again", async ({ page, demo }) => {
  const [spot] = await signInWithSpots(page, demo, ["Driveway"]);
  const booking = await paidBooking(demo.context(), { spot, from: addDays(thursday, 2) });
  const choose = (content) =>
    page
      .locator("[type=file]")
      .setInputFiles({ name: "garages.csv", mimeType: "text/csv", buffer: Buffer.from(content) });
  await page.goto("/en/owner");
  await page.getByRole("link", { name: "Spreadsheet", exact: true }).click();
  await expect(page.locator("[type=file]")).toBeEnabled();

  await choose(
    sheet({ reference: spot.reference, opening_hours: "Mo-Fr 08:00-17:30" }, { day_price: "1.234" }),
  );
  await expect(page.getByText("Row 3, column day_price")).toBeVisible();
  await expect(page.getByRole("link", { name: "Open the booking" })).toHaveAttribute(
    "href",
    `/en/owner/bookings/${booking.id}`,
  );
  await expectAccessible(page);

  // Larger than any other request may be.
  const rows = Array.from({ length: 40 }, (_, index) => ({
    reference: `G-${index}`,
    ...remote,
    description: "x".repeat(2000),
  }));
  await choose(sheet(...rows));
  await page.getByLabel("Publish 40 spots now").check();
  await page.getByLabel("I declare").check();
  await expectAccessible(page);
  await press(page, "Save and publish");
  await expect(page.locator(":focus")).toContainText("New: 40. Changed: 0.");

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download my spots" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("oprit-spots.xlsx");
  await choose(await readFile(await download.path()));
  await expect(page.getByText("Everything in this file is already saved.")).toBeVisible();

  await choose(`${sheet({ ...remote, reference: "G-0", day_price: "0,30" })}\nTotal`);
  await expect(page.getByText("day_price: from €12.50 to €0.30")).toBeVisible();
  await expect(page.getByText(/^Row 2: .*€3/)).toBeVisible();
  await expect(page.getByText("it looks like a total or a note")).toBeVisible();
  await expectAccessible(page);

  const foreign = await page.request.post("/api/uploads/spreadsheet", {
    headers: { origin: "https://example.com" },
    data: sheet({}),
  });
  expect(foreign.status()).toBe(403);
});

test("without JavaScript, she checks the pins of rows that have only an address, and then moves one", async ({
  page,
  browser,
  demo,
}) => {
  await importText(demo.context(), bestFile(listerstraat));
  await signInWithSpots(page, demo, []);
  const storageState = await page.context().storageState();
  const plain = await (await browser.newContext({ storageState, javaScriptEnabled: false })).newPage();
  const rows = Array.from({ length: 21 }, (_, at) => ({
    ...unpinned,
    reference: `G-${at}`,
    house_number: at < 20 ? "1" : "",
  }));
  // The server sees new places within two seconds.
  await expect(async () => {
    await plain.goto("/en/owner/spreadsheet");
    await plain
      .locator("[name=file]")
      .setInputFiles({ name: "garages.csv", mimeType: "text/csv", buffer: Buffer.from(sheet(...rows)) });
    await press(plain, "Show what would change");
    await expect(plain.getByText("We placed 21 pins")).toBeVisible({ timeout: 500 });
  }).toPass();
  await expect(plain.locator("#pins li").first()).toContainText(/Row 22 · G-20.*Only on the street/);

  await page.goto(plain.url());
  await expect(page.locator(".maplibregl-marker")).toHaveText(["2 +18", "22"]);
  await expectAccessible(page);

  await plain.getByRole("link", { name: "Next" }).click();
  await expect(plain.locator("#pins li")).toHaveText([/Listerstraat 1, 3990 Peer.*At the house/]);
  await plain.getByLabel("I have checked the 21 pins").check();
  await plain.getByLabel("Publish 21 spots now").check();
  await press(plain, "Save and publish");
  await expect(plain.getByLabel("I declare")).toHaveAttribute("aria-invalid", "true");
  await plain.getByLabel("I declare").check();
  await press(plain, "Save and publish");
  await expect(plain.getByText("New: 21. Changed: 0.")).toBeVisible();
  await plain.getByRole("link", { name: "Move the pin" }).first().click();
  await expect(plain.getByText("This pin is on your street, not yet at your house.")).toBeVisible();
  await plain.context().close();
});

test("a full day comes in pages, and she finds one car by its plate", async ({ page, demo }) => {
  const context = demo.context();
  const owner = await userActor(context);
  const spot = await addSpot(context, { ownerId: owner.userId, type: "lot", spaces: 30, ...remote });
  for (let car = 1; car <= 26; car++)
    await paidBooking(context, { spot, from: thursday, plate: `CAR-${car}` });
  await startSession(page, demo, owner.email);
  await page.goto(`/en/owner/calendar?day=${thursday}`);
  const cars = page.getByRole("link", { name: /CAR-/ });
  await expect(dayCell(page, thursday)).toHaveAccessibleName(/26 bookings$/);
  await expect(cars).toHaveCount(25);
  await page.getByRole("link", { name: "Next", exact: true }).click();
  await expect(cars).toHaveCount(1);
  await expectAccessible(page);
  await page.getByLabel("Number plate or reference").fill("car 7");
  await press(page, "Search");
  await expect(page.getByRole("heading", { name: "Find a booking" })).toBeVisible();
  await expect(cars).toHaveText([/CAR-7/]);
  await expectAccessible(page);
});
