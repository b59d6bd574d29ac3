import { text } from "node:stream/consumers";
import ICAL from "ical.js";
import { beforeAll, expect, test } from "vitest";
import { festival, seedBigLot } from "@/bench/big-lot";
import * as account from "@/lib/accounts/export-account";
import { findFeedLink, renewFeedLink } from "@/lib/owners/calendar/calendar-feed";
import { previewClosure } from "@/lib/owners/calendar/closed-days";
import { listOwnerBookings } from "@/lib/owners/calendar/owner-bookings";
import { viewCalendar } from "@/lib/owners/calendar/view-calendar";
import { systemClock } from "@/lib/platform/clock";
import { writeJson } from "@/lib/platform/write-json";
import { userActor } from "../support/actors";
import { testClock } from "../support/clock";
import { suiteContext } from "../support/context";
import { exportAccount, getFeed } from "../support/streamed";

const context = suiteContext();
const bookings = 700;
const lot = {};
const references = async (where) =>
  (await context.pool.query(`select reference from bookings where ${where} order by starts_at, id`)).rows.map(
    ({ reference }) => reference,
  );

beforeAll(async () => {
  const spot = await seedBigLot(context, context.pool, bookings);
  const clock = testClock();
  clock.set(systemClock.now());
  Object.assign(lot, {
    spot,
    actor: await userActor(context, "owner@example.com"),
    now: { ...context, clock },
  });
});

test("a full day is counted whole, and its pages hold each booking once", async () => {
  const { now, actor, spot } = lot;
  const cars = await references(`'${festival}' between stay->>'from' and stay->>'to'`);
  const views = [];
  for (const page of [1, 2, 3])
    views.push(await viewCalendar(now, { actor, day: festival, bookings_page: page }));
  expect(views[0].month.find(({ day }) => day === festival).bookings).toBe(cars.length);
  expect(views.flatMap(({ chosen }) => chosen.bookings.map(({ reference }) => reference))).toEqual(cars);

  const { affected } = await previewClosure(now, { actor, spot_id: spot.id, from: festival, page: 99 });
  expect(affected).toMatchObject({ count: cars.length, page: 3, pages: 3 });
  expect(affected.bookings.map(({ reference }) => reference)).toEqual(cars.slice(50));
});

test("she finds a booking by plate or reference, past or coming, and nobody else does", async () => {
  const find = async (query, actor = lot.actor) =>
    (await listOwnerBookings(lot.now, { actor, query })).bookings.map(({ plate }) => plate);
  expect(await find(" car 7")).toEqual(["CAR-7"]);
  expect(await find("b0000690")).toEqual(["CAR-690"]);
  for (const query of ["car", "%", "'", "\0-", "x".repeat(5000)]) expect(await find(query)).toEqual([]);
  expect(await find("CAR-7", await userActor(context))).toEqual([]);
});

test("her feed and her data are whole over several batches", async () => {
  const { now, actor } = lot;
  await renewFeedLink(now, { actor, language: "en" });
  const feed = await getFeed(now, { file: (await findFeedLink(now, { actor })).split("/").at(-1) });
  const events = new ICAL.Component(ICAL.parse(feed)).getAllSubcomponents("vevent");
  const listed = events.map((event) => /B\d+/.exec(event.getFirstPropertyValue("uid"))[0]);
  expect(new Set(listed).size).toBe(listed.length);
  expect(listed).toEqual(expect.arrayContaining(await references("ends_at > now() - interval '34 days'")));

  const data = await exportAccount(now, { actor });
  expect(data.as_owner.bookings.map(({ reference }) => reference)).toEqual(await references("true"));
  expect(data.as_owner.balance_changes).toHaveLength(bookings + data.as_owner.transfers.length);
  expect(await text(writeJson(await account.exportAccount(now, { actor })))).toBe(
    JSON.stringify(data, null, 2),
  );
});
