import type { Period } from "./stay";

export const overlap = (one: Period, other: Period): boolean =>
  one.start < other.end && other.start < one.end;

/** The parts of `wanted` that none of `held` covers. */
export function outside(wanted: Period[], held: Period[]): Period[] {
  return held.reduce((left, cover) => left.flatMap((period) => without(period, cover)), wanted);
}

function without(period: Period, cover: Period): Period[] {
  if (!overlap(period, cover)) return [period];
  return [
    { start: period.start, end: cover.start },
    { start: cover.end, end: period.end },
  ].filter(({ start, end }) => start < end);
}

/** Makes one of periods that touch. They come earliest first. */
export function joined(periods: Period[]): Period[] {
  const result: Period[] = [];
  for (const { start, end } of periods) {
    const last = result.at(-1);
    if (!last || last.end < start) result.push({ start, end });
    else if (last.end < end) last.end = end;
  }
  return result;
}
