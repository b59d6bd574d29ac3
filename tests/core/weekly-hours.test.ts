import fc from "fast-check";
import { expect, test } from "vitest";
import { periodOf } from "@/lib/core/stay";
import { readingsOfHours, readOpeningHours } from "@/lib/core/typed-hours";
import { isOpenDuring, writeOpeningHours } from "@/lib/core/weekly-hours";

test.each([
  ["", null],
  ["24/7", null],
  ["Mo-Su 00:00-24:00", null],
  ["mo – fr 8:00 - 17:30 ;", "Mo-Fr 08:00-17:30"],
  ["Mo-Fr 08:00-17:30; Sa,Su 00:00-24:00", "Mo-Fr 08:00-17:30; Sa-Su 00:00-24:00"],
  ["19:00-07:00", "Mo-Su 00:00-07:00,19:00-24:00"],
  ["Mo 12:00-10:00", "Mo 12:00-24:00; Tu 00:00-10:00"],
  ["Su 19:00-07:00", "Mo 00:00-07:00; Su 19:00-24:00"],
  ["Sa-Mo 08:00-12:00, 13:00-00:00", "Mo 08:00-12:00,13:00-24:00; Sa-Su 08:00-12:00,13:00-24:00"],
  ["Mo-Fr 08:00-18:00; We 08:00-12:00", "Mo-Tu 08:00-18:00; We 08:00-12:00; Th-Fr 08:00-18:00"],
  ["ma-vr 8-18, wo 8-12", "Mo-Tu 08:00-18:00; We 08:00-12:00; Th-Fr 08:00-18:00"],
  ["24/7; Su 10:00-16:00", "Mo-Sa 00:00-24:00; Su 10:00-16:00"],
  [
    "Mo-Fr 18:00-08:00; Sa,Su 00:00-24:00",
    "Mo 18:00-24:00; Tu-Fr 00:00-08:00,18:00-24:00; Sa-Su 00:00-24:00",
  ],
  ["Mo-Sa 08:00-18:00; Su off", "Mo-Sa 08:00-18:00"],
  ["08:00-18:00; Sa,Su closed", "Mo-Fr 08:00-18:00"],
  ["Fr-Su 19:00-07:00; Su off", "Fr 19:00-24:00; Sa 00:00-07:00,19:00-24:00"],
  ["Mo 08:00-18:00; Mo 12:00-13:00 off", "Mo 08:00-12:00,13:00-18:00"],
  ["Mo 08:00-18:00; Mo 07:00-09:00 off", "Mo 09:00-18:00"],
  ["Mo-Su 00:00-23:59", null],
  ["24h/24 et 7j/7", null],
  ["24 uur op 24", null],
  ["altijd open", null],
  ["ma-vr 08:00-18:00", "Mo-Fr 08:00-18:00"],
  ["Van maandag t/m vrijdag: 8u30 tot 18u\nzat. 9.00-12.00 uur", "Mo-Fr 08:30-18:00; Sa 09:00-12:00"],
  ["weekdagen 8-12 en 13-18, weekend 24u", "Mo-Fr 08:00-12:00,13:00-18:00; Sa-Su 00:00-24:00"],
  ["ma-vr 8-18; Sa 9-12", "Mo-Fr 08:00-18:00; Sa 09:00-12:00"],
  ["Mo-Fr 10h00-20h00", "Mo-Fr 10:00-20:00"],
  ["ma-ve 8h-24h", "Tu-Fr 08:00-24:00"],
  ["ma 7h30-1h; je 8 h 15 - 18 h", "Tu 07:30-24:00; We 00:00-01:00; Th 08:15-18:00"],
  ["Du lundi au samedi de 8h à minuit, fermé le dimanche", "Mo-Sa 08:00-24:00"],
  ["tous les jours 7h-22h sauf dimanche", "Mo-Sa 07:00-22:00"],
  ["8h-18h du lundi au vendredi", "Mo-Fr 08:00-18:00"],
  ["Mo.–Do. 8–18 Uhr, So. geschlossen", "Mo-Th 08:00-18:00"],
  ["Di bis Fr von 8.30 bis 17 Uhr", "Tu-Fr 08:30-17:00"],
  ["Mon-Fri 9am-5:30 p.m. Sat 1-5pm", "Mo-Fr 09:00-17:30; Sa 13:00-17:00"],
  ["Mo 0800-1800; Tu 08:00:00-18:00:00", "Mo-Tu 08:00-18:00"],
])("%j is read as %j", (typed, tidy) => {
  expect(writeOpeningHours(readOpeningHours(typed))).toBe(tidy);
});

test.each([
  "Mo-Fr",
  "werktags 08:00-17:00",
  "Mo 08:10-17:00",
  "Mo 08:00-17:10",
  "Mo 08:00-25:00",
  "Mo 08:75-17:00",
  "Mo 08:00",
  "Mo 08:00-12:00-18:00",
  "Mo-We-Fr 08:00-09:00",
  "Mo-Fr 08:00-18:00; PH off",
  "Apr-Oct 08:00-18:00",
  "Su off",
  "open",
  ";",
])("%j is not understood", (typed) => expect(readingsOfHours(typed)).toEqual([]));

test.each([
  [
    "Mo-Tu 08:00-12:00; Tu 14:00-18:00",
    "Mo 08:00-12:00; Tu 14:00-18:00",
    "Mo 08:00-12:00; Tu 08:00-12:00,14:00-18:00",
  ],
  ["Mo 08:00-12:00; Mo 12:00-18:00", "Mo 12:00-18:00", "Mo 08:00-18:00"],
  ["Su off; 08:00-18:00", "Mo-Su 08:00-18:00", "Mo-Sa 08:00-18:00"],
  ["ma 08:00-12:00", "Mo 08:00-12:00", "Tu 08:00-12:00"],
  ["Mon 9-5", "Mo 09:00-24:00; Tu 00:00-05:00", "Mo 09:00-17:00"],
])("%j may mean %j or %j", (typed, ...readings) => {
  expect(readingsOfHours(typed).map(writeOpeningHours)).toEqual(readings);
  expect(readOpeningHours(typed)).toBeUndefined();
});

test("any hours are written so that they read back the same", () => {
  const runs = fc.array(fc.integer({ min: 1, max: 150 }), { minLength: 1, maxLength: 20 });
  fc.assert(
    fc.property(runs, (lengths) => {
      const mask = lengths.map((length, index) => (index % 2 ? "0" : "1").repeat(length)).join("");
      const week = mask.padEnd(672, "0").slice(0, 672);
      expect(readOpeningHours(writeOpeningHours(week))).toBe(week);
    }),
    { seed: 3 },
  );
});

test("any hours mean the same in the days and times of each language", () => {
  const spellings = [
    ["maandag dinsdag woensdag donderdag vrijdag zaterdag zondag", "u", " tot "],
    ["lun. mar. mer. jeu. ven. sam. dim.", "h", " à "],
    ["Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag", ".", " bis "],
    ["Mon Tues Wed Thurs Fri Sat Sun", ":", " – "],
  ];
  const quarters = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(quarters, fc.constantFrom(...spellings), (lengths, [names, mark, until]) => {
      const mask = lengths.map((length, index) => (index % 2 ? "0" : "1").repeat(length)).join("");
      const week = mask.padEnd(672, "0").slice(0, 672);
      const typed = writeOpeningHours(week)
        .replace(/[A-Z][a-z]/g, (day) => names.split(" ")["MoTuWeThFrSaSu".indexOf(day) / 2])
        .replaceAll(":", mark)
        .replaceAll("-", until);
      expect(readOpeningHours(typed)).toBe(week);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test.each([
  ["Mo-Fr 08:00-17:30", "2027-04-20", "08:00", "2027-04-20", "17:30", true],
  ["Mo-Fr 08:00-17:30", "2027-04-20", "17:00", "2027-04-20", "18:00", false],
  ["Mo-Fr 08:00-17:30", "2027-04-20", "09:00", "2027-04-21", "12:00", false],
  ["Su 19:00-07:00", "2027-04-25", "22:00", "2027-04-26", "07:00", true],
  ["Sa 19:00-07:00", "2027-03-27", "19:00", "2027-03-28", "07:00", true],
  ["Sa 19:00-07:00", "2027-10-30", "19:00", "2027-10-31", "07:00", true],
  ["Sa 19:00-07:00", "2027-10-30", "19:00", "2027-10-31", "07:15", false],
])("%s, from %s %s to %s %s: %s", (hours, from, start_time, to, end_time, open) => {
  expect(isOpenDuring(readOpeningHours(hours), [periodOf({ from, to, start_time, end_time })])).toBe(open);
});
