import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { users } from "@/lib/auth/tables";
import { changeBookedPlaces } from "@/lib/bookings/booked-place";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { cancelBooking, cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { changePlate } from "@/lib/bookings/changes/change-plate";
import { extendBooking } from "@/lib/bookings/changes/extend-booking";
import { findMyBookings } from "@/lib/bookings/mail/find-my-bookings";
import { sendBookingMail } from "@/lib/bookings/mail/send-booking-mail";
import { sendReminders } from "@/lib/bookings/mail/send-reminders";
import { revealAccessCode } from "@/lib/bookings/pass/reveal-access-code";
import { languages } from "@/lib/core/language";
import { spotSecrets, spots } from "@/lib/listings/tables";
import { translator } from "@/lib/platform/translator";
import { mailPassAgain } from "@/lib/staff/support/resend-pass";
import { holdBooking, paidBooking, payAndSettle } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { eventsOf, mailsTo, ownerOf, subjectsTo, support } from "./support";

const context = sandboxContext({ skipSmtp: true, settings: { OPERATOR_EMAIL: "help@oprit.test" } });
const afternoon = { start_time: "13:00", end_time: "18:00" };

async function remindAt(instant) {
  context.clock.set(instant);
  await sendReminders(context);
  await sendReminders(context);
  await runJobs(context);
}

test.each(languages)(
  "each mail of a booking's life comes once, in %s, and never holds the code",
  async (language) => {
    const ownerEmail = `owner-${language}@example.com`;
    const spot = await addSpot(context, { ownerEmail, accessCode: "OPEN-SESAME" });
    await context.db.update(users).set({ language }).where(eq(users.email, ownerEmail));
    const booking = await paidBooking(context, { spot, language, ...afternoon });
    await runJobs(context);
    await remindAt("2027-04-21T11:00:00Z");
    await revealAccessCode(context, booking);
    await changePlate(context, { ...booking, plate: "OTHER" });
    await runJobs(context);
    await remindAt("2027-04-22T15:30:00Z");
    await reportCannotPark(context, { ...booking, problem: "other" });
    await cancelWithFullRefund(context, { actor: support, booking_id: booking.id });

    const [driver, owner] = [await mailsTo(context, booking.email), await mailsTo(context, ownerEmail)];
    const headingsOf = (mails) => mails.map(({ text }) => text.split("\n")[0]).sort();
    const headings = (...kinds) =>
      kinds.map((kind) => translator(language)(`bookingMail.${kind}.heading`)).sort();
    expect(headingsOf(driver)).toEqual(
      headings(
        "confirmation",
        "start_reminder",
        "change",
        "end_reminder",
        "case_received",
        "cancellation",
        "refund",
      ),
    );
    expect(headingsOf(owner)).toEqual(
      headings("owner_booking", "owner_change", "owner_case", "owner_cancellation"),
    );
    for (const { subject, text, html, attachments } of [...driver, ...owner]) {
      const files = attachments.map(({ base64 }) => Buffer.from(base64, "base64"));
      expect([subject, text, html, ...files].join()).not.toMatch(/OPEN-SESAME|bookingMail\./);
    }
    for (const { text } of owner) expect(text).not.toMatch(new RegExp(`${booking.pass}|${booking.email}`));
  },
);

test.each(languages)("mail about a spot without a code speaks of none, in %s", async (language) => {
  const spot = await addSpot(context, { accessCode: null });
  const booking = await paidBooking(context, { spot, language, ...afternoon });
  await remindAt("2027-04-21T11:00:00Z");
  const mails = await mailsTo(context, booking.email);
  expect(mails).toHaveLength(2);
  for (const { text } of mails) {
    expect(text).toContain(translator(language)("bookingMail.notes.freeCancellationWithoutCode"));
    expect(text).not.toMatch(/code/i);
  }
});

test("a reply from driver or owner reaches the operator, and the mail says so", async () => {
  const spot = await addSpot(context, { ownerEmail: "replies@example.com", postcode: "9000" });
  const { email } = await paidBooking(context, { spot });
  expect([
    ...(await mailsTo(context, email)),
    ...(await mailsTo(context, "replies@example.com")),
  ]).toMatchObject([
    { replyTo: "help@oprit.test", text: expect.stringContaining("Reply to this e-mail") },
    { replyTo: "help@oprit.test", html: expect.stringContaining("Antwoord op deze e-mail") },
  ]);
});

test("a cancellation brings an event that replaces the one in the driver's calendar", async () => {
  const booking = await paidBooking(context, afternoon);
  await runJobs(context);
  await cancelWithFullRefund(context, { actor: ownerOf(booking), booking_id: booking.id });
  const [booked, cancelled] = (await mailsTo(context, booking.email))
    .flatMap(({ attachments }) => attachments)
    .map(({ base64 }) => Buffer.from(base64, "base64").toString())
    .map((file) => Object.fromEntries(file.split(/\r?\n/).map((line) => line.split(/:(.*)/))));
  expect(booked).toMatchObject({ UID: booking.id, STATUS: "CONFIRMED", SEQUENCE: "0" });
  expect(cancelled).toMatchObject({
    UID: booking.id,
    STATUS: "CANCELLED",
    SEQUENCE: "1",
    SUMMARY: expect.stringMatching(/^Cancelled: /),
  });
});

describe("a mail says what happened:", () => {
  const lastTo = async (address) => (await mailsTo(context, address)).at(-1);
  const toFriday = ({ pass }) => extendBooking(context, { pass, to: "2027-04-23", expected_total: "12.00" });

  test("which change the driver made, and what it cost", async () => {
    const [timed, allDay] = [await paidBooking(context, afternoon), await paidBooking(context)];
    await runJobs(context);
    await changePlate(context, { ...timed, plate: "OTHER" });
    expect((await lastTo(timed.email)).text).toContain("You have changed the number plate.");
    await extendBooking(context, { ...timed, end_time: "20:00", expected_total: 0 });
    expect((await lastTo(timed.email)).text).toContain("extended your stay at no extra cost.");
    await payAndSettle(context, (await toFriday(allDay)).checkoutUrl);
    expect((await lastTo(allDay.email)).text).toContain(
      "extended your stay, and we have received your payment of €12.00.",
    );
  });

  test("that the booking stands when only its extension is refunded", async () => {
    const booking = await paidBooking(context);
    const { checkoutUrl } = await toFriday(booking);
    await context.db.update(spots).set({ status: "suspended" }).where(eq(spots.id, booking.spotId));
    await payAndSettle(context, checkoutUrl);
    expect(
      (await mailsTo(context, booking.email)).find(({ subject }) => /refunding/.test(subject)),
    ).toMatchObject({
      subject: "We are refunding €12.00: not extended",
      text: expect.stringContaining("your booking stands"),
    });
  });

  test("that a code was removed, not that there is a new one", async () => {
    const { spotId, email } = await paidBooking(context);
    await runJobs(context);
    await changeBookedPlaces(context, [spotId], () =>
      context.db.update(spotSecrets).set({ accessCode: null }).where(eq(spotSecrets.spotId, spotId)),
    );
    const { subject, text } = await lastTo(email);
    expect(text).toContain("has removed the access code");
    expect(subject + text).not.toMatch(/new access code|has changed|show the access code/i);
  });

  test("who cancelled, and whether another spot was found", async () => {
    const spot = await addSpot(context, { ownerEmail: "who@example.com", postcode: "9000", latitude: 49.7 });
    const booking = await paidBooking(context, { spot });
    await runJobs(context);
    await cancelWithFullRefund(context, { actor: support, booking_id: booking.id });
    expect((await lastTo("who@example.com")).text).toContain("Ons team heeft deze reservatie geannuleerd.");
    const texts = (await mailsTo(context, booking.email)).map(({ text }) => text);
    expect(texts.join()).toContain("We found no free spot nearby for Thu 22 April");
  });

  test("after the end, with no offer of other spots and no extension that has passed", async () => {
    const booking = await paidBooking(context, afternoon);
    await runJobs(context);
    context.clock.set("2027-04-22T19:00:00Z");
    await reportCannotPark(context, { ...booking, problem: "no_access" });
    await mailPassAgain(context, booking.id);
    const [, ...later] = await mailsTo(context, booking.email);
    expect(later).toHaveLength(2);
    for (const { text } of later) expect(text).not.toMatch(/could not park|nearby|extend or cancel/);
  });
});

test("an owner who never chose a language is written to in that of her spot", async () => {
  await paidBooking(context, {
    spot: await addSpot(context, { ownerEmail: "gent@example.com", postcode: "9000" }),
  });
  expect(await subjectsTo(context, "gent@example.com")).toEqual([
    expect.stringMatching(/^Nieuwe reservatie/),
  ]);
});

test("no job or event holds the pass or the address", async () => {
  const booking = await paidBooking(context);
  await cancelBooking(context, booking);
  const { rows } = await context.pool.query("select payload from graphile_worker._private_jobs");
  const stored = JSON.stringify([rows, await eventsOf(context, booking)]);
  expect(JSON.stringify(rows)).toContain(booking.id);
  expect(stored).not.toMatch(new RegExp(`${booking.pass}|${booking.email}`));
});

describe("over SMTP", () => {
  const context = sandboxContext();

  test("a server that is down delays mail and loses none, and a job that runs again sends nothing", async () => {
    const booking = await paidBooking(context);
    context.inbox.setOutage(true);
    expect(await runJobs(context, { mayFail: true })).toHaveLength(2);
    context.inbox.setOutage(false);
    await runJobs(context, { retries: true });
    await sendBookingMail(context, { bookingId: booking.id, kind: "confirmation" });
    expect(context.inbox.mails(booking.email)).toHaveLength(1);
  });
});

describe("reminders", () => {
  const remindersTo = async ({ email }) =>
    (await subjectsTo(context, email)).filter((subject) => /^Reminder|ends/.test(subject));

  test("skip a cancelled booking, the start of a last-minute one, and the end of whole days", async () => {
    const cancelled = await paidBooking(context, afternoon);
    await cancelBooking(context, cancelled);
    context.clock.set("2027-04-21T12:00:00Z");
    const lastMinute = await paidBooking(context);
    for (const instant of ["2027-04-21T13:00:00Z", "2027-04-22T15:45:00Z", "2027-04-22T21:45:00Z"])
      await remindAt(instant);
    expect([await remindersTo(cancelled), await remindersTo(lastMinute)]).toEqual([[], []]);
  });

  test("that were delayed past an extension do not tell the driver to leave", async () => {
    const booking = await paidBooking(context, afternoon);
    context.clock.set("2027-04-22T15:35:00Z");
    await sendReminders(context);
    await extendBooking(context, { ...booking, end_time: "20:00", expected_total: "0.00" });
    expect(await remindersTo(booking)).toEqual([]);
  });

  test("come half an hour before the end, and again for the new end of an extended stay", async () => {
    const booking = await paidBooking(context, afternoon);
    await remindAt("2027-04-22T15:29:00Z");
    expect(await remindersTo(booking)).toEqual([]);
    await remindAt("2027-04-22T15:35:00Z");
    await extendBooking(context, { ...booking, end_time: "20:00", expected_total: "0.00" });
    await remindAt("2027-04-22T17:35:00Z");
    expect(await remindersTo(booking)).toEqual([
      expect.stringContaining("18:00"),
      expect.stringContaining("20:00"),
    ]);
  });
});

describe("find my bookings", () => {
  const find = (email, address) => findMyBookings(context, { email, language: "nl" }, { address });

  test("mails the links of paid bookings, and answers the same for an unknown address", async () => {
    const paid = await paidBooking(context);
    await holdBooking(context, { email: paid.email });
    await runJobs(context);
    expect(await find(` ${paid.email.toUpperCase()}`, "192.0.2.1")).toEqual(
      await find("stranger@example.com", "192.0.2.1"),
    );
    expect((await mailsTo(context, paid.email)).at(-1).links).toEqual([
      `https://oprit.test/nl/bookings/${paid.pass}`,
    ]);
    expect(await mailsTo(context, "stranger@example.com")).toEqual([]);
  });

  test("is limited for each e-mail address, known or not, and for each caller", async () => {
    for (const count of [1, 2, 3]) await find("flooded@example.com", `198.51.100.${count}`);
    await expect(find("flooded@example.com", "198.51.100.4")).rejects.toThrow("rate_limited");
    for (let count = 0; count < 10; count++) await find(`${count}@example.com`, "203.0.113.1");
    await expect(find("more@example.com", "203.0.113.1")).rejects.toThrow("rate_limited");
  });
});

test("the owner's mails link to the booking, and each change mail says what changed", async () => {
  const ownerEmail = "told@example.com";
  const spot = await addSpot(context, { ownerEmail });
  await context.db.update(users).set({ language: "en" }).where(eq(users.email, ownerEmail));
  const booking = await paidBooking(context, { spot, ...afternoon });
  await changePlate(context, { ...booking, plate: "2-XYZ-987" });
  await extendBooking(context, { pass: booking.pass, end_time: "24:00", expected_total: "0.00" });

  const texts = (await mailsTo(context, ownerEmail)).map(({ text }) => text);
  for (const text of texts) expect(text).toContain(`/en/owner/bookings/${booking.id}`);
  expect(texts.flatMap((text) => text.match(/^The driver is .*/gm) ?? []).sort()).toEqual([
    "The driver is coming in another car: 2-XYZ-987 instead of 1-ABC-123.",
    "The driver is staying longer: until Thu 22 April, 24:00 instead of Thu 22 April, 18:00.",
  ]);
  expect(texts).toHaveLength(3);
});
