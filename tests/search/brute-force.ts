import { LRUCache } from "lru-cache";
import { addDays } from "@/lib/core/brussels-time";
import { distanceM } from "@/lib/core/geo";
import { onlyRates } from "@/lib/core/price-stay";
import { periodsOf } from "@/lib/core/stay";
import { plainPrice } from "../support/plain-price";

const quarterMs = 15 * 60_000;
const brussels = new Intl.DateTimeFormat("en-GB", {
  timeZone: "Europe/Brussels",
  weekday: "short",
  hour: "2-digit",
  minute: "2-digit",
});

/** Weekday and time. Formatting is slow, and every search asks about the same days. */
const clocks = new LRUCache({ max: 20_000, memoMethod: (at) => brussels.format(at).split(/,? /) });

const isWeekday = (day) => !["Sat", "Sun"].includes(day);

/** Opening hours in the product's notation, each with its meaning spelled out. */
export const schedules = {
  "": () => true,
  "Mo-Fr 08:00-17:30": (day, time) => isWeekday(day) && time >= "08:00" && time < "17:30",
  "19:00-07:00": (_day, time) => time >= "19:00" || time < "07:00",
  "Sa,Su 00:00-24:00": (day) => !isWeekday(day),
};

/** Looks at every spot for every quarter hour. */
export function bruteForceSearch(world, { centre, radiusKm, stay, now, filters = {}, ...more }) {
  // A monthly stay has no end. Nothing in the tests' worlds lies further ahead than this.
  const { sort = "distance", monthlyDays = 50 } = more;
  const periods = periodsOf(stay.monthly ? { ...stay, to: addDays(stay.from, monthlyDays) } : stay);
  const quarters = [];
  for (const { start, end } of periods) {
    for (let at = start.getTime(); at < end.getTime(); at += quarterMs) {
      if (at + quarterMs > now.getTime()) quarters.push({ at, clock: clocks.memo(at) });
    }
  }
  const noticeGiven = Math.max(0, quarters[0].at - now.getTime()) / 60_000;
  const openBySchedule = Object.fromEntries(
    Object.entries(schedules).map(([hours, isOpen]) => [
      hours,
      quarters.filter(({ clock }) => isOpen(...clock)).length,
    ]),
  );
  const openQuarters = (spot) => openBySchedule[spot.openingHours];

  function freeSpaces(spot) {
    const taken = spot.occupancies
      .map(({ kind, during }) => [kind, Number(during.start), Number(during.end)])
      .filter(([, , until]) => until > quarters[0].at);
    let least = spot.spaces;
    for (const { at } of taken.length > 0 ? quarters : []) {
      let free = spot.spaces;
      for (const [kind, from, until] of taken) {
        if (from <= at && at < until) free -= kind === "closure" ? spot.spaces : 1;
      }
      if (free <= 0) return 0;
      least = Math.min(least, free);
    }
    return least;
  }

  const totals = new Map();
  function totalOf(spot) {
    const key = JSON.stringify(onlyRates(spot));
    if (!totals.has(key)) totals.set(key, plainPrice(spot, stay).total);
    return totals.get(key);
  }

  const inRadius = world.filter(
    (spot) => spot.status === "published" && distanceM(centre, spot) <= radiusKm * 1000,
  );
  const spots = inRadius
    .filter((spot) => openQuarters(spot) === quarters.length && spot.noticeMinutes <= noticeGiven)
    .filter((spot) => !stay.monthly || spot.monthPrice)
    .filter((spot) => !filters.type || filters.type.includes(spot.type))
    .filter((spot) => (filters.features ?? []).every((feature) => spot.features.includes(feature)))
    .filter((spot) => (spot.maxLengthCm ?? Infinity) >= (filters.vehicle_length_cm ?? 0))
    .filter((spot) => (spot.maxWidthCm ?? Infinity) >= (filters.vehicle_width_cm ?? 0))
    .filter((spot) => (spot.maxHeightCm ?? Infinity) >= (filters.vehicle_height_cm ?? 0))
    .filter((spot) => !filters.keywords || spot.description?.includes(filters.keywords))
    .filter((spot) => totalOf(spot) <= (filters.max_total ?? Infinity) * 100)
    .map((spot) => ({
      id: spot.id,
      metres: Math.round(distanceM(centre, spot)),
      total: totalOf(spot),
      free: freeSpaces(spot),
    }))
    .filter(({ free }) => free > 0)
    .sort((a, b) => a.metres - b.metres || a.total - b.total || (a.id < b.id ? -1 : 1));
  if (sort === "price") spots.sort((a, b) => a.total - b.total);
  const openInPart = inRadius.filter((spot) => ![0, quarters.length].includes(openQuarters(spot)));
  return { spots, openInPart: stay.start_time ? [] : openInPart };
}
