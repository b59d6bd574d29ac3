import fc from "fast-check";

export const dayAfter = (day, count) =>
  new Date(Date.parse(day) + count * 86_400_000).toISOString().slice(0, 10);

export const timeOfQuarter = (quarter) =>
  `${String(Math.floor(quarter / 4)).padStart(2, "0")}:${String((quarter % 4) * 15).padStart(2, "0")}`;

/** Valid stays that start within `spreadDays` of `firstDay`: whole days, a few hours, or days with hours. */
export function anyStay(firstDay, { spreadDays = 14, maxDays = 16 } = {}) {
  const start = fc.nat(spreadDays).map((offset) => dayAfter(firstDay, offset));
  const whole = fc
    .tuple(start, fc.oneof(fc.nat(1), fc.nat(maxDays - 1)))
    .map(([from, more]) => ({ from, to: dayAfter(from, more), start_time: null, end_time: null }));
  const timed = fc
    .tuple(
      start,
      fc.nat(95),
      fc.oneof(fc.integer({ min: 4, max: 40 }), fc.integer({ min: 4, max: maxDays * 96 })),
    )
    .map(([from, first, length]) => ({
      from,
      to: dayAfter(from, Math.floor((first + length - 1) / 96)),
      start_time: timeOfQuarter(first),
      end_time: timeOfQuarter(((first + length - 1) % 96) + 1),
    }));
  return fc.oneof(whole, timed);
}

/** Valid requests for weekly patterns that start within `spreadDays` of `firstDay`, away from the hour that spring skips. */
export function anyPattern(firstDay, { spreadDays = 14, maxWeeks = 10 } = {}) {
  const quarter = fc.nat(95).filter((number) => number < 8 || number > 11);
  const times = fc
    .tuple(quarter, quarter)
    .filter(([start, end]) => (end - start + 95) % 96 >= 7)
    .map(([start, end]) => ({ start_time: timeOfQuarter(start), end_time: timeOfQuarter(end || 96) }));
  return fc
    .tuple(
      fc.nat(spreadDays),
      fc.integer({ min: 7, max: maxWeeks * 7 }),
      fc.subarray(["mo", "tu", "we", "th", "fr", "sa", "su"], { minLength: 1 }),
      fc.oneof(fc.constant({ start_time: null, end_time: null }), times),
    )
    .map(([offset, days, weekdays, hours]) => ({
      from: dayAfter(firstDay, offset),
      to: dayAfter(firstDay, offset + days - 1),
      ...hours,
      weekdays,
    }));
}

/** Valid requests for monthly stays: day and night, or a pattern. */
export function anyMonthly(firstDay, { spreadDays = 14 } = {}) {
  return fc.tuple(anyPattern(firstDay, { spreadDays }), fc.nat(2)).map(([{ to, ...pattern }, kind]) => ({
    ...(kind === 0 ? { from: pattern.from } : pattern),
    monthly: true,
  }));
}
