import { expect } from "@playwright/test";
import { addDays, today, weekdayOf } from "@/lib/core/brussels-time";
import { plainPhoto } from "@/tests/support/owner-listings";

export const phone = { viewport: { width: 360, height: 740 } };

/** The first such weekday, Monday being 0, that is at least two days away. */
export function coming(weekday) {
  const soonest = addDays(today(new Date()), 2);
  return addDays(soonest, (weekday - weekdayOf(soonest) + 7) % 7);
}

export const photoFile = async (name, colour) => ({
  name,
  mimeType: "image/jpeg",
  buffer: await plainPhoto(colour),
});

/**
 * A new, signed-in owner lists her driveway in Ghent, with a photo, for weekdays from 08:00 to 17:30 at €12
 * a day or €2.50 an hour. `onStep` sees each page once it is filled in. Gives `{ id, name, point }`.
 */
export async function listWeekdayDriveway(
  page,
  demo,
  { name = "Weekday driveway", point = "51.0213, 3.6841", onStep = async (_step) => {} } = {},
) {
  const fill = (label, value) => page.getByLabel(label, { exact: true }).fill(value);
  async function next(step, heading) {
    await onStep(step);
    await page.getByRole("button", { name: "Next" }).click();
    await expect(page.getByRole("heading", { level: 1, name: heading })).toBeVisible();
    await page.waitForLoadState("load");
  }

  await page.goto(`${demo.url}/en/owner/listings/new/address`);
  await expect(page.getByText("Loading the map…")).toBeHidden();
  await fill("Street", "Sint-Denijslaan");
  await fill("Number", "147");
  await fill("Postcode", "9000");
  await fill("Town", "Gent");
  await fill("Coordinates", point);
  await next("address", "What kind of spot is it?");

  await page.getByRole("radio", { name: "Driveway" }).check();
  await fill("Max. length (cm)", "520");
  await page.getByRole("checkbox").first().check();
  await next("space", "Show your spot");

  await page.getByLabel("Add photos").setInputFiles(await photoFile("driveway.jpg", "green"));
  await expect(page.getByRole("img", { name: "Photo 1" })).toBeVisible();
  await fill("Title", name);
  await next("photos", "Set your price");

  await fill("Price per day (€)", "12");
  await fill("Per hour (€)", "2,50");
  await expect(page.getByRole("row", { name: "1 day" })).toContainText("€10.20");
  await next("prices", "When is your spot free?");

  await page.getByRole("radio", { name: "Set hours" }).check();
  await page.getByLabel("Until").selectOption("17:30");
  await next("hours", "How does the driver get in?");

  await fill("Directions", "Left of the hedge");
  await fill("Access code", "0614");
  await next("access", "Check and publish");

  await expect(page.getByText("Max. length 5.20 m")).toBeVisible();
  await page.getByLabel("Your full name").fill("Weekday owner");
  await page.getByLabel("Your phone number").fill("0470/12.34.56");
  await page.getByRole("checkbox", { name: "I declare" }).check();
  await onStep("preview");
  await page.getByRole("button", { name: "Publish" }).click();
  await expect(page.getByRole("heading", { name: "Your spot is online" })).toBeVisible();
  await onStep("published");
  return { id: page.url().split("/").at(-2), name, point };
}

/** Whether a driver's search at the spot shows it for this stay. */
export async function isOffered(page, demo, { name, point }, stay) {
  await page.goto(
    `${demo.url}/en/search?${new URLSearchParams({ destination: point, radius_km: "0.3", ...stay })}`,
  );
  // A spot that is open for only a part of the stay follows the list, under a heading of its own.
  return (await page.getByRole("heading", { name, level: 2 }).count()) > 0;
}
