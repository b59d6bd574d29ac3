import { readFile } from "node:fs/promises";
import { addDays, instantOf } from "@/lib/core/brussels-time";
import { readBalances } from "@/lib/payments/ledger";
import { payOwner } from "@/lib/payouts/pay-owner";
import { paidBooking } from "@/tests/support/bookings";
import { testClock } from "@/tests/support/clock";
import { clientFor } from "@/tests/support/stripe-client";
import { expectAccessible } from "./support/accessibility";
import { waitForMail } from "./support/inbox";
import { coming, listWeekdayDriveway, phone } from "./support/list-driveway";
import { signIn } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use(phone);

async function expectUsable(page) {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
}

test("a new owner lists her driveway and onboards, and after the stay she is paid once", async ({
  page,
  demo,
}) => {
  const email = "paid-owner@example.com";
  await signIn(page, demo, email);
  const spot = await listWeekdayDriveway(page, demo, { name: "Paying driveway", point: "51.0713, 3.6641" });

  await page.getByRole("button", { name: "Set up payouts" }).click();
  await page.waitForURL(`${demo.settings.sandboxUrl}/onboarding/*`);
  await page.getByRole("link").click();
  await expect(page.getByRole("heading", { name: "No earnings yet" })).toBeVisible();
  await expectUsable(page);
  await page.getByRole("button", { name: "Continue at Stripe" }).click();
  await page.getByRole("button", { name: "Activate payouts" }).click();
  await expect(page.getByText("Your payouts are set up")).toBeVisible();

  const tuesday = coming(1);
  const booking = await paidBooking(demo.context(), {
    spot,
    from: tuesday,
    start_time: "09:00",
    end_time: "12:00",
  });
  await page.reload();
  const row = page.getByRole("listitem").filter({ hasText: booking.reference });
  await expect(row).toContainText("€6.37");
  await expect(row).toContainText("Sooner if you reach €20.00");
  await page.getByText("Show as a table").click();
  await expectUsable(page);

  // A quarter later, two instances look at what she is owed. The demo's own worker sends it.
  const later = demo.context({ clock: testClock(instantOf(addDays(tuesday, 95), "12:00").toISOString()) });
  const sweep = () => Promise.all([payOwner(later, booking), payOwner(later, booking)]);
  await sweep();
  await waitForMail(demo, email, /€6\.37 is on its way/);
  await sweep();

  await page.reload();
  await expect(row).toContainText("Paid on");
  const stripe = clientFor(demo.settings.sandboxUrl);
  expect((await stripe.v1.transfers.list({ transfer_group: booking.reference })).data).toMatchObject([
    { amount: 637, source_transaction: booking.payment.chargeId },
  ]);
  expect(await readBalances(later.db, { ownerId: booking.ownerId })).toEqual({
    stripe: 113,
    commission: 113,
    owed_to_owners: 0,
    owed_to_guests: 0,
    goodwill: 0,
    disputed: 0,
    vat_in_commission: 0,
    vat_due: 0,
    stripe_fees: 0,
    bank: 0,
    under_way: 0,
    unexplained: 0,
  });

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: /^Statement for/ }).click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("Year;Quarter;Spot;");
  await page.getByRole("button", { name: "Bank details" }).click();
  await page.waitForURL(`${demo.settings.sandboxUrl}/express/*`);
  await expect(page.getByRole("listitem")).toHaveText([new RegExp(`${booking.reference}.*€6\\.37`)]);
});
