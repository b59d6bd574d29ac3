import { addDays, hourMs, instantOf, today, weekdayOf } from "@/lib/core/brussels-time";
import { distanceM } from "@/lib/core/geo";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { publicLocation } from "@/lib/listings/public-spot";
import { seededRandom } from "@/lib/platform/seeded-random";
import { schedules } from "@/tests/search/brute-force";

/** Name, centre, share of the spots, and how far they spread in kilometres. The rest lie anywhere. */
export const cities = [
  ["Bruxelles-Midi", 50.8357, 4.3365, 0.25, 3],
  ["Antwerpen-Centraal", 51.2172, 4.4211, 0.15, 3],
  ["Gent", 51.05, 3.7167, 0.1, 2.5],
  ["Liège", 50.6337, 5.5675, 0.08, 2.5],
  ["Charleroi", 50.4114, 4.4445, 0.06, 2.5],
  ["Leuven", 50.8796, 4.7009, 0.05, 2],
  ["Brugge", 51.2089, 3.2242, 0.05, 2],
  ["Namur", 50.4669, 4.8675, 0.04, 2],
].map(([name, latitude, longitude, share, spreadKm]) => ({ name, latitude, longitude, share, spreadKm }));

const venue = cities[0];
const crowd = 2000;
const bookedDays = 60;

/** The built app reads the real clock, so the data starts on the first Monday of next month. */
const nextMonth = `${addDays(`${today(new Date()).slice(0, 7)}-01`, 31).slice(0, 7)}-01`;
export const firstDay = addDays(nextMonth, (7 - weekdayOf(nextMonth)) % 7);
export const events = {
  festival: { day: addDays(firstDay, 68), full: 0.95 },
  "sold out": { day: addDays(firstDay, 75), full: 1 },
};

export const cases = ["ordinary", ...Object.keys(events)];

const normal = ({ uniform }) => Math.sqrt(-2 * Math.log(uniform(1, 0))) * Math.cos(uniform(0, 2 * Math.PI));

function around({ latitude, longitude }, km, random) {
  return {
    latitude: latitude + (normal(random) * km) / 111,
    longitude: longitude + (normal(random) * km) / 70,
  };
}

function anyCity(random) {
  let left = random.uniform(0, 1);
  return cities.find(({ share }) => {
    left -= share;
    return left < 0;
  });
}

/** The same spots and bookings for the same size. Times are milliseconds. */
export function createWorld(size) {
  const random = seededRandom(size);
  const spots = Array.from({ length: size }, (_, index) => anySpot(index, random));
  const nearest = spots
    .map((spot) => ({ spot, metres: distanceM(venue, spot) }))
    .sort((a, b) => a.metres - b.metres)
    .slice(0, crowd);
  for (const { day, full } of Object.values(events)) {
    const { start, end } = periodOf(wholeDays(day));
    const booking = { kind: "booking", during: { start: start.getTime(), end: end.getTime() } };
    for (const { spot } of nearest)
      if (random.chance(full)) spot.occupancies.push(...Array(spot.spaces).fill(booking));
  }
  return spots;
}

const syllables = "ba de ki lo mu na pe ri so tu ve wi za ho ju".split(" ");
const inventedWord = (number) =>
  [...(number + 225).toString(15)].map((digit) => syllables[Number.parseInt(digit, 15)]).join("");

/**
 * The same spots, as unlike each other as real ones: texts from 30,000 words, thousands of different sets of rates,
 * features, heights, and event prices. None is both `gated` and `step_free`, and none is called "gare".
 */
export function createVariedWorld(size) {
  const random = seededRandom(size + 1);
  const anyWord = () => inventedWord(Math.floor(30_000 ** random.uniform(0, 1)));
  return createWorld(size).map((spot) => ({
    ...spot,
    name: `Garage ${anyWord()}`,
    description: [random.pick(["north", "south"]), ...Array.from({ length: 20 }, anyWord)].join(" "),
    features: ["covered", "charger", "lit", random.pick(["gated", "step_free"])].filter(() =>
      random.chance(0.6),
    ),
    maxHeightCm: random.pick([null, 190, 210, 250]),
    hourPrice: spot.hourPrice && 100 + 50 * random.between(0, 6),
    weekPrice: spot.weekPrice && spot.dayPrice * random.between(4, 6),
    monthPrice: random.pick([null, 6000 + 1000 * random.between(0, 9)]),
    datePrices: random.chance(0.05)
      ? [{ from: events.festival.day, to: events.festival.day, price: 2500 }]
      : null,
  }));
}

function anySpot(index, random) {
  const city = anyCity(random);
  const point = city
    ? around(city, city.spreadKm, random)
    : { latitude: random.uniform(50.2, 51.2), longitude: random.uniform(3.2, 5.8) };
  const spaces = random.pick([1, 1, 1, 1, 1, 1, 1, 1, 2, 4]);
  const dayPrice = 500 + 50 * random.between(0, 29);
  return {
    id: index.toString(36).padStart(6, "0"),
    status: "published",
    type: random.pick(["driveway", "garage", "carport", "lot"]),
    ...publicLocation(point),
    spaces,
    dayPrice,
    hourPrice: random.pick([null, 150, 250]),
    weekendPrice: random.pick([null, null, dayPrice - 200]),
    weekPrice: random.pick([null, dayPrice * 5]),
    noticeMinutes: 0,
    openingHours: random.chance(0.6) ? "" : random.pick(Object.keys(schedules).slice(1)),
    occupancies: anyBookings(spaces, random),
  };
}

const firstInstant = instantOf(firstDay, "00:00").getTime();

/** Ten bookings of some hours to three days, each in a stretch of its own on one of the spaces. */
function anyBookings(spaces, random) {
  const stretchHours = (bookedDays * 24) / Math.ceil(10 / spaces);
  return Array.from({ length: 10 }, (_, index) => {
    const hours = random.pick([2, 4, 9, 9, 24, 24, 48, 72]);
    const start =
      firstInstant +
      (Math.floor(index / spaces) * stretchHours + Math.floor(random.uniform(0, stretchHours - hours))) *
        hourMs;
    return { kind: "booking", during: { start, end: start + hours * hourMs } };
  });
}

/** Half are for one whole day, a quarter for three and a quarter for an afternoon. */
export function anyStay(random) {
  const from = addDays(firstDay, random.between(0, bookedDays - 3));
  const afternoon = { ...wholeDays(from), start_time: "13:00", end_time: "17:00" };
  return random.pick([wholeDays(from), wholeDays(from), wholeDays(from, addDays(from, 2)), afternoon]);
}

export function anyQuery(name, random) {
  const event = events[name];
  const { latitude, longitude } = event
    ? around(venue, 0.1, random)
    : around(anyCity(random) ?? venue, 1, random);
  return {
    centre: { latitude: Number(latitude.toFixed(4)), longitude: Number(longitude.toFixed(4)) },
    stay: event ? wholeDays(event.day) : anyStay(random),
  };
}

/** Three days a week for 13 weeks, from a day in the first week. Half are for office hours. */
export function anyCommute(random) {
  const from = addDays(firstDay, random.between(0, 6));
  const weekdays = random.pick([
    ["tu", "we", "th"],
    ["mo", "we", "fr"],
    ["mo", "tu", "th"],
  ]);
  const hours = random.pick([{}, { start_time: "08:00", end_time: "17:30" }]);
  return { ...wholeDays(from, addDays(from, 90)), ...hours, weekdays };
}
