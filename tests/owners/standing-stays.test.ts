import ICAL from "ical.js";
import { expect, test } from "vitest";
import { giveNotice } from "@/lib/bookings/monthly/give-notice";
import { readOpeningHours } from "@/lib/core/typed-hours";
import { brokenBookingsError } from "@/lib/owners/broken-bookings";
import { findFeedLink, renewFeedLink } from "@/lib/owners/calendar/calendar-feed";
import { closeSpots, previewClosure } from "@/lib/owners/calendar/closed-days";
import { viewDaysToCancel } from "@/lib/owners/calendar/days-to-cancel";
import { countMonthlyStays, listOwnerBookings } from "@/lib/owners/calendar/owner-bookings";
import { removeDatePrice, setDatePrice } from "@/lib/owners/calendar/set-date-price";
import { viewCalendar } from "@/lib/owners/calendar/view-calendar";
import { viewMonthlyStay } from "@/lib/owners/calendar/view-monthly-stay";
import { findOwnListing } from "@/lib/owners/listing/own-listing";
import { saveListings } from "@/lib/owners/save-listings";
import { quoteSpot } from "@/lib/search/get-spot";
import { freeSpaces } from "../bookings/support";
import { userActor } from "../support/actors";
import { paidBooking, reload, thursday } from "../support/bookings";
import { saveStep } from "../support/owner-listings";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { getFeed } from "../support/streamed";

const context = sandboxContext({ skipSmtp: true });
const commuting = { weekdays: "tu,we,th", start_time: "08:00", end_time: "18:00" };
const thirteenWeeks = { ...commuting, from: "2027-04-27", to: "2027-07-22" };

async function ownSpot(overrides = {}) {
  const actor = await userActor(context);
  const spot = await addSpot(context, { ownerId: actor.userId, monthPrice: 15_000, ...overrides });
  return { actor, spot, hers: { actor, spot_id: spot.id } };
}

const bookedDates = async (hers, day) =>
  (await viewCalendar(context, { ...hers, day })).month.flatMap(({ day, recurring }) =>
    recurring > 0 ? Number(day.slice(8)) : [],
  );

test("a pattern shows on its own days only, and a night on both that it touches", async () => {
  const { spot, hers } = await ownSpot();
  await paidBooking(context, { spot, ...thirteenWeeks, to: "2027-05-11", except: "2027-05-05" });
  const nights = { weekdays: "sa", start_time: "22:00", end_time: "06:00" };
  await paidBooking(context, { spot, ...nights, from: "2027-07-24", to: "2027-07-31" });
  expect(await bookedDates(hers, "2027-05-01")).toEqual([4, 6, 11]);
  expect(await bookedDates(hers, "2027-07-01")).toEqual([24, 25, 31]);
  const { chosen } = await viewCalendar(context, { ...hers, day: "2027-08-01" });
  expect(chosen.bookings).toMatchObject([{ periods: [{ from: "2027-07-31", end_time: "06:00" }] }]);
  const [first] = (await listOwnerBookings(context, hers)).bookings;
  expect(first.next).toMatchObject({ from: "2027-04-27", start_time: "08:00" });
});

test("a monthly stay shows far beyond its paid month, and is in the feed across the clock change", async () => {
  const { actor, spot, hers } = await ownSpot();
  await paidBooking(context, { spot, ...commuting, weekdays: "tu", monthly: true });
  expect(await bookedDates(hers, "2027-04-01")).toEqual([27]);
  expect(await bookedDates(hers, "2028-02-01")).toEqual([1, 8, 15, 22, 29]);

  await renewFeedLink(context, { actor, language: "en" });
  const file = (await findFeedLink(context, { actor })).split("/").at(-1);
  const events = new ICAL.Component(ICAL.parse(await getFeed(context, { file })))
    .getAllSubcomponents("vevent")
    .map((event) => new ICAL.Event(event));
  const starts = events.map(({ startDate }) => startDate.toJSDate().toISOString().slice(0, 16));
  expect(starts).toEqual(
    expect.arrayContaining(["2027-04-27T06:00", "2027-10-26T06:00", "2027-11-02T07:00"]),
  );
  expect(new Set(events.map(({ uid }) => uid)).size).toBe(events.length);
});

test("after notice a monthly stay shows until its last day, which she saw beforehand", async () => {
  const { actor, spot, hers } = await ownSpot();
  const { id: booking_id } = await paidBooking(context, { spot, monthly: true });
  expect(await viewMonthlyStay(context, { actor, booking_id })).toMatchObject({
    noticeEndsOn: "2027-05-21",
    months: [
      { from: thursday, state: "paid", amount: 15_000, share: 12_750 },
      { from: "2027-05-22", state: "next", amount: 15_000, share: 12_750 },
    ],
  });
  await giveNotice(context, { actor, booking_id });
  expect((await bookedDates(hers, "2027-05-01")).at(-1)).toBe(21);
  expect(await bookedDates(hers, "2027-06-01")).toEqual([]);
  expect((await viewMonthlyStay(context, { actor, booking_id })).noticeEndsOn).toBeUndefined();
  await expect(viewMonthlyStay(context, { actor: await userActor(context), booking_id })).rejects.toThrow(
    "not_found",
  );
});

test("a closure credits a monthly driver what the owner saw, once, and never more", async () => {
  const { actor, spot, hers } = await ownSpot();
  const { id: booking_id } = await paidBooking(context, { spot, monthly: true });
  const days = { ...hers, from: "2027-05-03", to: "2027-05-04" };
  const preview = await previewClosure(context, days);
  expect(preview).toMatchObject({ credits: [{ credit: 1000, share: 850 }], affected: { count: 0 } });

  await expect(closeSpots(context, { ...days, expected_credit: "0" })).rejects.toThrow(
    "price_changed.closure",
  );
  expect((await viewCalendar(context, { ...hers, day: days.from })).chosen.spots[0].isClosed).toBe(false);
  expect(await closeSpots(context, { ...days, expected_credit: "10.00" })).toEqual(preview);
  expect((await closeSpots(context, { ...days, expected_credit: "0" })).credits).toEqual([]);
  const { months } = await viewMonthlyStay(context, { actor, booking_id });
  expect(months[0]).toMatchObject({ givenBack: 1000, share: 11_900 });
});

test("a closure over one day of a pattern offers to cancel that day alone", async () => {
  const { actor, spot, hers } = await ownSpot();
  const { id: booking_id } = await paidBooking(context, { spot, ...thirteenWeeks });
  expect(
    (await closeSpots(context, { ...hers, from: "2027-05-01", to: "2027-05-03" })).affected.bookings,
  ).toEqual([]);
  expect((await closeSpots(context, { ...hers, from: "2027-05-05" })).affected.bookings).toHaveLength(1);
  const { choices, quote } = await viewDaysToCancel(context, { actor, booking_id });
  expect(choices).toHaveLength(39);
  expect(quote).toMatchObject({ days: ["2027-05-05"], refund: 1200, share: 1020 });
});

test("hours that break a pattern name it once, in its own words", async () => {
  const { spot } = await ownSpot();
  await paidBooking(context, { spot, ...thirteenWeeks });
  const listings = [{ reference: spot.reference, opening_hours: readOpeningHours("Mo-Fr 09:00-17:00") }];
  const { broken } = await saveListings(context, { ownerId: spot.ownerId, listings });
  expect((await brokenBookingsError(context, broken, "en")).details).toMatchObject({
    params: { count: 1 },
    links: [{ label: expect.stringContaining("Tue–Thu, 08:00–18:00 · 13 weeks · 39 days") }],
  });
});

test("no longer letting by the month stops new monthly stays, and leaves the one that stands", async () => {
  const { actor, spot, hers } = await ownSpot();
  const booking = await paidBooking(context, { spot, ...commuting, monthly: true });
  await setDatePrice(context, { ...hers, from: "2027-05-01", day_price: "25" });
  await expect(saveStep(context, actor, spot.id, "prices", { by_month: "yes" })).rejects.toThrow(
    "listing_month_price",
  );
  await saveStep(context, actor, spot.id, "prices", { by_month: "no", month_price: "150" });

  expect((await findOwnListing(context, actor, spot.id)).answers).toMatchObject({
    month_price: null,
    date_prices: [{ from: "2027-05-01", price: 2500 }],
  });
  const mondays = { spot_id: spot.id, from: thursday, weekdays: "mo", monthly: true };
  await expect(quoteSpot(context, mondays)).rejects.toThrow("not_monthly");
  expect(await reload(context, booking)).toMatchObject({ status: "confirmed", lastDay: null });
  expect(await countMonthlyStays(context, actor, spot.id)).toBe(1);
  expect(await freeSpaces(context, spot, "2027-09-07")).toBe(0);
});

test("she prices a range, takes one day out of it, and drivers pay accordingly", async () => {
  const { actor, spot, hers } = await ownSpot();
  const days = { from: "2027-05-03", to: "2027-05-05" };
  await setDatePrice(context, { ...hers, ...days, day_price: "€ 25,50" });
  await removeDatePrice(context, { ...hers, from: "2027-05-04" });
  const prices = async (choice) =>
    (await viewCalendar(context, { ...choice, day: days.from })).month
      .slice(1, 6)
      .map((day) => day.datePrice);
  expect(await prices(hers)).toEqual([undefined, 2550, undefined, 2550, undefined]);
  expect((await quoteSpot(context, { spot_id: spot.id, ...days })).price.total).toBe("63.00");
  await addSpot(context, { ownerId: actor.userId });
  expect(await prices({ actor })).toEqual([undefined, "mixed", undefined, "mixed", undefined]);
});

test.each([
  [{ from: "2027-04-19" }, "start_in_past"],
  [{ from: "2027-05-02", to: "2027-05-01" }, "end_before_start"],
  [{ from: thursday, to: "2028-04-20" }, "too_far_ahead.date_price"],
  [{ from: thursday, day_price: "0" }, "listing_price_range"],
  [{ from: thursday, day_price: "" }, "invalid_input.missing"],
])("an event price for %j is refused", async (input, error) => {
  const { hers } = await ownSpot();
  await expect(setDatePrice(context, { ...hers, day_price: "25", ...input })).rejects.toThrow(error);
});
