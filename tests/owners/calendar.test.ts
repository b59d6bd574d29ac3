import { expect, test } from "vitest";
import { cancelBooking, cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { changePlate } from "@/lib/bookings/changes/change-plate";
import { extendBooking } from "@/lib/bookings/changes/extend-booking";
import { revealAccessCode } from "@/lib/bookings/pass/reveal-access-code";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { addDays } from "@/lib/core/brussels-time";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { findFeedLink, removeFeedLink, renewFeedLink } from "@/lib/owners/calendar/calendar-feed";
import { closeSpots, listClosures, reopenSpots } from "@/lib/owners/calendar/closed-days";
import { listOwnerBookings, viewOwnerBooking } from "@/lib/owners/calendar/owner-bookings";
import { setNotice } from "@/lib/owners/calendar/set-notice";
import { viewCalendar } from "@/lib/owners/calendar/view-calendar";
import { saveListings } from "@/lib/owners/save-listings";
import { freeSpaces, mailsTo, statusOf, stripeRefundsOf } from "../bookings/support";
import { userActor, visitor } from "../support/actors";
import { holdBooking, paidBooking, payAndSettle, thursday } from "../support/bookings";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { getFeed } from "../support/streamed";

const context = sandboxContext({ skipSmtp: true });
const [friday, saturday] = [addDays(thursday, 1), addDays(thursday, 2)];
const morning = { start_time: "09:00", end_time: "12:00" };

async function ownSpot(overrides = {}) {
  const actor = await userActor(context);
  const spot = await addSpot(context, { ownerId: actor.userId, ...overrides });
  return { actor, spot, hers: { actor, spot_id: spot.id } };
}

const closuresOf = async (spot) =>
  (await listClosures(context.db, [spot.id], periodOf(wholeDays("2027-01-01", "2028-12-31")))).map(
    ({ during }) => during,
  );

test("closures that touch become one, and reopening the middle leaves two", async () => {
  const { spot, hers } = await ownSpot();
  for (const from of [thursday, saturday, friday, friday]) await closeSpots(context, { ...hers, from });
  expect(await closuresOf(spot)).toEqual([periodOf(wholeDays(thursday, saturday))]);
  expect(await freeSpaces(context, spot, friday)).toBe(0);

  await reopenSpots(context, { ...hers, from: friday });
  expect(await closuresOf(spot)).toEqual([periodOf(wholeDays(thursday)), periodOf(wholeDays(saturday))]);
  expect(await freeSpaces(context, spot, friday)).toBe(1);
});

test("closed hours leave the rest of the day for sale", async () => {
  const { spot, hers } = await ownSpot();
  await closeSpots(context, { ...hers, from: thursday, start_time: "11:45", end_time: "12:00" });
  await expect(holdBooking(context, { spot, ...morning, expected_total: "12.00" })).rejects.toThrow(
    "spot_unavailable",
  );
  expect((await holdBooking(context, { spot, start_time: "12:00", end_time: "14:00" })).status).toBe("held");
});

test.each([
  [{ from: "2027-04-19" }, "start_in_past.closure"],
  [{ from: "0001-01-01", to: thursday }, "start_in_past.closure"],
  [{ from: "today", start_time: "08:00", end_time: "10:00" }, "start_in_past.closure"],
  [{ from: friday, to: thursday }, "end_before_start.closure"],
  [{ from: friday, start_time: "10:00", end_time: "10:00" }, "end_before_start.closure"],
  [{ from: thursday, to: "2028-04-20" }, "too_far_ahead.closure"],
  [{ from: "2028-03-26", start_time: "02:15", end_time: "05:00" }, "invalid_time.skipped"],
  [{ from: "22/04/2027" }, "invalid_date.format"],
  [{ from: thursday, spot_id: Array.from({ length: 51 }, String) }, "invalid_input.between"],
])("closing %j is refused", async (input, error) => {
  const { spot, hers } = await ownSpot();
  await expect(closeSpots(context, { ...hers, ...input })).rejects.toThrow(error);
  expect(await closuresOf(spot)).toEqual([]);
});

test("the 365th day ahead can be closed", async () => {
  const { spot, hers } = await ownSpot();
  await closeSpots(context, { ...hers, from: "2028-04-19" });
  expect(await closuresOf(spot)).toEqual([periodOf(wholeDays("2028-04-19"))]);
});

test("a closure names the bookings, holds and unpaid extensions in its way, and breaks none", async () => {
  const { spot, hers } = await ownSpot({ spaces: 4 });
  const paid = await paidBooking(context, { spot, from: friday, ...morning });
  const held = await holdBooking(context, { spot, from: friday });
  const extended = await paidBooking(context, { spot });
  await extendBooking(context, { pass: extended.pass, to: friday, expected_total: "12.00" });
  await paidBooking(context, { spot });

  const { affected } = await closeSpots(context, { ...hers, from: friday });
  expect(affected.bookings.map(({ id, plate }) => [id, plate])).toEqual([
    [extended.id, "1-ABC-123"],
    [held.id, null],
    [paid.id, "1-ABC-123"],
  ]);
  await payAndSettle(context, held.checkout.checkout_url);
  expect(await statusOf(context, held)).toBe("confirmed");
  const { bookings } = await listOwnerBookings(context, { ...hers, closed: friday });
  expect(bookings.map(({ id }) => id)).toEqual([extended.id, held.id, paid.id]);
});

test("the month shows each day of one spot, or of all", async () => {
  const { actor, spot, hers } = await ownSpot({ openingHours: "Mo-Sa 00:00-24:00" });
  await addSpot(context, { ownerId: actor.userId });
  await paidBooking(context, { spot, from: "2027-04-30", to: "2027-05-01" });
  await closeSpots(context, { ...hers, from: thursday, to: friday, start_time: "18:00", end_time: "24:00" });
  const days = (view, from, to) =>
    view.month.slice(from - 1, to).map(({ state, bookings }) => `${state} ${bookings}`);

  const one = await viewCalendar(context, { ...hers, day: thursday });
  expect(days(one, 22, 25)).toEqual(["partly 0", "closed 0", "open 0", "off 0"]);
  expect(days(one, 29, 31)).toEqual(["open 0", "open 1"]);
  expect(one.chosen.spots[0].closures).toMatchObject([{ start_time: "18:00", end_time: "24:00" }]);
  expect(days(await viewCalendar(context, { actor }), 23, 25)).toEqual(["partly 0", "open 0", "open 0"]);
  expect(days(await viewCalendar(context, { actor, day: "2027-05-31" }), 1, 2)).toEqual(["open 1", "open 0"]);
  expect((await viewCalendar(context, { actor, day: "9999-12-31", page: "x" })).chosen.day).toBe(
    "2028-04-19",
  );
});

test("the 25-hour day is closed whole", async () => {
  const { hers } = await ownSpot();
  await closeSpots(context, { ...hers, from: "2027-10-31" });
  const { month } = await viewCalendar(context, { ...hers, day: "2027-10-01" });
  expect(month.slice(-2).map(({ state }) => state)).toEqual(["open", "closed"]);
});

test("notice keeps a late booking out", async () => {
  const { spot, hers } = await ownSpot();
  await setNotice(context, { ...hers, notice_minutes: "2880" });
  expect([await freeSpaces(context, spot, thursday), await freeSpaces(context, spot, friday)]).toEqual([
    0, 1,
  ]);
  await expect(setNotice(context, { ...hers, notice_minutes: "-5" })).rejects.toThrow("invalid_input.one_of");
});

test("she sees what cancelling costs, and the driver gets it all back with the nearest free spots", async () => {
  const inLiege = { latitude: 50.6245, longitude: 5.5667 };
  const { actor, spot } = await ownSpot(inLiege);
  const nearby = await addSpot(context, { ...inLiege, name: "Box Guillemins" });
  const booking = await paidBooking(context, { spot, phone: "+32470123456" });
  const hers = { actor, booking_id: booking.id };

  const before = await viewOwnerBooking(context, hers);
  expect(before).toMatchObject({ refund: 1200, share: 1020, isCancellable: true });
  for (const secret of [booking.email, booking.pass, "470123456"])
    expect(JSON.stringify(before)).not.toContain(secret);

  await cancelWithFullRefund(context, hers);
  const mail = (await mailsTo(context, booking.email)).find(({ subject }) => subject.includes("cancelled"));
  expect(mail.text).toContain("the owner had to cancel");
  expect(mail.text).toContain(`box-guillemins-${nearby.id}?from=${thursday}`);
  expect(stripeRefundsOf(context, booking).map(({ amount }) => amount)).toEqual([1200]);
  expect(await viewOwnerBooking(context, hers)).toMatchObject({ share: 0, isCancellable: false });
  expect((await listOwnerBookings(context, { actor })).bookings).toEqual([]);
});

test("her past bookings are those that were paid and have ended or were cancelled, latest first", async () => {
  const { actor, spot } = await ownSpot({ spaces: 3 });
  const ended = await paidBooking(context, { spot });
  const coming = await paidBooking(context, { spot, from: saturday });
  const cancelled = await paidBooking(context, { spot, from: saturday });
  await holdBooking(context, { spot });
  await cancelBooking(context, cancelled);
  context.clock.set(`${friday}T12:00:00Z`);
  const ids = async (more) =>
    (await listOwnerBookings(context, { actor, ...more })).bookings.map(({ id }) => id);
  expect(await ids({ past: "1" })).toEqual([cancelled.id, ended.id]);
  expect(await ids()).toEqual([coming.id]);
});

test("a new access code sends the drivers who have yet to leave back to their pass", async () => {
  const { actor, spot } = await ownSpot({ spaces: 3, accessCode: "OLD-CODE" });
  const gone = await paidBooking(context, { spot, from: "today" });
  const coming = await paidBooking(context, { spot });
  context.clock.set("2027-04-21T12:00:00Z");
  const unpaid = await holdBooking(context, { spot });
  await revealAccessCode(context, coming);
  const save = (listing, options = {}) =>
    saveListings(context, {
      ownerId: actor.userId,
      listings: [{ reference: spot.reference, ...listing }],
      ...options,
    });
  const notices = async ({ email }) =>
    (await mailsTo(context, email)).filter(({ subject }) => subject.includes("access code"));

  await save({ access_code: "DRY-CODE" }, { dryRun: true });
  await save({ access_code: "OLD-CODE", name: "Renamed" });
  expect(await notices(coming)).toEqual([]);

  await save({ access_code: "NEW-CODE" });
  const [mail, ...more] = await notices(coming);
  expect(mail.text).toContain(coming.pass);
  expect(mail.text + mail.html).not.toMatch(/(OLD|NEW)-CODE/);
  expect([more, await notices(gone), await notices(unpaid)]).toEqual([[], [], []]);
  expect((await viewPass(context, coming)).accessCode).toMatchObject({ state: "shown", code: "NEW-CODE" });
});

test("the feed holds her paid bookings, ends whole days exclusively, and dies with its link", async () => {
  const { actor, spot } = await ownSpot({
    spaces: 3,
    name: "Box; 1,\nEND:VEVENT",
    accessCode: "OPEN-SESAME",
  });
  const booking = await paidBooking(context, { spot, to: friday });
  await paidBooking(context, { spot, ...morning });
  await holdBooking(context, { spot });
  await paidBooking(context);
  const link = async () => ({ file: (await findFeedLink(context, { actor })).split("/").at(-1) });

  await renewFeedLink(context, { actor, language: "nl" });
  const first = await link();
  const feed = await getFeed(context, first);
  expect(feed.split("\r\n").filter((line) => /^DT(START|END)|^END:VEVENT/.test(line))).toEqual([
    "DTSTART;VALUE=DATE:20270422",
    "DTEND;VALUE=DATE:20270424",
    "END:VEVENT",
    "DTSTART:20270422T070000Z",
    "DTEND:20270422T100000Z",
    "END:VEVENT",
  ]);
  for (const secret of ["OPEN-SESAME", booking.pass, booking.email])
    expect(feed.replaceAll("\r\n ", "")).not.toContain(secret);

  await renewFeedLink(context, { actor, language: "nl" });
  const second = await link();
  await expect(getFeed(context, first)).rejects.toThrow("not_found");
  expect(await getFeed(context, second)).toBe(feed);
  await removeFeedLink(context, { actor });
  await expect(getFeed(context, second)).rejects.toThrow("not_found");
});

test("the feed keeps a booking for 35 days after its end", async () => {
  const { actor, spot } = await ownSpot();
  await paidBooking(context, { spot });
  await renewFeedLink(context, { actor, language: "nl" });
  const file = (await findFeedLink(context, { actor })).split("/").at(-1);
  context.clock.set(`${addDays(thursday, 35)}T21:59:00Z`);
  expect(await getFeed(context, { file })).toContain("BEGIN:VEVENT");
  context.clock.advance({ minutes: 1 });
  expect(await getFeed(context, { file })).not.toContain("BEGIN:VEVENT");
});

test("the feed's SEQUENCE rises with each change and only then, and the file ends in CRLF", async () => {
  const { actor, spot } = await ownSpot();
  const { pass } = await paidBooking(context, { spot, ...morning });
  await renewFeedLink(context, { actor, language: "nl" });
  const file = (await findFeedLink(context, { actor })).split("/").at(-1);
  const sequence = async () => Number(/^SEQUENCE:(\d+)/m.exec(await getFeed(context, { file }))[1]);

  const booked = await sequence();
  context.clock.advance({ minutes: 5 });
  expect(await sequence()).toBe(booked);
  await extendBooking(context, { pass, to: thursday, end_time: "14:00", expected_total: "0.00" });
  const extended = await sequence();
  expect(extended).toBeGreaterThan(booked);
  await changePlate(context, { pass, plate: "2-XYZ-987" });
  const replated = await sequence();
  expect(replated).toBeGreaterThan(extended);
  await saveListings(context, {
    ownerId: actor.userId,
    listings: [{ reference: spot.reference, name: "Box 2" }],
  });
  expect(await sequence()).toBeGreaterThan(replated);
  expect(await getFeed(context, { file })).toMatch(/\r\nEND:VCALENDAR\r\n$/);
});

test("nobody else reads or changes her calendar", async () => {
  const { spot } = await ownSpot();
  const booking = await paidBooking(context, { spot });
  const other = await ownSpot();
  const input = { spot_id: spot.id, booking_id: booking.id, from: friday, notice_minutes: 60 };
  for (const attempt of [
    closeSpots,
    reopenSpots,
    setNotice,
    viewCalendar,
    listOwnerBookings,
    viewOwnerBooking,
  ]) {
    await expect(async () => attempt(context, { ...input, actor: visitor })).rejects.toThrow("forbidden");
    await expect(attempt(context, { ...input, actor: other.actor })).rejects.toThrow("not_found");
  }
  const both = { ...input, actor: other.actor, spot_id: [other.spot.id, spot.id] };
  await expect(closeSpots(context, both)).rejects.toThrow("not_found");
  expect([await closuresOf(spot), await closuresOf(other.spot)]).toEqual([[], []]);
});
