import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { deleteAccount } from "@/lib/accounts/delete-account";
import { deletionBlockers } from "@/lib/accounts/deletion-blockers";
import { erasePastDrivers } from "@/lib/accounts/erase-person";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { supportCases } from "@/lib/bookings/cases/tables";
import { changePlate } from "@/lib/bookings/changes/change-plate";
import { rateStay } from "@/lib/bookings/pass/rate-stay";
import { dac7Places } from "@/lib/dac7/tables";
import { readPhoto } from "@/lib/listings/photos/serve-photos";
import { renewFeedLink } from "@/lib/owners/calendar/calendar-feed";
import { postEntry, readBalances } from "@/lib/payments/ledger";
import { refundDriver } from "@/lib/staff/support/refund-driver";
import { findProfile } from "@/lib/tax/profile";
import { sheet, upload } from "../listings/support";
import { act } from "../staff/support";
import { userActor } from "../support/actors";
import { deliverWebhooks, holdBooking, paidBooking, reload } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { addDraft, addPlainPhoto } from "../support/owner-listings";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { exportAccount } from "../support/streamed";

const context = sandboxContext({ skipSmtp: true });

/** Someone who lets a spot and has booked another. Her own details all hold `HERS`, other people's `THEIRS`. */
async function ownerAndDriver(tag) {
  const her = await userActor(context, `hers${tag}@example.com`);
  const details = (whose) => ({
    houseNumber: `1${whose}${tag}`,
    directions: `way ${whose}${tag}`,
    accessCode: `code${whose}${tag}`,
  });
  const spot = await addSpot(context, { ownerId: her.userId, name: `At HERS${tag}`, ...details("HERS") });
  const onHerSpots = await paidBooking(context, {
    spot,
    email: `theirs${tag}@example.com`,
    plate: `THEIRS${tag}`,
  });
  const other = await addSpot(context, { ownerEmail: `theirs-host${tag}@example.com`, ...details("THEIRS") });
  const own = await paidBooking(context, {
    spot: other,
    email: her.email,
    plate: `1HERS${tag}`,
    phone: "+32470123456",
  });
  await changePlate(context, { pass: own.pass, plate: `2HERS${tag}` });
  return { her, spot, onHerSpots, own };
}

async function tablesHolding(text) {
  const { rows } = await context.pool.query("select tablename from pg_tables where schemaname = 'public'");
  const found = [];
  for (const { tablename } of rows) {
    const { rowCount } = await context.pool.query(`select from "${tablename}" t where t::text ilike $1`, [
      `%${text}%`,
    ]);
    if (rowCount > 0) found.push(tablename);
  }
  return found;
}

const refund = ({ reference }, reason) =>
  act(context, refundDriver, { reference, reason, amount: "2", borne_by: "platform" });

const payOut = (owner, booking) =>
  context.db.transaction((db) =>
    postEntry(
      { ...context, db },
      {
        kind: "charge",
        subject: `paid out ${booking.id}`,
        bookingId: booking.id,
        ownerId: owner.userId,
        amounts: { owed_to_owners: 1020, stripe: -1020 },
      },
    ),
  );

const blockersOf = async (actor) => (await deletionBlockers(context, { actor })).map(({ kind }) => kind);

test("the export holds all that is hers, and nothing of the people she dealt with", async () => {
  const { her, own } = await ownerAndDriver("X");
  await addDraft(context, her, ["address"]);
  await renewFeedLink(context, { actor: her, language: "nl" });
  context.clock.advance({ days: 3 });
  await reportCannotPark(context, { pass: own.pass, problem: "other", message: "Too narrow" });
  await rateStay(context, { pass: own.pass, rating: 2, comment: "Tight" });
  await refund(own, "For colleagues");
  const data = await exportAccount(context, { actor: her });
  expect(data.as_owner).toMatchObject({
    listings: [{ access_code: "codeHERSX", day_price: "12.00", opening_hours: null }],
    calendar_feed_url: expect.stringMatching(/\/api\/calendars\/\S+\.ics$/),
    drafts: [{ street: "Sint-Denijslaan" }],
    bookings: [{ from: "2027-04-22", total: "12.00" }],
    balance_changes: [{ kind: "charge", amount: "10.20" }],
  });
  expect(data.as_driver.bookings).toMatchObject([
    {
      reference: own.reference,
      plate: "2HERSX",
      phone: "+32470123456",
      plate_changes: [{ from: "1HERSX", to: "2HERSX" }],
      payments: [{ amount: "12.00" }],
      refunds: [{ amount: "2.00" }],
      reports: [{ problem: "other", message: "Too narrow" }],
      reviews: [{ rating: 2, comment: "Tight" }],
    },
  ]);
  expect(JSON.stringify(data)).not.toMatch(/theirs/i);
  expect(JSON.stringify(data)).not.toContain(own.pass);
});

test("she can export ten times an hour", async () => {
  const her = await userActor(context);
  for (let count = 0; count < 10; count++) await exportAccount(context, { actor: her });
  await expect(exportAccount(context, { actor: her })).rejects.toThrow("rate_limited");
});

test("deleting waits for bookings, money and cases, and then leaves only money records without her details", async () => {
  const { her, spot, onHerSpots, own } = await ownerAndDriver("Y");
  const key = await addPlainPhoto(context, her, await addDraft(context, her, ["address"]));
  await upload(context, her, sheet({}), { name: "HERSY.csv" });
  const remove = (email = her.email) => deleteAccount(context, { actor: her, email });
  expect(await blockersOf(her)).toEqual(["owner_bookings", "own_bookings", "owed_to_her"]);
  await expect(remove()).rejects.toThrow("account_blocked");

  context.clock.advance({ days: 3 });
  await rateStay(context, { pass: own.pass, rating: 2, comment: "Says HERSY" });
  await reportCannotPark(context, { pass: own.pass, problem: "other", message: "Call HERSY" });
  expect(await deletionBlockers(context, { actor: her })).toEqual([
    { kind: "owed_to_her", count: 1020 },
    { kind: "cases", count: 1 },
  ]);
  await context.db
    .update(supportCases)
    .set({ closedAt: context.clock.now() })
    .where(eq(supportCases.bookingId, own.id));
  await payOut(her, onHerSpots);
  await refund(onHerSpots, "HERSY was away");
  await runJobs(context);
  const books = await readBalances(context.db);
  await expect(remove("someone@example.com")).rejects.toThrow("account_confirm");
  expect(await tablesHolding("HERSY")).toEqual(
    expect.arrayContaining(["bookings", "booking_events", "listing_uploads", "refunds", "reviews", "users"]),
  );
  await remove(her.email.toUpperCase());

  await runJobs(context);
  // Only her e-mail address and the house number of what she let stay, for the tax office's sake.
  expect((await tablesHolding("HERSY")).sort()).toEqual(["dac7_places", "tax_profiles"]);
  const [{ houseNumber, ...place }] = await context.db
    .select()
    .from(dac7Places)
    .where(eq(dac7Places.ownerId, her.userId));
  expect([houseNumber, JSON.stringify(place)]).toEqual([
    expect.stringMatching(/HERSY/),
    expect.not.stringMatching(/HERSY/i),
  ]);
  expect(JSON.stringify(await findProfile(context.db, her.userId)).match(/[^"]*HERSY[^"]*/gi)).toEqual([
    her.email.toLowerCase(),
  ]);
  for (const key of [own.pass, own.token]) expect(await tablesHolding(key)).toEqual([]);
  expect(await readPhoto(context, { key, file: "640.webp" })).toBeFalsy();
  expect(await readBalances(context.db)).toEqual(books);
  expect(await reload(context, own)).toMatchObject({ total: 1200, phone: null });
  expect(await reload(context, onHerSpots)).toMatchObject({
    plate: "THEIRSY",
    place: { latitude: spot.latitude, street: spot.street },
  });
});

test("a driver who is still paying keeps the owner's account from going", async () => {
  const her = await userActor(context);
  await holdBooking(context, { spot: await addSpot(context, { ownerId: her.userId }) });
  expect(await blockersOf(her)).toEqual(["owner_bookings"]);
});

test("a dispute keeps both accounts from going, and then the debt that it leaves her", async () => {
  const her = await userActor(context);
  const driver = await userActor(context);
  const spot = await addSpot(context, { ownerId: her.userId });
  const booking = await paidBooking(context, { spot, email: driver.email });
  context.clock.advance({ days: 6 });
  await payOut(her, booking);
  const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
  await deliverWebhooks(context);
  expect([await blockersOf(her), await blockersOf(driver)]).toEqual([["cases"], ["cases"]]);
  context.sandbox.closeDispute(dispute.id, "lost");
  await deliverWebhooks(context);
  expect(await deletionBlockers(context, { actor: her })).toEqual([{ kind: "owed_by_her", count: 1020 }]);
  expect(await blockersOf(driver)).toEqual([]);
});

test("no table can keep a user or her spots from being deleted", async () => {
  const { rows } = await context.pool.query(`
    select conrelid::regclass::text as name from pg_constraint
    where confrelid in ('users'::regclass, 'spots'::regclass) and confdeltype not in ('c', 'n')`);
  expect(rows).toEqual([{ name: "spots" }]);
});

test("400 days after a stay its plate, contact details and search go, and its amounts stay", async () => {
  const contact = { email: "driver@example.com", phone: "0470 00 00 00" };
  const booking = await paidBooking(context, { ...contact, from: "today" });
  await context.pool.query(`update bookings set search = '{"destination": "Home"}' where id = $1`, [
    booking.id,
  ]);
  context.clock.set(booking.endsAt);
  context.clock.advance({ days: 400 });
  await erasePastDrivers(context);
  expect(await reload(context, booking)).toMatchObject({
    ...contact,
    plate: booking.plate,
    pass: booking.pass,
  });
  context.clock.advance({ minutes: 1 });
  await erasePastDrivers(context);
  const erased = await reload(context, booking);
  expect(erased).toMatchObject({ email: "", phone: null, plate: "", total: 1200 });
  expect(erased.search).toEqual({});
});
