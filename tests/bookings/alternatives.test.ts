import { expect, test } from "vitest";
import { eraseDriverOnBookings } from "@/lib/accounts/erase-person";
import { findAlternatives } from "@/lib/bookings/cases/find-alternatives";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { viewOwnHold } from "@/lib/bookings/checkout/own-checkouts";
import { findKnownDriver } from "@/lib/bookings/known-driver";
import { quoteSpot } from "@/lib/search/get-spot";
import { getSpotCalendar } from "@/lib/search/get-spot-calendar";
import { searchSpots } from "@/lib/search/search-spots";
import { holdBooking, paidBooking, reload } from "../support/bookings";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { sessionAt } from "./support";

const context = sandboxContext({ skipSmtp: true });
const queryOf = (url) => Object.fromEntries(new URL(url).searchParams);
const idsOf = ({ spots }) => spots.map(({ id }) => id);

let streets = 0;
/** Spots in a row, far from those of other tests. The first is the one to book. */
async function addStreet(...columns) {
  const longitude = 3.2 + streets++ / 5;
  const spots = [];
  for (const [step, more] of columns.entries())
    spots.push(await addSpot(context, { latitude: 50.9 + step / 1000, longitude, ...more }));
  return spots;
}

test("her search comes back from the payment page, and holds for spots offered in place of hers", async () => {
  const covered = { features: ["covered"] };
  const [spot, , , fitting] = await addStreet(covered, {}, { ...covered, maxHeightCm: 210 }, covered);
  const search = { destination: "Brugge", features: "covered", vehicle_height_cm: "220" };
  const booking = await paidBooking(context, {
    spot,
    ...search,
    features: ["covered"],
    vehicle_height_cm: 220,
    keywords: "\0",
  });
  expect(booking.search).toEqual(search);

  const found = await findAlternatives(context, booking);
  expect(idsOf(found)).toEqual([fitting.id]);
  expect(queryOf(found.spots[0].url)).toMatchObject({ features: "covered", vehicle_height_cm: "220" });
  expect(idsOf(await searchSpots(context, queryOf(found.moreUrl)))).toEqual([fitting.id]);

  const { checkout } = await holdBooking(context, search);
  expect(queryOf(sessionAt(context, checkout.checkout_url).cancel_url)).toMatchObject(search);
});

test("a car that does not fit is offered no spot with the same or a lower limit", async () => {
  const [spot, , , , roomy, open] = await addStreet(
    { maxHeightCm: 200, maxLengthCm: 500 },
    { maxHeightCm: 200 },
    { maxHeightCm: 190, maxLengthCm: 600 },
    { maxHeightCm: 250, maxLengthCm: 500 },
    { maxHeightCm: 201, maxLengthCm: 550, maxWidthCm: 250 },
    {},
  );
  const { pass } = await paidBooking(context, { spot });
  const found = await reportCannotPark(context, { pass, problem: "does_not_fit" });
  expect(idsOf(found)).toEqual([roomy.id, open.id]);
  expect(idsOf(await searchSpots(context, queryOf(found.moreUrl)))).toEqual([roomy.id, open.id]);
});

test("where the spot that was too small states no limit, neither does an offer", async () => {
  const [spot, , open] = await addStreet({}, { maxWidthCm: 240 }, {});
  const { pass } = await paidBooking(context, { spot });
  expect(idsOf(await reportCannotPark(context, { pass, problem: "does_not_fit" }))).toEqual([open.id]);
});

test("an offer can be booked twenty minutes later", async () => {
  const [spot, other] = await addStreet({}, { hourPrice: 250 });
  const booking = await paidBooking(context, { spot, start_time: "09:00", end_time: "11:00" });
  context.clock.set("2027-04-22T08:14:00Z");
  const [offer] = (await findAlternatives(context, booking)).spots;
  context.clock.advance({ minutes: 20 });
  const quote = await quoteSpot(context, { ...queryOf(offer.url), spot_id: other.id });
  expect(quote).toMatchObject({ available: true, price: offer.price });
});

test("an offer's link fills in her details without holding them or her pass, and not for ever", async () => {
  const [spot] = await addStreet({}, {});
  const booking = await paidBooking(context, { spot, phone: "0470 00 00 00", destination: "Home" });
  const { email, plate, phone, pass } = booking;
  const [{ url }] = (await findAlternatives(context, booking)).spots;
  for (const secret of [email, plate, pass]) expect(decodeURIComponent(url)).not.toContain(secret);

  const { driver: key } = queryOf(url);
  expect(await findKnownDriver(context, key)).toEqual({ email, plate, phone });
  for (const wrong of [undefined, "", booking.reference, `${booking.reference}-${"a".repeat(22)}`])
    expect(await findKnownDriver(context, wrong)).toBeUndefined();
  const later = { now: () => new Date("2027-04-24T22:01:00Z") };
  expect(await findKnownDriver({ ...context, clock: later }, key)).toBeUndefined();

  await eraseDriverOnBookings(context.db, email);
  expect(await findKnownDriver(context, key)).toBeUndefined();
  expect((await reload(context, booking)).search).toEqual({});
});

test("a spot that she holds unpaid stays in her own results and calendar, and in nobody else's", async () => {
  const [near, held, far] = await addStreet({}, {}, {});
  const { stay } = await holdBooking(context, { spot: held, caller: { browserId: "hers" } });
  const search = { destination: `${near.latitude}, ${near.longitude}`, ...stay };
  expect(idsOf(await searchSpots(context, search))).toEqual([near.id, far.id]);

  const hold = await viewOwnHold(context, { browserId: "hers", stay });
  expect(hold).toMatchObject({ spotId: held.id, makesRoom: true });
  const herSearch = (more) => searchSpots(context, { ...search, ...more }, hold.spotId);
  const first = await herSearch({ limit: 2 });
  expect(idsOf(first)).toEqual([near.id, held.id]);
  expect(idsOf(await herSearch({ cursor: first.next_cursor }))).toEqual([far.id]);
  expect(idsOf(await herSearch({ radius_km: 0.05 }))).toEqual([near.id]);
  expect(idsOf(await herSearch({ type: "carport" }))).toEqual([]);

  const thursdayIn = async (own) =>
    (await getSpotCalendar(context, { spot_id: held.id }, own)).days[2].status;
  expect([await thursdayIn(undefined), await thursdayIn(hold.stay)]).toEqual(["unavailable", "free"]);
});
