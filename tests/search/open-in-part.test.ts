import { expect, test } from "vitest";
import { periodOf } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { seededRandom } from "@/lib/platform/seeded-random";
import { quoteSpot } from "@/lib/search/get-spot";
import { listOpenInPart } from "@/lib/search/open-in-part";
import { suiteContext } from "../support/context";
import { addSpot } from "../support/spots";
import { idsOf, searchAt } from "./support";

const context = suiteContext();
const [thursday, friday] = ["2027-04-22", "2027-04-23"];
const office = { openingHours: "Mo-Fr 08:00-18:00", hourPrice: 100 };

const partDayAt = async (place, more) => listOpenInPart(context, await searchAt(context, place, more));
const written = ({ start_time, end_time }) => `${start_time}-${end_time}`;
const hoursOf = (spot) => [spot.hours, ...spot.otherHours].map(written);
const take = ({ id }, start_time, end_time) =>
  context.db.insert(occupancies).values({
    spotId: id,
    kind: "closure",
    during: periodOf({ from: thursday, to: thursday, start_time, end_time }),
  });

test("a spot that closes is offered for its free hours, the longest first, and stays out of `spots`", async () => {
  const here = { latitude: 50.3, longitude: 5.1 };
  const always = await addSpot(context, here);
  const split = await addSpot(context, { ...here, ...office });
  const further = await addSpot(context, { ...here, ...office, latitude: 50.31 });
  await take(split, "10:00", "12:00");
  await take(await addSpot(context, { ...here, ...office }), "08:00", "17:30");
  await addSpot(context, { ...here, openingHours: "Sa 08:00-18:00" });

  expect(idsOf(await searchAt(context, here))).toEqual([always.id]);
  expect((await partDayAt(here)).map((spot) => [spot.id, hoursOf(spot), spot.price.total])).toEqual([
    [split.id, ["12:00-18:00", "08:00-10:00"], "6.00"],
    [further.id, ["08:00-18:00"], "10.00"],
  ]);
  expect(await partDayAt(here, { start_time: "07:00", end_time: "12:00" })).toEqual([]);
});

test("her filters hold for it, and her highest total for the hours that are offered", async () => {
  const here = { latitude: 50.3, longitude: 5.3 };
  const spot = await addSpot(context, { ...here, ...office, features: ["charger"], maxLengthCm: 500 });
  await take(spot, "11:00", "12:00");
  for (const filters of [
    { features: "covered" },
    { type: "lot" },
    { vehicle_length_cm: 650 },
    { keywords: "barn" },
    { max_total: 2 },
  ]) {
    expect(await partDayAt(here, filters), JSON.stringify(filters)).toEqual([]);
  }
  const passed = { features: "charger", vehicle_length_cm: 500, keywords: "midi", max_total: 4 };
  expect((await partDayAt(here, passed)).map(hoursOf)).toEqual([["08:00-11:00"]]);
});

test("over two days, only a spot that stays open through the night is offered", async () => {
  const here = { latitude: 50.3, longitude: 5.5 };
  await addSpot(context, { ...here, ...office });
  const night = await addSpot(context, { ...here, openingHours: "Mo-Fr 18:00-08:00" });
  expect(await partDayAt(here, { to: friday })).toMatchObject([
    { id: night.id, hours: { from: thursday, to: friday, start_time: "18:00", end_time: "08:00" } },
  ]);
});

test("a pattern is offered the hours of each of its days, and a month only where it is sold", async () => {
  const here = { latitude: 50.3, longitude: 5.9 };
  const byTheDay = await addSpot(context, { ...here, ...office });
  const byTheMonth = await addSpot(context, { ...here, ...office, latitude: 50.31, monthPrice: 9000 });
  const offers = async (stay) =>
    (await partDayAt(here, { weekdays: "th,fr", ...stay })).map((spot) => [spot.id, hoursOf(spot)]);
  const [near, far] = [byTheDay, byTheMonth].map(({ id }) => [id, ["08:00-18:00"]]);
  expect(await offers({ to: "2027-04-30" })).toEqual([near, far]);
  expect(await offers({ to: undefined, monthly: true })).toEqual([far]);
});

test("whatever is offered can be booked, at the price on its card", async () => {
  const here = { latitude: 50.3, longitude: 5.7 };
  const { between } = seededRandom("open in part");
  const at = (hour) => `${String(hour).padStart(2, "0")}:00`;
  for (let count = 0; count < 8; count++) {
    const openingHours = `Mo-Su ${at(between(1, 9))}-${at(between(12, 23))}`;
    const start = between(0, 20);
    await take(
      await addSpot(context, { ...here, ...office, openingHours }),
      at(start),
      at(start + between(1, 3)),
    );
  }
  const offered = await partDayAt(here);
  expect(offered).toHaveLength(6);
  for (const { id, hours, otherHours, price } of offered) {
    const quote = (stay) => quoteSpot(context, { spot_id: id, ...stay });
    expect(await quote(hours)).toMatchObject({ available: true, price: { total: price.total } });
    for (const other of otherHours) expect((await quote(other)).available).toBe(true);
  }
});
