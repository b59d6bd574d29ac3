/** The price rule as its description reads, sharing no code with the product. */
export function plainPrice(rates, { from, to, start_time, end_time }) {
  const onWallClock = (day, time) => Date.parse(`${day}T${time}Z`);
  const end = onWallClock(to, end_time ?? "24:00");
  const costs = [];
  for (let start = onWallClock(from, start_time ?? "00:00"); start < end; start += 86_400_000) {
    const isWeekend = [0, 6].includes(new Date(start).getUTCDay());
    const ofDay = (isWeekend && rates.weekendPrice) || rates.dayPrice;
    const hours = Math.ceil(Math.min(end - start, 86_400_000) / 3_600_000);
    costs.push(start_time && rates.hourPrice ? Math.min(ofDay, hours * rates.hourPrice) : ofDay);
  }
  const parts = costs.length;
  let total = 0;
  while (costs.length > 0) {
    const run = costs.splice(0, 7).reduce((sum, cost) => sum + cost);
    total += Math.min(run, rates.weekPrice ?? run);
  }
  total = Math.max(total, 300);
  return { total, averagePerDay: Math.round(total / parts) };
}
