import { addDays } from "@/lib/core/brussels-time";
import { userActor } from "@/tests/support/actors";
import { paidBooking } from "@/tests/support/bookings";
import { allDay, calendarFile, event, startProvider } from "@/tests/support/calendar-provider";
import { addSpot } from "@/tests/support/spots";
import { expectAccessible } from "./support/accessibility";
import { waitForMail } from "./support/inbox";
import { startSession } from "./support/sign-in";
import { thursday } from "./support/site";
import { expect, test } from "./support/test";

test.use({ viewport: { width: 360, height: 740 } });

test("her own calendar and the holidays close her spot, until she stops them", async ({ page, demo }) => {
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const provider = await startProvider();
  page.on("close", provider.close);
  const owner = await userActor(demo.context());
  const place = { name: "Driveway", latitude: 50.39, longitude: 5.36, monthPrice: 15_000 };
  const spot = await addSpot(demo.context(), { ownerId: owner.userId, ...place });
  const booking = await paidBooking(demo.context(), { spot, from: thursday });
  const friday = addDays(thursday, 1);
  const feed = provider.publish(
    calendarFile(
      allDay(thursday, "SUMMARY:Home office", "RRULE:FREQ=WEEKLY;COUNT=9"),
      event(`DTSTART:${friday.replaceAll("-", "")}T091000`, "DURATION:PT1H", "SUMMARY:Plumber at home"),
      allDay(friday, "SUMMARY:Birthday"),
    ),
  );
  await startSession(page, demo, owner.email);
  await page.goto("/en/owner/calendar");
  await page.getByRole("link", { name: "Link a calendar" }).click();

  const address = page.getByLabel("The calendar’s address");
  await address.fill(provider.publish("<!doctype html><title>My calendar</title>").address);
  await page.getByLabel("Only those with certain words").check();
  await page.getByLabel("Words", { exact: true }).fill("home");
  await press("Show what would close");
  await expect(address).toHaveAccessibleDescription(/This is a web page, not the calendar itself/);
  await expectAccessible(page);
  await address.fill(feed.address);
  await press("Show what would close");
  await expect(page.getByRole("heading", { name: "10 closures in the coming year" })).toBeVisible();
  await expect(page.getByText("A new monthly driver cannot book")).toBeVisible();
  await expect(page.getByRole("link", { name: /1-ABC-123/ })).toBeVisible();
  await expectAccessible(page);
  await press("Link this calendar");
  await expect(page.getByText("Last synced")).toBeVisible();
  expect((await waitForMail(demo, owner.email, /agenda|calendar meets/)).text).toContain(booking.reference);

  await page.goto(`/en/owner/calendar?day=${friday}`);
  const closedHours = page.getByText("Closed by your calendar (127.0.0.1): 09:00–10:15");
  await expect(closedHours).toBeVisible();
  expect(await page.content()).not.toMatch(new RegExp(`${feed.secret}|Plumber`));
  feed.answer = calendarFile();
  await press("Sync now");
  await expect(page.getByText("The last sync failed")).toBeVisible();
  await expect(closedHours).toBeVisible();
  const holidays = page.getByRole("switch", { name: "Close on public holidays" });
  await holidays.click();
  await expect(holidays).toBeChecked();
  await expectAccessible(page);

  await page.getByText("Remove this calendar").click();
  await press("Remove and reopen");
  await expect(page.getByText("The calendar is removed")).toBeVisible();
  await expect(closedHours).toBeHidden();
});
