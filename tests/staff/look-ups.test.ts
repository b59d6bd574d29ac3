import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { eraseDriverOnBookings } from "@/lib/accounts/erase-person";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { supportCases } from "@/lib/bookings/cases/tables";
import { changePlate } from "@/lib/bookings/changes/change-plate";
import { revealAccessCode } from "@/lib/bookings/pass/reveal-access-code";
import { reviews, spotSecrets } from "@/lib/listings/tables";
import { listCases } from "@/lib/staff/support/cases";
import { lookUp } from "@/lib/staff/support/look-up";
import { cancelForDriver } from "@/lib/staff/support/refund-driver";
import { listRecentReviews } from "@/lib/staff/support/reviews";
import { suspendListing } from "@/lib/staff/support/suspend-listing";
import { viewBooking } from "@/lib/staff/support/view-booking";
import { listSuspended, viewListing } from "@/lib/staff/support/view-listing";
import { mailsTo } from "../bookings/support";
import { userActor, visitor } from "../support/actors";
import { paidBooking } from "../support/bookings";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { act, auditOf, staff } from "./support";

const context = sandboxContext({ skipSmtp: true });
const find = async (query) => lookUp(context, { actor: await staff(context, "support"), query });

test("one box finds a booking by its plate, address, reference or Stripe id, however typed", async () => {
  const { reference, payment } = await paidBooking(context, { plate: "2-XYZ-987", email: "an@example.com" });
  await paidBooking(context);
  const { sessionId, paymentIntentId, chargeId } = payment;
  const typed = [
    "2-XYZ-987",
    "2xyz987",
    "2/XYZ/987",
    "2·xyz_987",
    " 2 xyz–987 ",
    "AN@example.com",
    "An <an@example.com>",
    reference.toLowerCase(),
  ];
  for (const query of [...typed, sessionId, paymentIntentId, chargeId])
    expect((await find(query)).bookings, query).toMatchObject([{ reference }]);
  for (const query of ["2-XYZ", "%", "-", "%@example.com", "pi_none", "' or 1=1 --"])
    expect((await find(query)).bookings, query).toEqual([]);
});

test.each([
  ["MÜ-AB 100", "muab100"],
  ["MU AB 101", "MÜ:AB 101"],
  ["3/QRS/456", "3-QRS-456"],
  ["ΙΚΥ-4820", "ικυ 4820"],
])("the plate %s is found as %s, and not by its digits alone", async (plate, query) => {
  const { reference } = await paidBooking(context, { plate });
  expect((await find(query)).bookings).toMatchObject([{ reference, earlierPlate: null }]);
  expect((await find(plate.replace(/\D/g, ""))).bookings).toEqual([]);
});

test("a plate that has since been changed finds its booking, until the driver is erased", async () => {
  const { reference, pass, email } = await paidBooking(context, { plate: "1-OLD-111" });
  for (const plate of ["1-MID-222", "1-NEW-333"]) await changePlate(context, { pass, plate });
  const found = { reference, plate: "1-NEW-333" };
  expect((await find("1old111")).bookings).toMatchObject([{ ...found, earlierPlate: "1-OLD-111" }]);
  expect((await find("1mid222")).bookings).toMatchObject([{ ...found, earlierPlate: "1-MID-222" }]);
  expect((await find("1new333")).bookings).toMatchObject([{ ...found, earlierPlate: null }]);
  await eraseDriverOnBookings(context.db, email);
  for (const query of ["1old111", "/"]) expect((await find(query)).bookings).toEqual([]);
});

test("it finds a listing by its id, its link or its owner", async () => {
  const { id } = await addSpot(context, { ownerEmail: "host@example.com" });
  for (const query of [id, `https://oprit.test/fr/spots/garage-${id}?from=today`, "host@example.com"])
    expect((await find(query)).listings, query).toMatchObject([{ id }]);
});

test("each look is audited, and shows no code, pass or token", async () => {
  const spot = await addSpot(context, { accessCode: "gate-secret", directions: "Type gate-secret" });
  const { reference, pass, token } = await paidBooking(context, { spot });
  await reportCannotPark(context, { pass, problem: "no_access" });
  const input = { actor: await staff(context, "support"), reference, query: reference, spot_id: spot.id };
  for (const look of [lookUp, viewBooking, listCases, viewListing]) {
    const shown = JSON.stringify(await look(context, input));
    expect(shown).toContain(reference);
    expect([pass, token, "gate-secret"].filter((secret) => shown.includes(secret))).toEqual([]);
  }
  expect(await auditOf(context, reference)).toEqual([
    "look_up",
    "view_booking",
    "list_cases",
    "view_listing",
  ]);
});

test("a code or pass in anyone's stored words reaches neither staff nor the owner's mail", async () => {
  const spot = await addSpot(context, { accessCode: "7391#", ownerEmail: "keys@example.com" });
  const { id, reference, pass } = await paidBooking(context, { spot });
  const words = `Tried 73 91 from https://oprit.test/en/bookings/${pass}`;
  await reportCannotPark(context, { pass, problem: "no_access" });
  await context.db.update(supportCases).set({ message: words }).where(eq(supportCases.bookingId, id));
  await context.db.insert(reviews).values({
    bookingId: id,
    spotId: spot.id,
    rating: 1,
    comment: words,
    language: "en",
    createdAt: new Date(),
  });
  await act(context, suspendListing, { spot_id: spot.id, reason: words, future_bookings: "keep" });
  const input = { actor: await staff(context, "support"), reference, spot_id: spot.id };
  const shown = [JSON.stringify(await listCases(context, input))];
  await act(context, cancelForDriver, { reference, reason: words });
  for (const look of [viewBooking, listRecentReviews, viewListing, listSuspended])
    shown.push(JSON.stringify(await look(context, input)));
  const mails = (await mailsTo(context, "keys@example.com")).filter(({ text }) => text.includes("Tried"));
  expect(mails).toHaveLength(2);
  for (const text of [...shown, ...mails.map((mail) => mail.text)])
    expect(new Set(text.match(/Tried [^"\n]*/g))).toEqual(new Set(["Tried •••• from ••••"]));
});

test("a code that the driver was shown stays out of her case after the owner has replaced it", async () => {
  const spot = await addSpot(context, { accessCode: "7391" });
  const { reference, pass } = await paidBooking(context, { spot });
  context.clock.set("2027-04-22T10:00:00Z");
  await revealAccessCode(context, { pass });
  await reportCannotPark(context, { pass, problem: "no_access", message: "7391 fails" });
  await context.db.update(spotSecrets).set({ accessCode: "1111" }).where(eq(spotSecrets.spotId, spot.id));
  const { cases } = await viewBooking(context, { actor: await staff(context, "support"), reference });
  expect(cases).toMatchObject([{ message: "•••• fails" }]);
});

test("only support may look", async () => {
  for (const actor of [visitor, await userActor(context), await staff(context, "finance")])
    for (const look of [lookUp, viewBooking, listCases, viewListing, listSuspended, listRecentReviews])
      await expect(look(context, { actor })).rejects.toMatchObject({ code: "forbidden" });
});
