// @ts-check
// When an event takes place. ical.js follows the rules on the wall clock, and each time then gets its zone here,
// because the library knows only the zones that a file spells out.
import { parseDateTime, toZoned } from "@internationalized/date";
import ICAL from "ical.js";
import windowsZones from "windows-iana";

/** @import { CalendarProblem } from "./calendar-problem" */
/** @typedef {InstanceType<typeof ICAL.Component>} Component */
/** @typedef {InstanceType<typeof ICAL.Recur>} Rule */
/** @typedef {InstanceType<typeof ICAL.Time>} Time */
/**
 * @typedef {object} Moment A time as it is written.
 * @property {number} wall What the clock shows, in milliseconds as if that were UTC.
 * @property {boolean} isDate
 * @property {string} zone
 */
/**
 * @typedef {object} Scope
 * @property {number} from
 * @property {number} until
 * @property {string} homeZone
 * @property {(event: Component, original: Component) => boolean} counts
 * @property {{ repeats: number }} budget Shared by all events of a file.
 */

const dayMs = 86_400_000;
/** More than any zone is away from UTC. */
export const margin = 2 * dayMs;
/** @type {Record<string, number>} */
const daysPerStep = { DAILY: 1, WEEKLY: 7 };

export class Refusal extends Error {
  /** @param {CalendarProblem} problem */
  constructor(problem) {
    super(problem);
    this.problem = problem;
  }
}

/**
 * The times that count of one event and its changed repeats, as far as they touch the scope.
 * @param {Component[]} series
 * @param {Scope} scope
 */
export function* timesOfSeries(series, scope) {
  const changes = series.filter((event) => event.hasProperty("recurrence-id"));
  const originals = series.filter((event) => !event.hasProperty("recurrence-id"));
  for (const original of originals) yield* timesOfRepeats(original, changes, scope);
  for (const change of changes) {
    const start = startOf(change, scope);
    if (start && scope.counts(change, originals[0] ?? change)) yield* timeOf(change, start, scope);
  }
}

/**
 * @param {Component} original
 * @param {Component[]} changes
 * @param {Scope} scope
 */
function* timesOfRepeats(original, changes, scope) {
  const first = startOf(original, scope);
  const onward = changesOnward(changes, scope);
  if (!first || ![original, ...onward.map(({ event }) => event)].some((one) => scope.counts(one, original)))
    return;
  const reach = Math.max(0, ...onward.map(({ event, shift }) => Math.abs(shift) + lengthOf(event, scope)));
  const near = {
    from: scope.from - margin - reach - lengthOf(original, scope),
    until: scope.until + margin + reach,
  };

  /** @type {((start: Moment) => boolean) | undefined} */
  let isLeftOut;
  for (const start of startsOf(original, first, near, scope)) {
    isLeftOut ??= leftOutOf(original, changes, first, scope);
    if (isLeftOut(start)) continue;
    const instant = instantOf(start, original);
    const { event = original, shift = 0 } = onward.findLast(({ since }) => since <= instant) ?? {};
    if (scope.counts(event, original)) yield* timeOf(event, { ...start, wall: start.wall + shift }, scope);
  }
}

/**
 * The changes that also hold for all later repeats, earliest first.
 * @param {Component[]} changes
 * @param {Scope} scope
 */
function changesOnward(changes, scope) {
  return changes
    .filter((event) => event.getFirstProperty("recurrence-id")?.getParameter("range") === "THISANDFUTURE")
    .flatMap((event) =>
      momentsOf(event, "recurrence-id", scope).map((was) => {
        const since = instantOf(was, event);
        const start = startOf(event, scope) ?? was;
        const shift = start.zone === was.zone ? start.wall - was.wall : instantOf(start, event) - since;
        return { event, since, shift };
      }),
    )
    .sort((one, other) => one.since - other.since);
}

/**
 * @param {Component} event
 * @param {Moment} first
 * @param {{ from: number, until: number }} near
 * @param {Scope} scope
 * @returns {Generator<Moment & { end?: Moment }>}
 */
function* startsOf(event, first, near, scope) {
  const isNear = (/** @type {number} */ wall) => wall >= near.from && wall <= near.until;
  if (isNear(first.wall)) yield first;
  yield* momentsOf(event, "rdate", scope).filter(({ wall, end }) => end || isNear(wall));

  for (const property of event.getAllProperties("rrule")) {
    const rule = /** @type {Rule} */ (property.getFirstValue());
    const last = rule.until ? momentOf(rule.until, first.zone) : undefined;
    if (!rule.freq || (last && last.wall < near.from)) continue;
    for (const wall of repeatsOf(rule, first, near, scope)) {
      if (wall < near.from || wall === first.wall) continue;
      if (last && isAfter({ ...first, wall }, last, event)) break;
      yield { ...first, wall };
    }
  }
}

/**
 * A rule's times on the wall clock, whatever its `UNTIL`. Some that lie before `near` may be missing.
 * @param {Rule} rule
 * @param {Moment} first
 * @param {{ from: number, until: number }} near
 * @param {Scope} scope
 */
function* repeatsOf(rule, first, near, { budget }) {
  // What repeats by days or weeks, and is not counted, need not be followed through the years gone by.
  const step = rule.count ? 0 : (daysPerStep[rule.freq] ?? 0) * rule.interval * dayMs;
  const skipped = step && Math.max(0, Math.floor((near.from - first.wall) / step) - 1) * step;
  const endless = Object.assign(rule.clone(), { until: null, count: null });
  const repeats = endless.iterator(floatingTime(first.wall + skipped, first.isDate));
  let left = rule.count || Number.POSITIVE_INFINITY;
  for (let next = repeats.next(); next && left > 0 && wallOf(next) <= near.until; next = repeats.next()) {
    if (--budget.repeats < 0) throw new Refusal("too_many_events");
    if (!isOnItsDay(next, rule, first)) continue;
    left--;
    yield wallOf(next);
  }
}

/**
 * ical.js turns 29 February into 1 March, and ignores the `BYSETPOS` with which Outlook says "the 30th, or else the
 * month's last day".
 * @param {Time} time
 * @param {Rule} rule
 * @param {Moment} first
 */
function isOnItsDay(time, { freq, parts }, first) {
  if (parts.BYDAY || parts.BYYEARDAY || parts.BYWEEKNO) return true;
  const named = parts.BYMONTHDAY ?? (freq === "YEARLY" ? [new Date(first.wall).getUTCDate()] : undefined);
  if (!named) return true;
  const length = ICAL.Time.daysInMonth(time.month, time.year);
  const days = named
    .map((day) => (day < 0 ? length + 1 + day : day))
    .filter((day) => day <= length)
    .sort((one, other) => one - other);
  return (parts.BYSETPOS?.map((place) => days.at(place > 0 ? place - 1 : place)) ?? days).includes(time.day);
}

/**
 * @param {Moment} start
 * @param {Moment} last
 * @param {Component} event
 */
function isAfter(start, last, event) {
  return last.isDate ? start.wall >= last.wall + dayMs : instantOf(start, event) > instantOf(last, event);
}

/**
 * Tells the repeats that were deleted or changed. Outlook names those of an all-day event by a midnight.
 * @param {Component} event
 * @param {Component[]} changes
 * @param {Moment} first
 * @param {Scope} scope
 */
function leftOutOf(event, changes, first, scope) {
  // An exception without a zone is on the event's own clock.
  const onItsClock = { ...scope, homeZone: first.zone };
  const named = [
    ...momentsOf(event, "exdate", onItsClock),
    ...changes.flatMap((change) => momentsOf(change, "recurrence-id", onItsClock)),
  ];
  const dayOf = (/** @type {Moment} */ { wall }) => Math.floor(wall / dayMs);
  const isDay = (/** @type {Moment} */ { isDate, wall }) => isDate || (first.isDate && wall % dayMs === 0);
  const days = new Set(named.filter(isDay).map(dayOf));
  const instants = new Set(named.filter((one) => !isDay(one)).map((one) => instantOf(one, event)));
  return (/** @type {Moment} */ start) => days.has(dayOf(start)) || instants.has(instantOf(start, event));
}

/**
 * The event's time if it starts then, or nothing outside the scope. One without a length takes a moment.
 * @param {Component} event
 * @param {Moment & { end?: Moment }} start
 * @param {Scope} scope
 */
function timeOf(event, start, scope) {
  const roughEnd = start.end?.wall ?? start.wall + lengthOf(event, scope);
  if (start.wall > scope.until + margin || roughEnd < scope.from - margin) return [];
  const [from = 0, until = 0] = [
    instantOf(start, event),
    start.end ? instantOf(start.end, event) : endOf(event, start, scope),
  ].sort((one, other) => one - other);
  const end = until > from ? until : from + 1;
  return from < scope.until && end > scope.from ? [{ start: from, end }] : [];
}

/**
 * Each repeat ends when the clock shows what the first one's did, also in a night in which the clocks change.
 * @param {Component} event
 * @param {Moment} start
 * @param {Scope} scope
 */
function endOf(event, start, scope) {
  const after = (/** @type {number} */ length) => instantOf({ ...start, wall: start.wall + length }, event);
  const first = startOf(event, scope) ?? start;
  const [end] = momentsOf(event, "dtend", scope);
  if (first.isDate) return after(Math.max(dayMs, lengthOf(event, scope)));
  if (end?.zone === first.zone) return after(end.wall - first.wall);
  if (end) return after(0) + instantOf(end, event) - instantOf(first, event);
  // The days of a duration go by the clock, and its hours do not.
  const duration = durationOf(event);
  const days = (duration.weeks * 7 + duration.days) * dayMs;
  return after(days) + Math.abs(duration.toSeconds()) * 1000 - days;
}

/**
 * On the wall clock.
 * @param {Component} event
 * @param {Scope} scope
 */
function lengthOf(event, scope) {
  const [start, [end]] = [startOf(event, scope), momentsOf(event, "dtend", scope)];
  return Math.abs(start && end ? end.wall - start.wall : durationOf(event).toSeconds() * 1000);
}

/** @param {Component} event */
function durationOf(event) {
  const duration = event.getFirstPropertyValue("duration");
  return duration instanceof ICAL.Duration ? duration : ICAL.Duration.fromSeconds(0);
}

/**
 * @param {Component} event
 * @param {Scope} scope
 */
function startOf(event, scope) {
  return momentsOf(event, "dtstart", scope)[0];
}

/**
 * @param {Component} event
 * @param {string} name
 * @param {Scope} scope
 * @returns {(Moment & { end?: Moment })[]}
 */
function momentsOf(event, name, { homeZone }) {
  return event.getAllProperties(name).flatMap((property) =>
    property.getValues().map((value) => {
      const zone = (!value.isDate && property.getFirstParameter("tzid")) || homeZone;
      return value instanceof ICAL.Period
        ? { ...momentOf(value.start, zone), end: momentOf(value.getEnd(), zone) }
        : momentOf(value, zone);
    }),
  );
}

/**
 * @param {Time} time
 * @param {string} zone
 * @returns {Moment}
 */
function momentOf(time, zone) {
  const isUtc = !time.isDate && time.zone === ICAL.Timezone.utcTimezone;
  return { wall: wallOf(time), isDate: time.isDate, zone: isUtc ? "UTC" : zone };
}

/** @param {Time} time */
function wallOf({ year, month, day, hour, minute, second }) {
  return Date.UTC(year, month - 1, day, hour, minute, second);
}

/** @param {number} wall */
const written = (wall) => new Date(wall).toISOString().slice(0, 19);

/**
 * @param {number} wall
 * @param {boolean} isDate
 */
function floatingTime(wall, isDate = false) {
  return isDate
    ? ICAL.Time.fromDateString(written(wall).slice(0, 10))
    : ICAL.Time.fromDateTimeString(written(wall));
}

/**
 * A zone's name outranks the file's own definition of it, which is often cut short or out of date.
 * @param {Moment} moment
 * @param {Component} event
 */
function instantOf({ wall, zone }, event) {
  if (zone === "UTC") return wall;
  const known = knownZone(zone, event);
  if (known)
    return toZoned(parseDateTime(written(wall)), known, "compatible")
      .toDate()
      .getTime();
  const defined = event.getTimeZoneByID(zone);
  if (!defined) throw new Refusal("unknown_zone");
  return wall - defined.utcOffset(floatingTime(wall)) * 1000;
}

/** @type {Map<string, string | undefined>} */
const knownZones = new Map();

/**
 * By its Windows name or its own, which some programs put behind a path.
 * @param {string} name
 * @param {Component} event
 */
function knownZone(name, event) {
  if (!knownZones.has(name)) {
    const names = [...windowsZones.findIana(name, "001"), name, name.split("/").slice(-2).join("/")];
    knownZones.set(name, names.find(isZone) ?? (event.getTimeZoneByID(name) ? undefined : zoneOfLabel(name)));
  }
  return knownZones.get(name);
}

/**
 * Outlook also writes what its menu shows: "(UTC+01:00) Brussels, Copenhagen", "(UTC-05:00) Eastern Time (US & Canada)".
 * @param {string} label
 */
function zoneOfLabel(label) {
  const places = /^\((?:UTC|GMT)[^)]*\) (.+)/.exec(label)?.[1] ?? "";
  const cities = places.split(", ").map((city) => city.replaceAll(" ", "_"));
  return (
    windowsZones.findIana(places.replace(" Time (US & Canada)", " Standard Time"), "001")[0] ??
    Intl.supportedValuesOf("timeZone").find((zone) => cities.some((city) => zone.endsWith(`/${city}`)))
  );
}

/** @param {string} timeZone */
function isZone(timeZone) {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}
