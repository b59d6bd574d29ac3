// @ts-check
// The thread in which one calendar is read. Plain JavaScript, so that it runs alike from source and installed.
// No title leaves it, not even in an error.
import { hash } from "node:crypto";
import { parentPort, workerData } from "node:worker_threads";
import ICAL from "ical.js";
import { margin, Refusal, timesOfSeries } from "./event-times.mjs";

/** @import { Occurrence, Reading, ReadRequest } from "./read-calendar" */
/** @typedef {InstanceType<typeof ICAL.Component>} Component */

/** @type {ReadRequest} */
const request = workerData;
const { filter, limits } = request;

/** Descriptions and places are most of a file, and where providers break the format. */
const neededLine =
  /^(BEGIN|END|PRODID|UID|SEQUENCE|SUMMARY|STATUS|TRANSP|X-MICROSOFT-CDO-BUSYSTATUS|DTSTART|DTEND|DURATION|RRULE|RDATE|EXDATE|RECURRENCE-ID|TZID|TZOFFSETFROM|TZOFFSETTO)[:;].*/gim;

// Takes a date that is not marked as one.
ICAL.design.strict = false;

const words = filter.words.map(plain);
const longAgo = new Date(request.from - margin).toISOString();

try {
  parentPort?.postMessage(read());
} catch (error) {
  parentPort?.postMessage(error instanceof Refusal ? error.problem : "damaged");
}

/** @returns {Reading} */
function read() {
  const events = parseCalendars(request.file).flatMap(eventsOf);
  const budget = { repeats: limits.repeats };
  /** @type {Occurrence[]} */
  const occurrences = [];
  for (const [id, series] of groupById(events)) {
    // Her own bookings, copied into her calendar. They would keep their days closed after a cancellation.
    if (id.endsWith("@oprit")) continue;
    if (series.every(isLongPast)) continue;
    for (const { start, end } of timesOfSeries(series, { ...request, counts, budget })) {
      occurrences.push({ event: hash("sha256", id, "base64url").slice(0, 16), start, end });
      if (occurrences.length > limits.occurrences) throw new Refusal("too_many_events");
    }
  }
  return { isEmpty: events.length === 0, occurrences };
}

/** @param {Uint8Array} file */
function parseCalendars(file) {
  // A line may be folded in the middle of a character.
  const unfolded = Buffer.from(file)
    .toString("latin1")
    .replace(/(\r\n|\r|\n)[ \t]/g, "");
  const text = new TextDecoder().decode(Buffer.from(unfolded, "latin1")).trim();
  if (text === "") throw new Refusal("empty");
  if (!/^BEGIN:VCALENDAR/i.test(text))
    throw new Refusal(/<(!doctype html|html)/i.test(text.slice(0, 1000)) ? "web_page" : "not_a_calendar");

  const lines = (text.match(neededLine) ?? []).map((line) => line.trimEnd());
  if (lines.at(-1)?.toUpperCase() !== "END:VCALENDAR") throw new Refusal("damaged");
  const parsed = ICAL.parse(lines.join("\r\n"));
  /** @type {Component[]} */
  const calendars = (parsed[0] === "vcalendar" ? [parsed] : parsed).map(
    (/** @type {unknown[]} */ calendar) => new ICAL.Component(calendar),
  );
  if (calendars.some((calendar) => textOf(calendar, "prodid").includes("//Oprit//")))
    throw new Refusal("own_feed");
  return calendars;
}

/**
 * Under a parent that holds only the zones: for each time in a zone that it lacks, the library searches all of it.
 * @param {Component} calendar
 */
function eventsOf(calendar) {
  const zones = calendar.getAllSubcomponents("vtimezone").map((zone) => zone.toJSON());
  const parent = new ICAL.Component(["vcalendar", [], zones]);
  return calendar.getAllSubcomponents("vevent").map((event) => new ICAL.Component(event.toJSON(), parent));
}

/**
 * Most of a calendar is. Its text tells so far sooner than the library's dates.
 * @param {Component} event
 */
function isLongPast(event) {
  const isOld = (/** @type {string} */ name) => event.getFirstProperty(name)?.toJSON()[3] < longAgo;
  return isOld("dtstart") && isOld("dtend") && !event.hasProperty("rrule") && !event.hasProperty("rdate");
}

/**
 * An event with its changed repeats. Where a file holds several versions of one, only the latest.
 * @param {Component[]} events
 */
function groupById(events) {
  const idOf = (/** @type {Component} */ event) => textOf(event, "uid") || event.toString();
  const keyOf = (/** @type {Component} */ event) => `${idOf(event)} ${textOf(event, "recurrence-id")}`;
  const versionOf = (/** @type {Component} */ event) => Number(textOf(event, "sequence"));
  /** @type {Map<string, number>} */
  const latest = new Map();
  for (const event of events)
    latest.set(keyOf(event), Math.max(versionOf(event), latest.get(keyOf(event)) ?? 0));

  /** @type {Map<string, Component[]>} */
  const groups = new Map();
  for (const event of events) {
    if (versionOf(event) < (latest.get(keyOf(event)) ?? 0)) continue;
    const group = groups.get(idOf(event)) ?? [];
    group.push(event);
    groups.set(idOf(event), group);
  }
  return groups;
}

/**
 * @param {Component} event
 * @param {Component} original The event of which it is a changed repeat, or itself.
 */
function counts(event, original) {
  const says = (/** @type {string} */ name) => textOf(event, name).toUpperCase();
  if ([event, original].some((one) => textOf(one, "status").toUpperCase() === "CANCELLED")) return false;
  if (filter.counts === "all") return true;
  if (filter.counts === "busy")
    return says("transp") !== "TRANSPARENT" && says("x-microsoft-cdo-busystatus") !== "FREE";
  const title = plain(textOf(event, "summary") || textOf(original, "summary"));
  return words.some((word) => title.includes(word));
}

/**
 * @param {Component} component
 * @param {string} name
 */
function textOf(component, name) {
  return String(component.getFirstPropertyValue(name) ?? "");
}

/**
 * Without capitals, accents or a phone's curly apostrophe.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/’/g, "'").replace(/\s+/g, " ").toLowerCase();
}
