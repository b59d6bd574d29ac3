import { playHistory } from "@/cli/demo-history";
import { seedSamples } from "@/demo/seed-samples";
import { requestSignIn } from "@/lib/auth/request-sign-in";
import { signIn } from "@/lib/auth/sign-in";
import { extendBooking } from "@/lib/bookings/changes/extend-booking";
import { addDays, today } from "@/lib/core/brussels-time";
import { findFeedLink, renewFeedLink } from "@/lib/owners/calendar/calendar-feed";
import { closeSpots } from "@/lib/owners/calendar/closed-days";
import { removePhoto } from "@/lib/owners/listing/change-photos";
import { publishListing } from "@/lib/owners/listing/publish-listing";
import { saveListings } from "@/lib/owners/save-listings";
import { recordCall, writeCalls } from "@/lib/platform/call-log";
import { installation } from "@/lib/platform/tables";
import { suspendListing } from "@/lib/staff/support/suspend-listing";
import { importText } from "../places/support";
import { act } from "../staff/support";
import { userActor } from "../support/actors";
import { holdBooking, paidBooking, payAndSettle } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { addDraft, addPlainPhoto, drivewaySteps, saveStep } from "../support/owner-listings";
import { addSpot } from "../support/spots";
import { linkCalendar, makePasskey, overstay } from "./change-plans";
import { connectAssistants, connectPartner } from "./connect-others";
import { keepBooks, withOperator } from "./keep-books";

/** Uses the product as people would, through its use cases. Gives the keys that they would hold afterwards. */
export async function fill(context) {
  await context.db.insert(installation).values({ mode: "demo" });
  await seedSamples(context);
  // With a weekly stay that lost a day, and a monthly one that was renewed.
  await playHistory(context, context.sandbox);
  await importText(context, "name,lat,lng\nFeestzaal De Vlasbloem,51.0362,3.7081", "landmark");
  await importText(
    context,
    `EPSG:4326_lat,EPSG:4326_lon,street_id,streetname_nl,house_number,postcode,municipality_name_nl,status
51.03012,3.70011,1,Vlasrootlaan,1,9000,Gent,current
51.03456,3.70422,1,Vlasrootlaan,41,9000,Gent,current`,
  );

  const actor = await userActor(context, "lister@example.com");
  const [spotId, suspendedId] = [
    await publishDriveway(context, actor),
    await publishDriveway(context, actor),
  ];
  const draft = await addDraft(context, actor, ["address", "space"]);
  await addPlainPhoto(context, actor, draft);
  await removePhoto(context, { actor, id: draft, key: await addPlainPhoto(context, actor, draft) });
  await act(context, suspendListing, {
    spot_id: suspendedId,
    future_bookings: "keep",
    reason: "Broken gate",
  });
  const day = (offset) => addDays(today(context.clock.now()), offset);
  await closeSpots(context, { actor, spot_id: spotId, from: day(10) });
  await renewFeedLink(context, { actor, language: "nl" });

  const spot = { id: spotId };
  const extended = await paidBooking(context, { spot, from: day(0), phone: "+32 470 00 00 00" });
  const extension = await extendBooking(context, {
    pass: extended.pass,
    to: day(1),
    expected_total: "12.00",
  });
  await payAndSettle(context, extension.checkoutUrl);
  await holdBooking(context, { spot, from: day(3) });
  const atVenue = await addSpot(context, {
    ownerId: actor.userId,
    datePrices: [{ from: day(8), to: day(8), price: 2500 }],
  });
  await paidBooking(context, { spot: atVenue, from: day(7), to: day(9) });
  const moved = await addSpot(context, { ownerId: actor.userId, accessCode: "4711" });
  await paidBooking(context, { spot: moved, from: day(2) });
  const elsewhere = { postcode: "4100", city: "Seraing", latitude: 50.6102, longitude: 5.5111 };
  await saveListings(context, {
    ownerId: actor.userId,
    listings: [{ reference: moved.reference, ...elsewhere }],
  });
  const call = {
    arguments: { destination: "Gent" },
    durationMs: 12,
    client: "ChatGPT",
    protocol: "2025-11-25",
  };
  recordCall(context, { tool: "search_parking_spots", ...call, errorCode: "invalid_date" });
  await writeCalls(context);
  const books = await keepBooks(withOperator(context));

  const cookie = await signInAs(context, actor.email);
  const tokens = await connectAssistants(context, { user: actor, cookie, spotId });
  await connectPartner(context);
  await makePasskey(context, cookie);
  await linkCalendar(context, actor);
  const overstayed = await overstay(context, actor);
  // Its mail stays in the queue.
  const unmailed = await paidBooking(context, { spot, from: day(5), start_time: "09:00", end_time: "11:00" });
  return {
    spotId,
    cookie,
    tokens,
    feed: (await findFeedLink(context, { actor })).split("/").at(-1),
    passWithCode: extended.pass,
    unmailed: unmailed.reference,
    overstayed,
    books,
  };
}

async function publishDriveway(context, actor) {
  const id = await addDraft(context, actor, Object.keys(drivewaySteps));
  await saveStep(context, actor, id, "hours", { opening_hours: "Mo-Su 00:00-24:00" });
  await addPlainPhoto(context, actor, id);
  return publishListing(context, { actor, id, declaration: "on" });
}

async function signInAs(context, email) {
  const caller = { address: "192.0.2.1" };
  await requestSignIn(context, { email, language: "nl" }, caller);
  await runJobs(context);
  const [code] = context.mails.flatMap(({ subject }) => /\b\d{6}\b/.exec(subject) ?? []);
  return (await signIn(context, { email, code, language: "nl" }, caller)).get("set-cookie").split(";")[0];
}
