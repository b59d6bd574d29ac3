import { eq, sql } from "drizzle-orm";
import { afterAll, afterEach, expect, test } from "vitest";
import { deleteAccount } from "@/lib/accounts/delete-account";
import { readPlan } from "@/lib/bookings/monthly/read-plan";
import { addDays } from "@/lib/core/brussels-time";
import { findFeedLink, renewFeedLink } from "@/lib/owners/calendar/calendar-feed";
import { closeSpots, reopenSpots } from "@/lib/owners/calendar/closed-days";
import { listOwnerBookings } from "@/lib/owners/calendar/owner-bookings";
import { viewCalendar } from "@/lib/owners/calendar/view-calendar";
import { previewCalendar, removeCalendar, saveCalendar } from "@/lib/owners/linked-calendars/link-calendar";
import { setHolidays, sweepHolidays } from "@/lib/owners/linked-calendars/public-holidays";
import {
  reopenCalendarDays,
  sweepCalendars,
  syncCalendar,
  syncNow,
} from "@/lib/owners/linked-calendars/sync-calendar";
import { holidaySpots, linkedCalendars } from "@/lib/owners/linked-calendars/tables";
import { viewAutomaticClosures, viewPreview } from "@/lib/owners/linked-calendars/view-calendars";
import { freeSpaces, mailsTo, refundsOf, statusOf } from "../bookings/support";
import { userActor } from "../support/actors";
import { paidBooking, reload, thursday } from "../support/bookings";
import { allDay, calendarFile, event, startProvider } from "../support/calendar-provider";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { exportAccount, getFeed } from "../support/streamed";

const context = sandboxContext({ skipSmtp: true });
const provider = await startProvider();
afterAll(provider.close);
afterEach(async () => {
  await context.db.delete(linkedCalendars);
  await context.db.delete(holidaySpots);
});

const [friday, saturday] = [addDays(thursday, 1), addDays(thursday, 2)];

async function ownSpot(overrides = {}) {
  const actor = await userActor(context);
  const spot = await addSpot(context, { ownerId: actor.userId, ...overrides });
  return { actor, spot, hers: { actor, spot_id: spot.id } };
}

async function link(hers, ...events) {
  const feed = provider.publish(calendarFile(...events));
  const calendar_id = await previewCalendar(context, { ...hers, address: feed.address, counts: "all" });
  const choice = { actor: hers.actor, calendar_id };
  await saveCalendar(context, choice);
  return { feed, choice };
}

const freeOn = (spot, days = [thursday, friday, saturday]) =>
  Promise.all(days.map((day) => freeSpaces(context, spot, day)));

async function later(time) {
  context.clock.advance(time);
  await sweepCalendars(context);
  await runJobs(context);
}

const mailsAbout = async ({ email }, pattern) =>
  (await mailsTo(context, email)).filter(({ subject }) => pattern.test(subject));
const aboutCalendar = /agenda|calendar/i;

test("a preview closes nothing, saving closes what it showed, and a change needs no address", async () => {
  const { actor, spot, hers } = await ownSpot();
  const other = await addSpot(context, { ownerId: actor.userId });
  const { address } = provider.publish(calendarFile(allDay(thursday, "SUMMARY:Home"), allDay(friday)));
  const first = { actor, calendar_id: await previewCalendar(context, { ...hers, address, counts: "all" }) };
  expect((await viewPreview(context, first)).closures).toMatchObject([{ from: thursday, to: friday }]);
  expect(await freeOn(spot)).toEqual([1, 1, 1]);
  await Promise.all([saveCalendar(context, first), saveCalendar(context, first)]);
  expect([await freeOn(spot), await freeOn(other)]).toEqual([
    [0, 0, 1],
    [1, 1, 1],
  ]);

  const calendar_id = await previewCalendar(context, {
    ...first,
    spot_id: other.id,
    counts: "words",
    words: "home",
  });
  expect(await freeOn(spot)).toEqual([0, 0, 1]);
  await saveCalendar(context, { actor, calendar_id });
  expect([await freeOn(spot), await freeOn(other)]).toEqual([
    [1, 1, 1],
    [0, 1, 1],
  ]);
  expect((await viewAutomaticClosures(context, { actor, spotIds: [] })).calendars).toHaveLength(1);
});

test("a sync, a reopening and a removal each touch only their own closures", async () => {
  const { spot, hers } = await ownSpot();
  const { feed, choice } = await link(hers, allDay(thursday), allDay(friday));
  await closeSpots(context, { ...hers, from: friday });
  await reopenSpots(context, { ...hers, from: thursday });
  expect(await freeOn(spot)).toEqual([0, 0, 1]);
  expect((await viewCalendar(context, { ...hers, day: friday })).chosen.spots).toMatchObject([
    {
      closures: [{ from: friday }],
      byHand: [{ from: friday }],
      automatic: [{ source: "calendar", name: "127.0.0.1" }],
    },
  ]);

  feed.answer = calendarFile(allDay(saturday));
  await later({ minutes: 29 });
  expect(feed.requests).toBe(1);
  await later({ minutes: 1 });
  expect(await freeOn(spot)).toEqual([1, 0, 0]);
  await removeCalendar(context, choice);
  expect(await freeOn(spot)).toEqual([1, 0, 1]);
});

test("a failed or empty fetch reopens nothing, she is mailed once, and reopens it herself", async () => {
  const { actor, spot, hers } = await ownSpot();
  const { feed, choice } = await link(hers, allDay(saturday));
  const mailsAfter = async (answer, time) => {
    feed.answer = answer;
    await later(time);
    expect(await freeOn(spot, [saturday])).toEqual([0]);
    return (await mailsAbout(actor, aboutCalendar)).length;
  };
  const down = (response) => response.writeHead(500).end();
  expect(await mailsAfter(down, { hours: 1 })).toBe(0);
  expect(await mailsAfter(down, { hours: 5 })).toBe(0);
  expect(await mailsAfter(down, { hours: 1 })).toBe(1);
  expect(await mailsAfter(calendarFile(), { hours: 12 })).toBe(1);
  const shown = async () => (await viewAutomaticClosures(context, { actor, spotIds: [] })).calendars[0];
  expect(await shown()).toMatchObject({ problem: "empty", syncedAt: new Date("2027-04-20T08:05Z") });
  await expect(previewCalendar(context, { ...hers, ...choice, counts: "busy" })).rejects.toThrow(
    "calendar_empty",
  );

  await reopenCalendarDays(context, choice);
  expect(await freeOn(spot, [saturday])).toEqual([1]);
  await syncNow(context, choice);
  expect(await shown()).toMatchObject({ problem: null, syncedAt: context.clock.now() });
});

test("an old answer that arrives late does not undo a newer one", async () => {
  const { spot, hers } = await ownSpot();
  const { feed, choice } = await link(hers);
  const asked = new Promise((resolve) => {
    feed.answer = resolve;
  });
  const slow = syncCalendar(context, { calendarId: choice.calendar_id });
  const waiting = await asked;
  context.clock.advance({ minutes: 1 });
  feed.answer = calendarFile(allDay(friday));
  await syncNow(context, choice);
  waiting.end(calendarFile(allDay(thursday)));
  await slow;
  expect(await freeOn(spot)).toEqual([1, 0, 1]);
});

test("a booking that an event meets stands, and she hears of each event once", async () => {
  const { actor, spot, hers } = await ownSpot();
  const booking = await paidBooking(context, { spot });
  const hour = (id, start) => event(`UID:${id}`, `DTSTART:20270422T${start}0000Z`, "DURATION:PT1H");
  const { feed, choice } = await link(hers, hour("a", "08"), allDay(saturday));
  const mailsAfter = async (...events) => {
    feed.answer = calendarFile(...events);
    await syncNow(context, choice);
    return (await mailsAbout(actor, aboutCalendar)).map(({ text }) => text.match(/\d\d:00–\d\d:00/g).join());
  };
  expect(await mailsAfter(hour("a", "09"))).toEqual(["10:00–11:00"]);
  expect(await mailsAfter(hour("renamed", "08"), hour("b", "14"))).toEqual(["10:00–11:00", "16:00–17:00"]);
  expect(await statusOf(context, booking)).toBe("confirmed");
  expect((await listOwnerBookings(context, hers)).bookings).toMatchObject([{ duringClosure: true }]);
});

test("a monthly driver keeps her days and pays for them, until the owner closes one by hand", async () => {
  const { actor, spot, hers } = await ownSpot({ monthPrice: 15_000 });
  const booking = await paidBooking(context, { spot, monthly: true });
  await link(hers, allDay(friday, "RRULE:FREQ=WEEKLY"));
  await setHolidays(context, { ...hers, closed: true });
  const nextMonth = async () => (await readPlan(context, await reload(context, booking))).next.amount;
  expect([await nextMonth(), await refundsOf(context, booking)]).toEqual([15_000, []]);
  expect((await listOwnerBookings(context, hers)).bookings).toMatchObject([{ duringClosure: false }]);
  await later({ days: 7 });
  expect(await mailsAbout(actor, aboutCalendar)).toHaveLength(1);

  const { credits } = await closeSpots(context, { ...hers, from: "2027-05-28" });
  expect(credits).toMatchObject([{ days: ["2027-05-28"], credit: 484 }]);
  expect(await nextMonth()).toBe(15_000 - 484);
});

test("her own Oprit feed is refused, from whatever address it comes", async () => {
  const { actor, hers } = await ownSpot();
  await renewFeedLink(context, { actor, language: "en" });
  const own = await findFeedLink(context, { actor });
  const copy = provider.publish(await getFeed(context, { file: own.split("/").at(-1) }));
  await expect(previewCalendar(context, { ...hers, address: copy.address, counts: "all" })).rejects.toThrow(
    "own_feed",
  );
});

test("production fetches nothing on its own machine, and syncing by hand has a limit", async () => {
  const { hers } = await ownSpot();
  const { feed, choice } = await link(hers);
  const production = { ...context, settings: { ...context.settings, mode: "production" } };
  await expect(
    previewCalendar(production, { ...hers, address: feed.address, counts: "all" }),
  ).rejects.toThrow("private_address");
  for (let count = 0; count < 10; count++)
    await expect(syncNow(production, choice)).rejects.toThrow("private_address");
  await expect(syncNow(context, choice)).rejects.toThrow("rate_limited");
  expect(feed.requests).toBe(1);
});

test("holidays close as they come within reach, and reopen with the switch", async () => {
  const { spot, hers } = await ownSpot();
  await setHolidays(context, { ...hers, closed: "true" });
  await closeSpots(context, { ...hers, from: "2027-05-01" });
  expect(await freeOn(spot, ["2027-05-05", "2027-05-06", "2028-05-25"])).toEqual([1, 0, 1]);
  context.clock.advance({ days: 40 });
  await sweepHolidays(context);
  expect(await freeOn(spot, ["2027-07-21", "2028-05-25"])).toEqual([0, 0]);
  await setHolidays(context, { ...hers, closed: "false" });
  await sweepHolidays(context);
  expect(await freeOn(spot, ["2027-07-21", "2028-05-25"])).toEqual([1, 1]);
});

test("no table, job or export holds the address or a title, and deleting the account removes the rest", async () => {
  const { actor, spot, hers } = await ownSpot();
  const { feed } = await link(hers, allDay(saturday, "SUMMARY:Oncologist", "UID:Oncologist"));
  await setHolidays(context, { ...hers, closed: true });
  await previewCalendar(context, { ...hers, address: feed.address, counts: "all" });
  context.clock.advance({ hours: 1 });
  await sweepCalendars(context);
  const { rows } = await context.db.execute(sql`
    select query_to_xml(format('table %I.%I', schemaname, tablename), true, false, '')::text as content
    from pg_tables where schemaname in ('public', 'graphile_worker')`);
  const exported = await exportAccount(context, { actor });
  const everything = JSON.stringify([rows, exported]);
  expect(everything).toContain("sync-calendar");
  expect([feed.secret, "Oncologist"].filter((secret) => everything.includes(secret))).toEqual([]);
  expect(exported.as_owner).toMatchObject({
    linked_calendars: [{ provider: "127.0.0.1", spot_ids: [spot.id], counts: "all" }],
    closed_on_holidays: [spot.id],
  });

  await deleteAccount(context, { actor, email: actor.email });
  expect(await context.db.$count(linkedCalendars, eq(linkedCalendars.ownerId, actor.userId))).toBe(0);
  expect(await context.db.$count(holidaySpots)).toBe(0);
  await runJobs(context);
  expect(feed.requests).toBe(2);
});
