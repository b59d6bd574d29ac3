import ICAL from "ical.js";
import { describe, expect, test } from "vitest";
import { ownerContact } from "@/lib/auth/users";
import { listAlternatives } from "@/lib/bookings/cases/report-cannot-park";
import { cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { cancelDays, dropDay } from "@/lib/bookings/changes/drop-days";
import { sendReminders } from "@/lib/bookings/mail/send-reminders";
import { stopMonthly } from "@/lib/bookings/monthly/stop-monthly";
import { getCalendarFile } from "@/lib/bookings/pass/calendar-file";
import { rateStay } from "@/lib/bookings/pass/rate-stay";
import { revealAccessCode } from "@/lib/bookings/pass/reveal-access-code";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { closeSpots, reopenSpots } from "@/lib/owners/calendar/closed-days";
import { refundDriver } from "@/lib/staff/support/refund-driver";
import { act } from "../staff/support";
import { paidBooking } from "../support/bookings";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { mailsTo, ownerOf, subjectsTo } from "./support";

const context = sandboxContext({ skipSmtp: true });
const hours = { start_time: "08:00", end_time: "18:00" };

/** Tuesday to Thursday, from 27 April to 6 May: six days for €72. */
const commuter = (more = {}) =>
  paidBooking(context, { from: "2027-04-27", to: "2027-05-06", weekdays: "tu,we,th", ...hours, ...more });

/** From 22 April, for €150 a month. */
const resident = async (more = {}) =>
  paidBooking(context, { spot: await addSpot(context, { monthPrice: 15000 }), monthly: true, ...more });

function passAt(time, booking) {
  context.clock.set(`${time}:00+02:00`);
  return viewPass(context, booking);
}

/** The booking's calendar file, as a parser that did not write it reads it. */
async function eventsOf(booking) {
  const { content } = await getCalendarFile(context, booking);
  return new ICAL.Component(ICAL.parse(content)).getAllSubcomponents("vevent").map((component) => {
    const { uid, sequence, startDate, endDate } = new ICAL.Event(component);
    const stands = component.getFirstPropertyValue("status") === "CONFIRMED";
    return { uid, sequence, stands, times: `${startDate} ${endDate}` };
  });
}

const timesOf = (events, stands = true) =>
  events.filter((event) => event.stands === stands).map(({ times }) => times);

describe("a pattern's pass", () => {
  test("leads with the present or next period, and cannot be extended", async () => {
    const booking = await commuter();
    for (const [time, phase, day, left] of [
      ["2027-04-26T12:00", "upcoming", "2027-04-27", 6],
      ["2027-04-27T17:59", "under_way", "2027-04-27", 6],
      ["2027-04-27T18:00", "between", "2027-04-28", 5],
      ["2027-05-01T12:00", "between", "2027-05-04", 3],
      ["2027-05-06T18:00", "ended", undefined, 0],
    ]) {
      const { visits, ...view } = await passAt(time, booking);
      expect([view.phase, visits[0]?.stay.from, visits.length]).toEqual([phase, day, left]);
      expect(view.can.extend).toBe(false);
    }
  });

  test("gives the code around each period, and not in between", async () => {
    const booking = await commuter();
    const codeAt = async (time) => (await passAt(time, booking)).accessCode;
    const shownUntil = (time) => ({ state: "shown", code: "0614", until: new Date(`${time}+02:00`) });
    expect(await codeAt("2027-04-26T07:59")).toMatchObject({ state: "later" });
    expect(await codeAt("2027-04-26T08:00")).toEqual({ state: "ready" });
    await revealAccessCode(context, booking);
    expect(await codeAt("2027-04-29T19:59")).toEqual(shownUntil("2027-04-29T20:00"));
    expect(await codeAt("2027-04-29T20:00")).toEqual({ state: "later", from: new Date("2027-05-03T06:00Z") });
    await expect(revealAccessCode(context, booking)).rejects.toThrow("code_too_early");
    expect(await codeAt("2027-05-03T08:00")).toEqual(shownUntil("2027-05-06T20:00"));
    expect(await codeAt("2027-05-06T20:00")).toEqual({ state: "none" });
  });

  test("offers other spots for one period, or for the rest once the owner has cancelled", async () => {
    const booking = await commuter();
    const offeredAt = async (time) => {
      await passAt(time, booking);
      return (await listAlternatives(context, booking)).stay;
    };
    const oneDay = (day, start_time) => ({ from: day, to: day, start_time, end_time: "18:00" });
    expect(await offeredAt("2027-04-28T07:50")).toEqual(oneDay("2027-04-28", "08:00"));
    expect(await offeredAt("2027-04-28T09:20")).toEqual(oneDay("2027-04-28", "09:15"));
    await cancelWithFullRefund(context, { actor: ownerOf(booking), booking_id: booking.id });
    expect(await offeredAt("2027-04-28T19:00")).toEqual({ ...booking.stay, from: "2027-04-29" });
  });

  test("takes a rating once the first period is over", async () => {
    const booking = await commuter();
    await passAt("2027-04-27T17:59", booking);
    await expect(rateStay(context, { ...booking, rating: 5 })).rejects.toThrow("rating_too_early");
    await passAt("2027-04-27T18:00", booking);
    await rateStay(context, { ...booking, rating: 5 });
    expect((await viewPass(context, booking)).review).toMatchObject({ rating: 5 });
  });

  test("comes with one reminder in all", async () => {
    const booking = await commuter();
    for (const day of ["04-26", "04-27", "04-28", "05-03", "05-06"]) {
      context.clock.set(`2027-${day}T17:45:00+02:00`);
      await sendReminders(context);
      await mailsTo(context, booking.email);
    }
    expect(await subjectsTo(context, booking.email)).toEqual([
      expect.stringContaining("booked: Tue–Thu, 08:00–18:00 · 2 weeks · 6 days"),
      "Reminder: you park on Tue 27 April · 08:00–18:00",
    ]);
  });
});

describe("dropped days", () => {
  test("take the place of a cancellation that would forfeit them", async () => {
    const booking = await commuter();
    expect((await passAt("2027-04-26T12:00", booking)).cancellation).toMatchObject({ refund: 7200 });
    await revealAccessCode(context, booking);
    const { cancellation, droppableDays } = await passAt("2027-04-27T12:00", booking);
    expect([cancellation, droppableDays.length]).toEqual([null, 5]);
    await dropDay(context, { pass: booking.pass, day: droppableDays, expected_refund: "60.00" });
    expect(await viewPass(context, booking)).toMatchObject({
      recentChange: "days",
      cancellation: { free: false },
      accessCode: { until: new Date("2027-04-27T18:00Z") },
    });
  });

  test("are cancelled in her calendar, and named to driver and owner", async () => {
    const booking = await commuter();
    const before = await eventsOf(booking);
    await dropDay(context, { pass: booking.pass, day: "2027-04-28", expected_refund: "12.00" });
    const after = await eventsOf(booking);
    expect(after.map(({ uid }) => uid).sort()).toEqual(before.map(({ uid }) => uid).sort());
    expect(timesOf(after, false)).toEqual(["2027-04-28T06:00:00Z 2027-04-28T16:00:00Z"]);
    expect(after[0].sequence).toBeGreaterThan(before[0].sequence);

    const mail = (await mailsTo(context, booking.email)).find(({ subject }) =>
      /28 Apr dropped/.test(subject),
    );
    expect(mail.text).toMatch(/dropped one day \(28 Apr\).*You get €12\.00 back/s);
    const { email } = await ownerContact(context.db, booking);
    expect((await mailsTo(context, email)).at(-1).text).toMatch(/28 a.*12[.,]00/is);
  });

  test("that the owner cancelled come with an apology and other spots for those days", async () => {
    const booking = await commuter();
    const asked = { actor: ownerOf(booking), booking_id: booking.id, day: "2027-05-04" };
    await cancelDays(context, { ...asked, expected_refund: "12.00" });
    const mail = (await mailsTo(context, booking.email)).find(({ subject }) =>
      /4 May cancelled/.test(subject),
    );
    expect(mail.text).toMatch(/the owner had to cancel one day.*nearby\s+for\s+Tue\s+4\s+May\s+·\s+08:00/s);
  });
});

describe("a calendar file", () => {
  const nights = { weekdays: "sa", start_time: "22:00", end_time: "06:00" };

  test("holds every night at the time on the clock, through both changes", async () => {
    context.clock.set("2027-03-15T09:00:00Z");
    const spring = await commuter({ from: "2027-03-20", to: "2027-04-03", ...nights });
    expect(timesOf(await eventsOf(spring))).toEqual([
      "2027-03-20T21:00:00Z 2027-03-21T05:00:00Z",
      "2027-03-27T21:00:00Z 2027-03-28T04:00:00Z",
      "2027-04-03T20:00:00Z 2027-04-04T04:00:00Z",
    ]);
    context.clock.set("2027-10-15T09:00:00Z");
    const autumn = await commuter({ from: "2027-10-23", to: "2027-11-06", ...nights });
    expect(timesOf(await eventsOf(autumn))).toEqual([
      "2027-10-23T20:00:00Z 2027-10-24T04:00:00Z",
      "2027-10-30T20:00:00Z 2027-10-31T05:00:00Z",
      "2027-11-06T21:00:00Z 2027-11-07T05:00:00Z",
    ]);
  });

  test("holds whole days as dates, and nothing for a day that was never booked", async () => {
    const whole = { weekdays: "tu,th", start_time: undefined, end_time: undefined, except: "2027-04-29" };
    expect((await eventsOf(await commuter(whole))).map(({ times }) => times)).toEqual([
      "2027-04-27 2027-04-28",
      "2027-05-04 2027-05-05",
      "2027-05-06 2027-05-07",
    ]);
  });
});

describe("a monthly pass", () => {
  test("is confirmed with the amount, the renewal date and how to stop", async () => {
    const { email } = await resident();
    const [{ text }] = await mailsTo(context, email);
    expect(text.replace(/\s+/g, " ")).toMatch(
      /each month for €150\.00.*starts on Sat 22 May.*on Wed 12 May.*stop/i,
    );
  });

  test("fills a calendar half a year ahead, until a stop cancels all after her last day", async () => {
    for (const [pattern, held, kept] of [
      [{}, 7, ["2027-04-22 2027-05-22"]],
      [
        { weekdays: "mo" },
        30,
        ["04-26", "05-03", "05-10", "05-17"].map((day) => expect.stringMatching(`^2027-${day}`)),
      ],
    ]) {
      context.clock.set("2027-04-20T09:00:00Z");
      const booking = await resident(pattern);
      const before = await eventsOf(booking);
      expect(timesOf(before)).toHaveLength(held);
      expect((await passAt("2027-05-03T09:00", booking)).cancellation).toBeNull();
      await stopMonthly(context, booking);
      const after = await eventsOf(booking);
      expect(timesOf(after)).toEqual(kept);
      expect(after.map(({ uid }) => uid)).toEqual(expect.arrayContaining(before.map(({ uid }) => uid)));
      expect(after[0].sequence).toBeGreaterThan(before[0].sequence);
    }
  });

  test("names a day that the owner closed, and does not lead with it", async () => {
    const booking = await resident({ weekdays: "mo,th", ...hours });
    await passAt("2027-04-23T09:00", booking);
    await closeSpots(context, { actor: ownerOf(booking), spot_id: booking.spotId, from: "2027-04-26" });
    const { closedDays, visits, plan } = await viewPass(context, booking);
    expect([closedDays, visits[0].stay.from]).toEqual([["2027-04-26"], "2027-04-29"]);
    expect(plan.months[0]).toMatchObject({ credited: 1156, refunded: 0 });

    const refund = { reference: booking.reference, month: "2027-04-22", amount: "20", borne_by: "shared" };
    await act(context, refundDriver, { ...refund, reason: "Asked by phone" });
    expect((await viewPass(context, booking)).plan.months[0]).toMatchObject({
      credited: 1156,
      refunded: 2000,
    });
  });

  test("cancels a closed day in her calendar, and brings it back when it is reopened", async () => {
    const booking = await resident({ weekdays: "mo,th", ...hours });
    const day = { actor: ownerOf(booking), spot_id: booking.spotId, from: "2027-08-02" };
    const files = [await eventsOf(booking)];
    for (const change of [closeSpots, reopenSpots]) {
      context.clock.advance({ minutes: 1 });
      await change(context, day);
      files.push(await eventsOf(booking));
    }
    expect(files.map((events) => timesOf(events, false))).toEqual([
      [],
      ["2027-08-02T06:00:00Z 2027-08-02T16:00:00Z"],
      [],
    ]);
    const [first, closed, reopened] = files.map(([{ sequence }]) => sequence);
    expect([first < closed, closed < reopened]).toEqual([true, true]);
  });

  test("names a closed day in the calendar's month of day and night", async () => {
    const booking = await resident();
    await closeSpots(context, { actor: ownerOf(booking), spot_id: booking.spotId, from: "2027-08-02" });
    const { content } = await getCalendarFile(context, booking);
    expect(content.replaceAll("\r\n ", "")).toContain("The spot is closed on 2 Aug.");
  });

  test("offers other spots for one day, and takes a rating after the first month", async () => {
    const booking = await resident();
    expect((await passAt("2027-05-03T09:00", booking)).can).toMatchObject({ rate: false, extend: false });
    expect((await listAlternatives(context, booking)).stay).toEqual({
      from: "2027-05-03",
      to: "2027-05-04",
      start_time: "09:00",
      end_time: "09:00",
    });
    expect((await passAt("2027-05-22T00:00", booking)).can.rate).toBe(true);
  });
});
