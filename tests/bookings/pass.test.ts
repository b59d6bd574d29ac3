import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { cancelBooking, cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { isShareFrozen } from "@/lib/bookings/is-share-frozen";
import { getCalendarFile } from "@/lib/bookings/pass/calendar-file";
import { getReceipt } from "@/lib/bookings/pass/get-receipt";
import { rateStay } from "@/lib/bookings/pass/rate-stay";
import { revealAccessCode } from "@/lib/bookings/pass/reveal-access-code";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { listReviews } from "@/lib/listings/reviews";
import { reviews, spotSecrets, spots } from "@/lib/listings/tables";
import { getSpot } from "@/lib/search/get-spot";
import { paidBooking } from "../support/bookings";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { alertsOf, mailsTo, ownerOf } from "./support";

const context = sandboxContext({ skipSmtp: true, settings: { OPERATOR_EMAIL: "help@oprit.test" } });
const [codeOpens, stayEnds] = ["2027-04-20T22:00:00Z", "2027-04-22T22:00:00Z"];
const graceEnds = "2027-04-23T00:00:00Z";
const editSecrets = ({ spotId }, changes) =>
  context.db.update(spotSecrets).set(changes).where(eq(spotSecrets.spotId, spotId));

describe("the access code", () => {
  const codeOn = async (booking) => (await viewPass(context, booking)).accessCode;

  test("is given on request from 24 hours before the start until two hours after the end", async () => {
    const booking = await paidBooking(context);
    expect(await codeOn(booking)).toEqual({ state: "later", from: new Date(codeOpens) });
    await expect(revealAccessCode(context, booking)).rejects.toThrow("code_too_early");
    context.clock.set(codeOpens);
    expect(await codeOn(booking)).toEqual({ state: "ready" });
    expect(await revealAccessCode(context, booking)).toEqual({
      code: "0614",
      validUntil: new Date(graceEnds),
    });
    await editSecrets(booking, { accessCode: "9999" });
    expect(await codeOn(booking)).toEqual({ state: "shown", code: "9999", until: new Date(graceEnds) });
    context.clock.set("2027-04-22T23:59:00Z");
    expect(await codeOn(booking)).toEqual({ state: "shown", code: "9999", until: new Date(graceEnds) });
    expect(await revealAccessCode(context, booking)).toMatchObject({ code: "9999" });
    context.clock.set(graceEnds);
    expect(await codeOn(booking)).toEqual({ state: "none" });
    await expect(revealAccessCode(context, booking)).rejects.toThrow("stay_ended");
  });

  test("is gone once the booking is cancelled", async () => {
    const booking = await paidBooking(context);
    context.clock.set(codeOpens);
    await revealAccessCode(context, booking);
    await cancelBooking(context, booking);
    expect(await codeOn(booking)).toEqual({ state: "none" });
    await expect(revealAccessCode(context, booking)).rejects.toThrow("booking_cancelled");
  });

  test("that does not exist costs nobody her free cancellation", async () => {
    const booking = await paidBooking(context, { spot: await addSpot(context, { accessCode: null }) });
    context.clock.set(codeOpens);
    await expect(revealAccessCode(context, booking)).rejects.toThrow("not_found.access_code");
    expect((await viewPass(context, booking)).cancellation.free).toBe(true);
  });
});

describe("the pass", () => {
  const booked = { address: "Rue de Mérode 147, 1060 Saint-Gilles", directions: "Second gate on the left" };

  test("follows the owner's corrections, while the receipt stays as it was", async () => {
    const booking = await paidBooking(context);
    expect((await viewPass(context, booking)).place.navigationUrl).toContain("50.83412,4.33871");
    await editSecrets(booking, { houseNumber: "149", directions: "First gate" });
    expect((await viewPass(context, booking)).place).toMatchObject({
      houseNumber: "149",
      directions: "First gate",
    });
    expect(await getReceipt(context, booking)).toMatchObject({ address: booked.address, net: 1200 });
  });

  test("keeps the booked place, and gives no code, when the listing moves elsewhere or is deleted", async () => {
    const booking = await paidBooking(context);
    await context.db
      .update(spots)
      .set({ street: "Meir", postcode: "2000" })
      .where(eq(spots.id, booking.spotId));
    await editSecrets(booking, { latitude: 51.218, longitude: 4.408, directions: "Elsewhere" });
    expect(await viewPass(context, booking)).toMatchObject({ place: booked, accessCode: { state: "none" } });
    await context.db.delete(spots).where(eq(spots.id, booking.spotId));
    expect(await viewPass(context, booking)).toMatchObject({ place: booked, listing: null, total: 1200 });
  });

  test("serves at the gate for two hours after the end, and then still names whom to write to", async () => {
    const booking = await paidBooking(context);
    await editSecrets(booking, { directions: "First gate" });
    context.clock.set("2027-04-22T22:01:00Z");
    expect(await viewPass(context, booking)).toMatchObject({
      phase: "ended",
      accessUntil: new Date(graceEnds),
      accessCode: { state: "ready" },
      place: { directions: "First gate" },
      cancellation: null,
      can: { extend: true, changePlate: false },
    });
    context.clock.set(graceEnds);
    expect(await viewPass(context, booking)).toMatchObject({
      accessUntil: null,
      can: { extend: false, report: true },
      help: { url: `mailto:help@oprit.test?subject=${booking.reference}` },
    });
  });

  test("offers other spots when the owner cancels, until the stay is over", async () => {
    const [letDown, gaveUp] = [await paidBooking(context), await paidBooking(context)];
    await cancelWithFullRefund(context, { actor: ownerOf(letDown), booking_id: letDown.id });
    await cancelBooking(context, gaveUp);
    const offers = async (booking) => (await viewPass(context, booking)).can.parkElsewhere;
    expect([await offers(letDown), await offers(gaveUp)]).toEqual([true, false]);
    context.clock.set(stayEnds);
    expect(await offers(letDown)).toBe(false);
  });

  test("gives a calendar file with the exact hours, and without the pass or the code", async () => {
    const spot = await addSpot(context, { name: "Box; A, B\nEND:VEVENT", accessCode: "OPEN-SESAME" });
    const booking = await paidBooking(context, { spot, start_time: "13:00", end_time: "18:00" });
    const { content } = await getCalendarFile(context, booking);
    expect(content).toContain("DTSTART:20270422T110000Z\r\nDTEND:20270422T160000Z");
    expect(content.match(/^END:VEVENT/gm)).toHaveLength(1);
    expect(content.replaceAll("\r\n ", "")).not.toMatch(new RegExp(`${booking.pass}|OPEN-SESAME`));
  });
});

describe("“I cannot park”", () => {
  test("opens one case, tells owner and staff, freezes the share and lists what is free right now", async () => {
    const at = (latitude, more) => addSpot(context, { latitude, longitude: 3.72, ...more });
    const spot = await at(51.05, { ownerEmail: "blocked@example.com", spaces: 2 });
    const [far, near, full] = [await at(51.06), await at(51.052), await at(51.051)];
    await paidBooking(context, { spot: full });
    const booking = await paidBooking(context, { spot, phone: "0470 00 00 00" });
    context.clock.set("2027-04-22T08:20:00Z");

    const report = { ...booking, problem: "occupied", message: "A van <b>is</b> in it" };
    const [found] = await Promise.all([reportCannotPark(context, report), reportCannotPark(context, report)]);
    expect(found.stay).toMatchObject({ start_time: "10:15", end_time: "24:00" });
    expect(found.spots.map(({ id }) => id)).toEqual([near.id, far.id]);
    expect(await isShareFrozen(context.db, booking.id)).toBe(true);
    expect(await alertsOf(context, booking)).toMatchObject([{ kind: "cannot_park" }]);
    const urgent = (await mailsTo(context, "blocked@example.com")).filter(({ subject }) =>
      subject.startsWith("Urgent"),
    );
    expect(urgent).toMatchObject([{ text: expect.stringMatching(/A van <b>is<\/b> in it/) }]);
    expect(urgent[0].text).not.toContain("0470");
    expect(urgent[0].html).not.toContain("<b>");
  });

  test("is open until 48 hours after the end", async () => {
    const [inTime, late] = [await paidBooking(context), await paidBooking(context)];
    context.clock.set("2027-04-24T22:00:00Z");
    await reportCannotPark(context, { ...inTime, problem: "no_access" });
    context.clock.advance({ minutes: 1 });
    await expect(reportCannotPark(context, { ...late, problem: "no_access" })).rejects.toThrow(
      "report_too_late",
    );
  });

  test("stays open to a guest who gave up without a refund, but not to one who got her money back", async () => {
    const [refunded, gaveUp] = [await paidBooking(context), await paidBooking(context)];
    await cancelBooking(context, refunded);
    context.clock.set("2027-04-22T08:20:00Z");
    await cancelBooking(context, gaveUp);
    await expect(reportCannotPark(context, { ...refunded, problem: "other" })).rejects.toThrow(
      "booking_cancelled",
    );
    await reportCannotPark(context, { ...gaveUp, problem: "other" });
    expect((await viewPass(context, gaveUp)).hasOpenCase).toBe(true);
  });
});

describe("a rating", () => {
  test("is given once, after the stay, and shows on the spot until staff hide it", async () => {
    const spot = await addSpot(context, { spaces: 2 });
    const [first, second] = [await paidBooking(context, { spot }), await paidBooking(context, { spot })];
    const shown = async () => (await getSpot(context, { spot_id: spot.id })).rating;
    await expect(rateStay(context, { ...first, rating: 5 })).rejects.toThrow("rating_too_early");
    expect(await shown()).toBeNull();

    context.clock.set(stayEnds);
    await expect(rateStay(context, { ...first, rating: 6 })).rejects.toThrow("invalid_input.between");
    await Promise.all([
      rateStay(context, { ...first, rating: "5", comment: "Easy" }),
      rateStay(context, { ...second, rating: 2 }),
    ]);
    await expect(rateStay(context, { ...first, rating: 1 })).rejects.toThrow("already_rated");
    expect(await shown()).toEqual({ average: 3.5, count: 2 });

    await context.db
      .update(reviews)
      .set({ hiddenAt: context.clock.now() })
      .where(eq(reviews.bookingId, second.id));
    expect(await shown()).toEqual({ average: 5, count: 1 });
    expect(await listReviews(context, { spot_id: spot.id })).toEqual([
      { rating: 5, comment: "Easy", language: "en", month: "2027-04" },
    ]);
  });

  test("publishes no code, house number or pass, also once the code has changed or if it was stored with them", async () => {
    const spot = await addSpot(context, { accessCode: "9894", houseNumber: "12" });
    const booking = await paidBooking(context, { spot });
    const comment = `number 12, code 98 94, 12 minutes, https://oprit.test/en/bookings/${booking.pass}`;
    const shown = [{ comment: "number ••••, code ••••, 12 minutes, ••••" }];
    context.clock.set(stayEnds);
    await rateStay(context, { ...booking, rating: 4, comment });
    await editSecrets(booking, { accessCode: "1111" });
    expect(await listReviews(context, { spot_id: spot.id })).toMatchObject(shown);

    await editSecrets(booking, { accessCode: "9894" });
    await context.db.update(reviews).set({ comment }).where(eq(reviews.bookingId, booking.id));
    expect(await listReviews(context, { spot_id: spot.id })).toMatchObject(shown);
  });
});
