import { proposePrice } from "@/lib/bookings/monthly/change-price";
import { formatDay } from "@/lib/core/format-stay";
import { weekdayCodes } from "@/lib/core/stay";
import { expectAccessible } from "./support/accessibility";
import { addDriverSpot, bookPass, inDays, phone } from "./support/bookings";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

const main = (page) => page.getByRole("main");
const follow = (page, name) => main(page).getByRole("link", { name }).click();
const press = (page, name) => page.getByRole("button", { name }).click();

for (const javaScriptEnabled of [true, false]) {
  // axe is itself a script.
  const checkPage = javaScriptEnabled ? expectAccessible : async () => {};

  test.describe(`${javaScriptEnabled ? "with" : "without"} JavaScript`, () => {
    test.use({ javaScriptEnabled });

    test("a commuter drops one day, and then the rest in place of cancelling", async ({ demo, page }) => {
      const { path } = await bookPass(demo, {
        from: inDays(0),
        to: inDays(3),
        weekdays: weekdayCodes.join(),
      });
      await page.goto(path);
      await expect(main(page)).toContainText(`Leave by24:00 ${formatDay(inDays(0), "en")}`);
      await follow(page, "Drop a day");
      await main(page).getByRole("checkbox").nth(1).check();
      await checkPage(page);
      await press(page, "Show my refund");
      await press(page, "Drop and get €12.00 back");
      await expect(main(page)).toContainText(/Dropped\..*3 days.*2 more days/);
      await checkPage(page);
      await page.goto(`${path}/drop?picked=1&day=${inDays(2)}`);
      await expect(main(page)).toContainText("No longer in your booking");

      await page.goto(`${path}/cancel`);
      await expect(main(page)).toContainText(/Drop these 2 days\?.*You get back €24\.00/);
      await checkPage(page);
      await press(page, "Drop and get €24.00 back");
      await expect(main(page)).toContainText("Total€12.00");
    });

    test("a resident says yes to a new price, and stops with one tap", async ({ demo, page }) => {
      const spot = await addDriverSpot(demo, { monthPrice: 15000 });
      const { path, id, ownerId, stay } = await bookPass(demo, { spot, from: inDays(0), monthly: true });
      const actor = { kind: "user", userId: ownerId, roles: [] };
      await proposePrice(demo.context(), { actor, booking_id: id, price: "160" });
      await page.goto(path);
      await expect(main(page)).toContainText(/€150\.00 a month.*We collect €150\.00.*€150\.00 Paid/);
      await checkPage(page);
      await press(page, "Yes, I stay for €160.00 a month");
      await expect(main(page)).toContainText("you pay €160.00 a month");

      const lastDay = formatDay(stay.to, "en");
      await press(page, `Stop: last day ${lastDay} Nothing more is collected.`);
      await expect(page.getByText(`Last day: ${lastDay}`)).toBeInViewport();
      await expect(main(page)).not.toContainText(/We collect|Stop:/);
    });
  });
}
