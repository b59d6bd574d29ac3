import { expect, test } from "vitest";
import { listCases } from "@/lib/admin/support/list-cases";
import { listRecentReviews } from "@/lib/admin/support/list-recent-reviews";
import { lookUp } from "@/lib/admin/support/look-up";
import { viewBooking } from "@/lib/admin/support/view-booking";
import { listSuspended, viewListing } from "@/lib/admin/support/view-listing";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { guest, userActor } from "../support/actors";
import { paidBooking } from "../support/bookings";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { auditOf, staff } from "./support";

const context = sandboxContext({ skipSmtp: true });
const find = async (query) => lookUp(context, { actor: await staff(context, "support"), query });

test("one box finds a booking by its plate, address, reference or Stripe id, however typed", async () => {
  const { reference, payment } = await paidBooking(context, { plate: "2-XYZ-987", email: "an@example.com" });
  await paidBooking(context);
  const { sessionId, paymentIntentId, chargeId } = payment;
  const typed = [
    "2-XYZ-987",
    "2xyz987",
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

test("only support may look", async () => {
  for (const actor of [guest, await userActor(context), await staff(context, "finance")])
    for (const look of [lookUp, viewBooking, listCases, viewListing, listSuspended, listRecentReviews])
      await expect(look(context, { actor })).rejects.toMatchObject({ code: "forbidden" });
});
