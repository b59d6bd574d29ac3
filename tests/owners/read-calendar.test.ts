import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, test } from "vitest";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { parseCalendarAddress } from "@/lib/owners/linked-calendars/calendar-address";
import { fetchCalendar } from "@/lib/owners/linked-calendars/fetch-calendar";
import { calendarLimits } from "@/lib/owners/linked-calendars/limits";
import { publicHolidays } from "@/lib/owners/linked-calendars/public-holidays";
import { readCalendar } from "@/lib/owners/linked-calendars/read-calendar";
import { allDay, calendarFile, event, startProvider } from "../support/calendar-provider";

// In 2027 the clocks change on 28 March and 31 October.
const year = periodOf(wholeDays("2027-01-01", "2027-12-31"));
const everything = { counts: "all", words: [] };
const utc = (instant) => new Date(instant).toISOString().slice(5, 16);

async function closed(file, filter = everything, limits = {}) {
  const { occurrences } = await readCalendar(Buffer.from(file), filter, year, {
    ...calendarLimits,
    ...limits,
  });
  return occurrences.map(({ start, end }) => `${utc(start)} ${utc(end)}`);
}

const at = (start, end, zone = "Europe/Brussels") => [
  `DTSTART;TZID=${zone}:${start}00`,
  `DTEND;TZID=${zone}:${end}00`,
];

const customZone = `BEGIN:VTIMEZONE
TZID:Customized Time Zone
BEGIN:STANDARD
DTSTART:16010101T030000
TZOFFSETFROM:+0200
TZOFFSETTO:+0100
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010101T020000
TZOFFSETFROM:+0100
TZOFFSETTO:+0200
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3
END:DAYLIGHT
END:VTIMEZONE`;

describe("reading", () => {
  test("a repeat keeps its hour across both clock changes, however its zone is written", async () => {
    const rule = "RRULE:FREQ=YEARLY;BYMONTH=3,10;BYMONTHDAY=27,31";
    const zones = [
      "Europe/Brussels",
      "Romance Standard Time",
      "Customized Time Zone",
      '"(UTC+01:00) Brussels, Copenhagen, Madrid, Paris"',
      "/mozilla.org/20070129_1/Europe/Brussels",
    ];
    const events = zones.map((zone) => event(...at("20200327T0905", "20200327T0950", zone), rule));
    const floating = event("DTSTART:20200327T090500", "DURATION:PT45M", rule);
    const hours = [
      "03-27T08:00 03-27T09:00",
      "03-31T07:00 03-31T08:00",
      "10-27T07:00 10-27T08:00",
      "10-31T08:00 10-31T09:00",
    ];
    expect(await closed(calendarFile(customZone, ...events, floating))).toEqual(
      hours.flatMap((hour) => Array(6).fill(hour)),
    );
  });

  test("days and nights are as long as the clocks make them, and other zones keep their own changes", async () => {
    const file = calendarFile(
      event(...at("20270315T0900", "20270315T1000", "America/New_York")),
      event(...at("20270320T2200", "20270321T0600"), "RRULE:FREQ=WEEKLY;COUNT=2"),
      allDay("2027-03-28"),
      event(...at("20270328T0230", "20270328T0400")),
      event("DTSTART:20270601T100700Z"),
      allDay("2027-10-30", "DTEND;VALUE=DATE:20271101"),
      event(...at("20271031T0230", "20271031T0300")),
    );
    expect(await closed(file)).toEqual([
      "03-15T13:00 03-15T14:00",
      "03-20T21:00 03-21T05:00",
      "03-27T21:00 03-28T04:00",
      "03-27T23:00 03-28T22:00",
      "03-28T01:30 03-28T02:00",
      "06-01T10:00 06-01T10:15",
      "10-29T22:00 10-31T23:00",
      "10-31T00:30 10-31T02:00",
    ]);
  });

  test("repeats can be deleted, moved, cancelled, added and changed from then on", async () => {
    const instead = (day, range = "") => `RECURRENCE-ID${range};TZID=Europe/Brussels:2027${day}T090000`;
    const file = calendarFile(
      event("UID:a", instead("0511"), ...at("20270512T1400", "20270512T1500")),
      event(
        "UID:a",
        ...at("20270503T0900", "20270503T1000"),
        "RRULE:FREQ=WEEKLY;BYDAY=MO,TU;UNTIL=20270525T070000Z",
        "EXDATE:20270504T070000Z",
        "EXDATE;VALUE=DATE:20270510",
        "RDATE;TZID=Europe/Brussels:20270507T090000",
      ),
      event("UID:a", instead("0517"), ...at("20270517T0900", "20270517T1000"), "STATUS:CANCELLED"),
      event("UID:a", instead("0524", ";RANGE=THISANDFUTURE"), ...at("20270524T1100", "20270524T1130")),
      // As Outlook writes a whole day.
      allDay("2027-06-03", "UID:b", "RRULE:FREQ=WEEKLY;UNTIL=20270616T220000Z"),
      allDay("2027-06-11", "UID:b", "RECURRENCE-ID;TZID=Romance Standard Time:20270610T000000"),
      allDay("2027-07-01", "UID:c", "SEQUENCE:1"),
      allDay("2027-07-02", "UID:c", "SEQUENCE:2"),
    );
    expect(await closed(file)).toEqual([
      "05-03T07:00 05-03T08:00",
      "05-07T07:00 05-07T08:00",
      "05-12T12:00 05-12T13:00",
      "05-18T07:00 05-18T08:00",
      "05-24T09:00 05-24T09:30",
      "05-25T09:00 05-25T09:30",
      "06-02T22:00 06-03T22:00",
      "06-10T22:00 06-11T22:00",
      "06-16T22:00 06-17T22:00",
      "07-01T22:00 07-02T22:00",
    ]);
  });

  test("a date that a month or year lacks is skipped, unless the rule names another", async () => {
    const file = calendarFile(
      allDay("2027-01-31", "RRULE:FREQ=MONTHLY;COUNT=3"),
      allDay("2024-02-29", "RRULE:FREQ=YEARLY"),
      allDay("2026-12-30", "RRULE:FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1;COUNT=3"),
    );
    expect((await closed(file)).map((times) => times.slice(12, 17))).toEqual([
      "01-30",
      "01-31",
      "02-28",
      "03-31",
      "05-31",
    ]);
  });

  test("she chooses which events count, and Oprit's own never do", async () => {
    const text = calendarFile(
      allDay("2027-05-01", "SUMMARY:TÉLÉTRAVAIL\\, matin", "TRANSP:TRANSPARENT", "DESCRIPTION:broken\nline"),
      allDay("2027-05-02", "SUMMARY:Dentist", "DESCRIPTION:visite"),
      allDay("2027-05-03", "SUMMARY:Visites", "X-MICROSOFT-CDO-BUSYSTATUS:FREE"),
      allDay("2027-05-04", "SUMMARY:Visite", "STATUS:CANCELLED"),
      allDay("2027-05-05", "SUMMARY:Visite", "UID:owner-K7M2P9@oprit"),
    );
    // With a byte order mark, and folded in the middle of a letter.
    const bytes = Buffer.from(`\ufeff${text}`);
    const cut = bytes.indexOf("É") + 1;
    const file = Buffer.concat([bytes.subarray(0, cut), Buffer.from("\r\n "), bytes.subarray(cut)]);
    const days = async (counts, words = []) =>
      (await closed(file, { counts, words })).map((times) => times.slice(15, 17));
    expect(await days("all")).toEqual(["01", "02", "03"]);
    expect(await days("busy")).toEqual(["02"]);
    expect(await days("words", ["teletravail", "visite"])).toEqual(["01", "03"]);
  });

  const nine = at("20270503T0900", "20270503T1000");
  test.each([
    ["web_page", "<!DOCTYPE html><title>Sign in</title>"],
    ["not_a_calendar", '{"events":[]}'],
    ["empty", "\r\n"],
    ["damaged", calendarFile(event(...nine)).replace("END:VCALENDAR", "")],
    ["damaged", calendarFile(event("DTSTART:soon"))],
    ["unknown_zone", calendarFile(event(...at("20270503T0900", "20270503T1000", "Nowhere")))],
    ["too_many_events", calendarFile(event(...nine, "RRULE:FREQ=MINUTELY")), { occurrences: 100 }],
    [
      "too_many_events",
      calendarFile(event("DTSTART:19700101T000000Z", "RRULE:FREQ=SECONDLY")),
      { repeats: 1000 },
    ],
    [
      "too_many_events",
      calendarFile(event(...nine, "RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30")),
      { readSeconds: 1 },
    ],
  ])("refuses as %s", async (problem, file, limits = {}) => {
    await expect(closed(file, everything, limits)).rejects.toThrow(`calendar_${problem}`);
  });
});

describe("an address", () => {
  const parse = (pasted) =>
    parseCalendarAddress(pasted, { mode: "production", PUBLIC_URL: "https://oprit.test" }).href;

  test.each([
    [" webcal://p12-caldav.icloud.com/published/2/abc\n", "https://p12-caldav.icloud.com/published/2/abc"],
    [
      "<http://outlook.live.com/owa/calendar/a/\nb/calendar.ics>",
      "https://outlook.live.com/owa/calendar/a/b/calendar.ics",
    ],
    [
      "calendar.google.com/calendar/ical/a%40b.be/private-c/basic.ics",
      "https://calendar.google.com/calendar/ical/a%40b.be/private-c/basic.ics",
    ],
  ])("is read as it was pasted: %j", (pasted, address) => expect(parse(pasted)).toBe(address));

  test.each([
    ["web_page", "https://calendar.google.com/calendar/embed?src=a%40b.be"],
    ["web_page", "https://outlook.office365.com/owa/calendar/a/b/calendar.html"],
    ["web_page", "https://www.icloud.com/calendar/"],
    ["own_feed", "webcal://oprit.test/api/calendars/a.ics"],
    ["address", "her@example.com"],
    ["address", "ftp://example.com/a.ics"],
    ["address", "https://her:secret@example.com/a.ics"],
    ["private_address", "https://localhost/a.ics"],
    ["private_address", "https://192.168.1.10/a.ics"],
  ])("is refused as %s: %s", (problem, pasted) => expect(() => parse(pasted)).toThrow(`calendar_${problem}`));
});

describe("fetching", async () => {
  const provider = await startProvider();
  afterAll(provider.close);
  const get = ({ address }, limits = {}) => fetchCalendar(new URL(address), { ...calendarLimits, ...limits });
  const leadsTo = (location) => (response) => response.writeHead(302, { location }).end();

  test("follows a redirect only where the guard allows it, and not for ever", async () => {
    const target = provider.publish("moved");
    expect(Buffer.from(await get(provider.publish(leadsTo(target.address)))).toString()).toBe("moved");
    const withPassword = provider.publish(leadsTo(target.address.replace("//", "//her:secret@")));
    await expect(get(withPassword)).rejects.toThrow("calendar_private_address");
    expect(target.requests).toBe(1);
    const circle = provider.publish(leadsTo("#again"));
    await expect(get(circle)).rejects.toThrow("calendar_unreachable");
    expect(circle.requests).toBe(calendarLimits.redirects + 1);
  });

  function pour(response) {
    response.write(Buffer.alloc(65_536, "X"), (error) => error || setImmediate(pour, response));
  }
  test.each([
    ["too_large", pour, { megabytes: 1 }],
    [
      "too_large",
      (response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(2e6))),
      { megabytes: 1 },
    ],
    ["slow", () => {}, { fetchSeconds: 0.1 }],
    ["slow", (response) => response.write("BEGIN:VCALENDAR"), { fetchSeconds: 0.1 }],
    ["refused", (response) => response.writeHead(404).end(), {}],
    ["unreachable", (response) => response.writeHead(503).end(), {}],
    ["unreachable", (response) => response.destroy(), {}],
  ])("gives up as %s, with no cause that could name the address", async (problem, answer, limits) => {
    const error = await get(provider.publish(answer), limits).catch((thrown) => thrown);
    expect([error.reason, error.cause]).toEqual([`calendar_${problem}`, undefined]);
  });
});

test("the ten public holidays follow Easter", () => {
  expect(
    publicHolidays(2027)
      .map((day) => day.slice(5))
      .join(" "),
  ).toBe("01-01 03-29 05-01 05-06 05-17 07-21 08-15 11-01 11-11 12-25");
  expect(publicHolidays(2028)).toEqual(expect.arrayContaining(["2028-04-17", "2028-05-25", "2028-06-05"]));
});
