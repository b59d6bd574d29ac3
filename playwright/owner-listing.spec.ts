import { writeFile } from "node:fs/promises";
import { maxPhotoBytes } from "@/lib/listings/photos/photo-limits";
import { userActor } from "@/tests/support/actors";
import { paidBooking } from "@/tests/support/bookings";
import { addDraft, addPlainPhoto } from "@/tests/support/owner-listings";
import { addSpot } from "@/tests/support/spots";
import { expectAccessible } from "./support/accessibility";
import { coming, isOffered, listWeekdayDriveway, phone, photoFile } from "./support/list-driveway";
import { signIn, startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use(phone);

const [tuesday, saturday] = [coming(1), coming(5)];
const morning = { start_time: "09:00", end_time: "12:00" };

async function newOwner(page, demo) {
  const owner = await userActor(demo.context());
  await startSession(page, demo, owner.email);
  return owner;
}

test("a new owner lists her weekday driveway, and drivers find it only within her hours", async ({
  page,
  demo,
}) => {
  test.slow();
  await signIn(page, demo, "weekday-owner@example.com");
  const spot = await listWeekdayDriveway(page, demo, {
    async onStep(step) {
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), step).toBeLessThanOrEqual(360);
      if (step === "preview") await expect(page.getByText("may show when nobody is home")).toBeVisible();
    },
  });

  expect(await isOffered(page, demo, spot, { from: tuesday, ...morning })).toBe(true);
  const photo = page.getByRole("article").filter({ hasText: spot.name }).locator("img");
  await expect(photo).not.toHaveAttribute("src", /drawn-/);
  expect(await isOffered(page, demo, spot, { from: tuesday, start_time: "17:00", end_time: "18:00" })).toBe(
    false,
  );
  expect(await isOffered(page, demo, spot, { from: saturday, ...morning })).toBe(false);
  expect(await isOffered(page, demo, spot, { from: tuesday })).toBe(false);

  await page.goto("/en/owner");
  await expectAccessible(page);
  await page.getByRole("link", { name: spot.name }).click();
  await page.getByRole("button", { name: "Pause" }).click();
  await expect(page.getByText("Nobody can book this spot for now")).toBeVisible();
  expect(await isOffered(page, demo, spot, { from: tuesday, ...morning })).toBe(false);
  await page.goto(`/en/owner/listings/${spot.id}`);
  await page.getByRole("button", { name: "Put back online" }).click();
  await expect(page.getByRole("heading", { name: "Your spot is online" })).toBeVisible();
});

test("the pin follows the address until she places it, and a draft waits for her", async ({
  page,
  context,
  demo,
}) => {
  await newOwner(page, demo);
  await page.goto("/en/owner");
  await page.getByRole("link", { name: "List your spot" }).click();
  const coordinates = page.getByLabel("Coordinates");
  await page.getByLabel("Postcode").fill("9000");
  await page.getByLabel("Town").fill("Gent");
  await page.getByLabel("Street").fill("Kerkstraat");
  await expect(coordinates).toHaveValue(/^51\.05\d*, 3\.72/);

  const pin = page.locator("[data-pin]");
  await pin.hover();
  const { x, y } = await pin.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x - 60, y + 24, { steps: 4 });
  await page.mouse.up();
  await expect(coordinates).toHaveValue(/^51\.05\d*, 3\.70/);

  await context.grantPermissions(["geolocation"]);
  await context.setGeolocation({ latitude: 51.04, longitude: 3.73 });
  await page.getByRole("button", { name: "Use my position" }).click();
  await expect(coordinates).toHaveValue("51.040000, 3.730000");
  await page.getByLabel("Postcode").fill("90");
  await page.getByRole("button", { name: "Next" }).click();
  await expect(page.getByLabel("Postcode")).toHaveAccessibleDescription(/not a Belgian postcode/);
  await page.getByLabel("Postcode").fill("9000");
  await page.getByRole("button", { name: "Next" }).click();

  await page.getByLabel("Max. height (cm)").fill("two metres");
  await page.getByRole("button", { name: "Finish later" }).click();
  await page.getByRole("link", { name: "Kerkstraat, Gent" }).click();
  await expect(page.getByLabel("Max. height (cm)")).toHaveValue("two metres");
  await page.getByRole("button", { name: "Back" }).click();
  await expect(coordinates).toHaveValue("51.04, 3.73");

  await page.getByLabel("Postcode").fill("9820");
  await page.getByLabel("Town").fill("Merelbeke");
  await page.getByLabel("Number").focus();
  await expect(coordinates).toHaveValue(/^50\.99\d*, 3\.7/);
  await page.getByRole("button", { name: "My earlier pin was right" }).click();
  await page.getByLabel("Town").press("Enter");
  await expect(page.getByLabel("Max. height (cm)")).toHaveValue("two metres");
  await page.getByRole("button", { name: "Back" }).click();
  await expect(coordinates).toHaveValue("51.04, 3.73");
  // The second click of a double click finds this step's Back where the last one's was.
  const isFollowed = await page
    .getByRole("button", { name: "Back" })
    .evaluate((back) =>
      back.dispatchEvent(new MouseEvent("click", { detail: 2, bubbles: true, cancelable: true })),
    );
  expect(isFollowed).toBe(false);
  await page.goto("/en/owner");
  await page.getByText("Delete draft…").click();
  await page.getByRole("button", { name: "Yes, delete it" }).click();
  await expect(page.getByRole("heading", { name: "Ready for your first spot?" })).toBeVisible();
});

test("a slow guess at the pin stays out of the field that she has entered", async ({ page, demo }) => {
  await newOwner(page, demo);
  await page.goto("/en/owner/listings/new/address");
  await expect(page.getByRole("button", { name: "Zoom in" })).toBeVisible();
  const asked = new Promise((resolve) => page.route("**/new/address", resolve, { times: 1 }));
  await page.getByLabel("Postcode").fill("9000");
  await page.getByLabel("Coordinates").focus();
  await (await asked).continue();
  await expect(page.locator("#towns option")).toBeAttached();
  await expect(page.getByLabel("Coordinates")).toHaveValue("");
});

test("a guess at the pin is in the field before she can enter it", async ({ page, demo }) => {
  await newOwner(page, demo);
  await page.goto("/en/owner/listings/new/address");
  await expect(page.getByRole("button", { name: "Zoom in" })).toBeVisible();
  await page.getByLabel("Postcode").fill("9000");
  // The worst moment to enter the field is right after the page has looked where her cursor is.
  const seenOnEntering = await page.getByLabel("Street").evaluate(
    (street) =>
      new Promise((resolve) => {
        street.matches = (selector) => {
          if (selector.includes("point")) queueMicrotask(() => resolve(street.form.point.value));
          return Element.prototype.matches.call(street, selector);
        };
        street.focus();
      }),
  );
  expect(seenOnEntering).toMatch(/^51\.05\d*, 3\.72/);
});

test("several photos go up at once, a bad file is named, and she reorders and removes", async ({
  page,
  demo,
  expectedErrors,
}) => {
  expectedErrors.push(/422/);
  const id = await addDraft(demo.context(), await newOwner(page, demo));
  await page.goto(`/en/owner/listings/${id}`);
  await page.getByRole("link", { name: "Photos and text" }).click();
  await page
    .getByLabel("Add photos")
    .setInputFiles([
      await photoFile("a.jpg", "red"),
      { name: "notes.jpg", mimeType: "image/jpeg", buffer: Buffer.from("no photo") },
      await photoFile("b.jpg", "blue"),
    ]);
  const photo = (number) => page.getByRole("img", { name: `Photo ${number}` });
  const second = await photo(2).getAttribute("src");
  await expect(page.getByRole("alert").filter({ hasText: "notes.jpg" })).toContainText("not a photo");
  const huge = test.info().outputPath("huge.jpg");
  await writeFile(huge, Buffer.alloc(maxPhotoBytes + 1));
  await page.getByLabel("Add photos").setInputFiles(huge);
  await expect(page.getByRole("alert").filter({ hasText: "huge.jpg" })).toContainText("60 MB");
  await page.getByRole("button", { name: "Move photo 2 forward" }).click();
  await expect(photo(1)).toHaveAttribute("src", second);
  await expect(page.getByRole("list", { name: "Photos" })).toHaveAttribute("aria-busy", "false");
  await page.getByLabel("Title").fill("Half a title");
  await page.getByRole("button", { name: "Remove photo 1" }).dblclick();
  await expect(photo(2)).toBeHidden();
  await page.getByRole("button", { name: "Put back removed photo 1" }).click();
  await expect(photo(1)).toHaveAttribute("src", second);
  await expect(photo(2)).toBeVisible();
  await expect(page.getByLabel("Title")).toHaveValue("Half a title");
});

test("saving waits for the photos on their way, and stays if one fails", async ({
  page,
  demo,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_FAILED/);
  const id = await addDraft(demo.context(), await newOwner(page, demo));
  await page.goto(`/en/owner/listings/${id}`);
  await page.getByRole("link", { name: "Photos and text" }).click();
  async function saveWhileSending(name) {
    const upload = new Promise((resolve) => page.route("**/api/uploads/**", resolve, { times: 1 }));
    await page.getByLabel("Add photos").setInputFiles(await photoFile(name, "red"));
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByText("we go on as soon as your photos have arrived")).toBeVisible();
    return upload;
  }
  await (await saveWhileSending("lost.jpg")).abort();
  await expect(page.getByRole("alert").filter({ hasText: "lost.jpg" })).toBeFocused();
  await (await saveWhileSending("sent.jpg")).continue();
  await expect(page.getByRole("heading", { name: "Check and publish" })).toBeVisible();
});

test("without JavaScript she removes a photo, puts it back and finishes later, and her text stays", async ({
  page,
  browser,
  demo,
}) => {
  const owner = await newOwner(page, demo);
  const id = await addDraft(demo.context(), owner, ["address", "space"]);
  await addPlainPhoto(demo.context(), owner, id);
  const storageState = await page.context().storageState();
  const plain = await browser.newPage({ ...phone, javaScriptEnabled: false, storageState });
  await plain.goto(`${demo.url}/en/owner/listings/${id}`);
  await plain.getByLabel("Description").fill("Beside the");
  for (const name of ["Remove photo 1", "Put back removed photo 1", "Finish later"])
    await plain.getByRole("button", { name }).click();
  await plain.getByRole("link", { name: "Sint-Denijslaan" }).click();
  await expect(plain.getByRole("img", { name: "Photo 1" })).toBeVisible();
  await expect(plain.getByLabel("Description")).toHaveValue("Beside the");
  await plain.close();
});

test("hours that would break a booking are refused with that booking, and the form keeps them", async ({
  page,
  demo,
}) => {
  const context = demo.context();
  const spot = await addSpot(context, {
    ownerId: (await newOwner(page, demo)).userId,
    latitude: 50.2,
    longitude: 5.6,
  });
  await paidBooking(context, { spot, from: saturday, ...morning, plate: "1-SAT-123" });
  await page.goto(`/en/owner/listings/${spot.id}`);
  await page.getByRole("link", { name: "Hours", exact: true }).click();
  await page.getByRole("radio", { name: "Set hours" }).check();
  await page.getByLabel("Until").selectOption("17:30");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("alert").filter({ hasText: "Nothing was saved" })).toContainText("SAT");
  await expect(page.getByLabel("Until")).toHaveValue("17:30");
  await page.getByRole("button", { name: "Saturday" }).click();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("08:00–17:30")).toHaveCount(6);
});
