const dayMs = 86_400_000;
const onWallClock = (day, time) => Date.parse(`${day}T${time}Z`);
const dayOf = (instant) => new Date(instant).toISOString().slice(0, 10);
const codes = ["su", "mo", "tu", "we", "th", "fr", "sa"];

/** A stay's stretches on the wall clock, as the contract describes them. */
export function plainStretches({ from, to, start_time, end_time, weekdays, except = [] }) {
  const [startTime, endTime] = [start_time ?? "00:00", end_time ?? "24:00"];
  if (!weekdays) return [[onWallClock(from, startTime), onWallClock(to, endTime)]];
  const stretches = [];
  for (let midnight = Date.parse(from); midnight <= Date.parse(to); midnight += dayMs) {
    const day = dayOf(midnight);
    if (!weekdays.includes(codes[new Date(midnight).getUTCDay()]) || except.includes(day)) continue;
    const [start, end] = [onWallClock(day, startTime), onWallClock(day, endTime)];
    stretches.push([start, end > start ? end : end + dayMs]);
  }
  return stretches;
}

/** The price rule as its description reads, sharing no code with the product. */
export function plainPrice(rates, stay) {
  const aWeek = { ...stay, to: dayOf(Date.parse(stay.from) + 6 * dayMs) };
  const sum = stay.monthly
    ? Math.min(rates.monthPrice, Math.round((plainSum({ ...rates, datePrices: [] }, aWeek) * 52) / 12))
    : plainSum(rates, stay);
  const total = Math.max(sum, 300);
  return { total, averagePerDay: Math.round(total / plainParts(rates, stay).length) };
}

function plainParts(rates, stay) {
  const parts = [];
  for (const [first, last] of plainStretches(stay)) {
    for (let start = first; start < last; start += dayMs) {
      const end = Math.min(last, start + dayMs);
      const midnight = Date.parse(dayOf(start)) + dayMs;
      const day = dayOf(end - midnight > midnight - start ? midnight : start);
      const ofDay = ([0, 6].includes(new Date(day).getUTCDay()) && rates.weekendPrice) || rates.dayPrice;
      const byHour =
        stay.start_time && rates.hourPrice && Math.ceil((end - start) / 3_600_000) * rates.hourPrice;
      const event = rates.datePrices?.find(({ from, to }) => from <= day && day <= to)?.price ?? 0;
      parts.push({ start, event, cost: event ? 0 : Math.min(ofDay, byHour || ofDay) });
    }
  }
  return parts;
}

/** Tries a week from every calendar day, whether or not a part lies on it. */
function plainSum(rates, stay) {
  const parts = plainParts(rates, stay);
  const costOn = new Map(parts.map(({ start, cost }) => [start, cost]));
  const leastFrom = new Map();
  for (let at = parts.at(-1).start; at >= parts[0].start; at -= dayMs) {
    const alone = (costOn.get(at) ?? 0) + (leastFrom.get(at + dayMs) ?? 0);
    leastFrom.set(at, Math.min(alone, (rates.weekPrice ?? Infinity) + (leastFrom.get(at + 7 * dayMs) ?? 0)));
  }
  return parts.reduce((sum, { event }) => sum + event, leastFrom.get(parts[0].start));
}
