import fc from "fast-check";

const dayAfter = (day, count) => new Date(Date.parse(day) + count * 86_400_000).toISOString().slice(0, 10);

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
