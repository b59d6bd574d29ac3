import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { findByPass } from "@/lib/bookings/find-booking";
import { rateStay } from "@/lib/bookings/pass/rate-stay";
import { spots } from "@/lib/listings/tables";
import { staffActions } from "@/lib/staff/actions";
import { listAudit, readOutcome } from "@/lib/staff/audit-log";
import { grantRole, revokeRole } from "@/lib/staff/change-role";
import { disconnectAssistant, listAssistants } from "@/lib/staff/connect-assistant";
import { listDrafts } from "@/lib/staff/drafts/read-drafts";
import { listTokens, revokeToken } from "@/lib/staff/personal-tokens";
import { eraseDriver } from "@/lib/staff/support/erase-driver";
import { cancelForDriver, refundDriver } from "@/lib/staff/support/refund-driver";
import { correctEmail, resendPass } from "@/lib/staff/support/resend-pass";
import { hideReview, showReview } from "@/lib/staff/support/reviews";
import { reinstateListing, suspendListing } from "@/lib/staff/support/suspend-listing";
import { describeEffects } from "@/lib/staff/wording";
import { booksOf, comeBack, mailsTo, refundsOf, statusOf, stripeRefundsOf } from "../bookings/support";
import { userActor, visitor } from "../support/actors";
import { paidBooking, reload } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { act, amountsOf, auditOf, prepare, staff } from "./support";

const context = sandboxContext({ skipSmtp: true });
const spotOf = async ({ spotId }) => (await context.db.select().from(spots).where(eq(spots.id, spotId)))[0];
const refund = ({ reference }, more = {}) => ({
  reference,
  amount: "4",
  reason: "Gate",
  borne_by: "shared",
  ...more,
});

test.each(staffActions)(
  "$name is refused to a visitor, an ordinary user and the other role",
  async (action) => {
    const other = await staff(context, action.role === "support" ? "finance" : "support");
    for (const actor of [visitor, await userActor(context), other])
      for (const step of [action.preview, action.perform])
        await expect(step(context, { actor })).rejects.toMatchObject({ code: "forbidden" });
  },
);

test.each(
  Object.entries({ listAudit, listDrafts, listTokens, revokeToken, listAssistants, disconnectAssistant }),
)("%s is refused to a visitor and an ordinary user", async (_, attempt) => {
  for (const actor of [visitor, await userActor(context)])
    await expect(attempt(context, { actor })).rejects.toMatchObject({ code: "forbidden" });
});

describe("cancelling for a driver", () => {
  const cancel = ({ reference }) => act(context, cancelForDriver, { reference, reason: "Flooded" });
  const cancellationMail = async ({ email }) =>
    (await mailsTo(context, email)).find(({ subject }) => subject.includes("cancelled")).text;

  test("offers other spots only until the stay has ended", async () => {
    const [ahead, past] = [await paidBooking(context), await paidBooking(context)];
    await cancel(ahead);
    expect(await cancellationMail(ahead)).toContain("Find another spot");
    context.clock.advance({ days: 21 });
    await cancel(past);
    expect(await cancellationMail(past)).toContain("You get €12.00 back");
    expect(await cancellationMail(past)).not.toMatch(/Find another spot|\/spots\//);
  });

  test("names an open case", async () => {
    const booking = await paidBooking(context);
    await reportCannotPark(context, { ...booking, problem: "occupied" });
    expect(describeEffects(await cancel(booking), "en").at(-1)).toMatch(/has an open case/);
  });

  test("after goodwill shows that the owner loses all of her share", async () => {
    const booking = await paidBooking(context);
    await act(context, refundDriver, refund(booking, { borne_by: "platform" }));
    expect(amountsOf(await cancel(booking))).toEqual({
      guest_refunded: 800,
      owner_bears: 1020,
      goodwill_recovered: 220,
    });
    await runJobs(context);
    expect(await booksOf(context, booking)).toEqual({});
  });
});

describe("a refund", () => {
  test.each([
    ["shared", { owner_bears: 340, platform_bears: 60 }, { owed_to_owners: 680, commission: 120 }],
    ["owner", { owner_bears: 400 }, { owed_to_owners: 620, commission: 180 }],
    ["platform", { platform_bears: 400 }, { owed_to_owners: 1020, commission: 180, goodwill: 400 }],
  ])("borne by %s books what its preview showed", async (borne_by, shown, books) => {
    const booking = await paidBooking(context);
    const { effects, confirm } = await prepare(context, refundDriver, refund(booking, { borne_by }));
    expect(amountsOf(effects)).toEqual({ guest_refunded: 400, left_to_refund: 800, ...shown });
    expect(describeEffects(effects, "en")[0]).toBe(`The guest of ${booking.reference} gets €4.00 back.`);
    expect([await refundsOf(context, booking), await auditOf(context, booking.reference)]).toEqual([[], []]);
    await confirm();
    await runJobs(context);
    expect(await booksOf(context, booking)).toEqual({ stripe: 800, ...books });
  });

  test.each(["4", "12"])("of €%s that is confirmed three times at once is made once", async (amount) => {
    const booking = await paidBooking(context);
    const { confirm } = await prepare(context, refundDriver, refund(booking, { amount }));
    await Promise.all([confirm(), confirm(), confirm()]);
    await runJobs(context);
    expect(stripeRefundsOf(context, booking)).toHaveLength(1);
    expect(await auditOf(context, booking.reference)).toEqual(["refund_booking"]);
  });

  test("is refused if a colleague refunded since the preview", async () => {
    const booking = await paidBooking(context);
    const { confirm } = await prepare(context, refundDriver, refund(booking));
    await act(context, refundDriver, refund(booking));
    await expect(confirm()).rejects.toMatchObject({ reason: "effect_changed" });
    expect(await refundsOf(context, booking)).toHaveLength(1);
  });

  test("is undone with its audit entry when the caller's transaction fails", async () => {
    const booking = await paidBooking(context);
    const { confirm } = await prepare(context, refundDriver, refund(booking));
    const failing = context.db.transaction(async (db) => {
      await confirm({ ...context, db });
      throw new Error("Later");
    });
    await expect(failing).rejects.toThrow("Later");
    expect([await refundsOf(context, booking), await auditOf(context, booking.reference)]).toEqual([[], []]);
  });
});

test("a pass is mailed again each time that it is asked for", async () => {
  const { reference, email, pass } = await paidBooking(context);
  await act(context, resendPass, { reference });
  await act(context, resendPass, { reference: reference.toLowerCase() });
  expect((await mailsTo(context, email)).filter(({ text }) => text.includes(pass))).toHaveLength(3);
});

test("a confirmation that is used again does nothing and says so, also where the action is possible again", async () => {
  const { reference, pass, spotId: spot_id } = await paidBooking(context);
  context.clock.advance({ days: 4 });
  await rateStay(context, { pass, rating: 2 });
  const suspend = () => act(context, suspendListing, { spot_id, future_bookings: "keep", reason: "Gate" });
  const hide = () => act(context, hideReview, { reference, ground: "abusive" });
  const outcomeFor = async (role, request_id) =>
    readOutcome(context, { actor: await staff(context, role), request_id });
  for (const [action, makePossible] of [[resendPass], [reinstateListing, suspend], [showReview, hide]]) {
    await makePossible?.();
    const { confirm } = await prepare(context, action, { reference, spot_id });
    const at = context.clock.now();
    const { requestId, isRepeat } = await confirm();
    expect(isRepeat).toBe(false);
    context.clock.advance({ hours: 1 });
    await makePossible?.();
    expect(await confirm()).toEqual({ requestId, isRepeat: true });
    expect(await outcomeFor("support", requestId)).toEqual({ action: action.name, at });
    expect(await outcomeFor("finance", requestId)).toBeUndefined();
    expect(await outcomeFor("support", action.name)).toBeUndefined();
  }
  expect(await spotOf({ spotId: spot_id })).toMatchObject({ status: "suspended", ratingCount: 0 });
});

test("correcting an address ends every old way to the pass, and mails a new one", async () => {
  const booking = await paidBooking(context);
  await runJobs(context);
  await act(context, correctEmail, { reference: booking.reference, email: " Right@Example.com" });
  await expect(findByPass(context.db, booking.pass)).rejects.toMatchObject({ code: "not_found" });
  await expect(comeBack(context, booking.checkout.checkout_url)).rejects.toMatchObject({ code: "not_found" });
  const [mail] = await mailsTo(context, "right@example.com");
  expect(mail.text).toContain((await reload(context, booking)).pass);
  expect(await mailsTo(context, booking.email)).toHaveLength(1);
});

describe("a suspension", () => {
  const suspension = (spot_id, future_bookings) => ({
    spot_id,
    future_bookings,
    reason: "The gate is broken",
  });

  test.each([
    ["keep", "confirmed", 0],
    ["cancel", "cancelled", 1],
  ])("with %s leaves a future booking %s, and a past one alone", async (choice, status, refunds) => {
    const spot = await addSpot(context, { ownerEmail: `${choice}@example.com` });
    const past = await paidBooking(context, { spot, from: "today" });
    const future = await paidBooking(context, { spot });
    context.clock.advance({ days: 1 });
    await act(context, suspendListing, suspension(spot.id, choice));
    expect([await statusOf(context, past), await statusOf(context, future)]).toEqual(["confirmed", status]);
    expect(await refundsOf(context, future)).toHaveLength(refunds);
    expect((await mailsTo(context, `${choice}@example.com`)).map(({ text }) => text).join()).toContain(
      "The gate is broken",
    );
    await expect(paidBooking(context, { spot, from: "2027-05-01" })).rejects.toMatchObject({
      code: "not_found",
    });
  });

  test("is refused if someone booked since the preview", async () => {
    const spot = await addSpot(context);
    const { confirm } = await prepare(context, suspendListing, suspension(spot.id, "cancel"));
    await paidBooking(context, { spot });
    await expect(confirm()).rejects.toMatchObject({ reason: "effect_changed" });
  });

  test.each(["published", "paused"])("is lifted back to %s", async (status) => {
    const { id } = await addSpot(context, { status });
    await act(context, suspendListing, suspension(id, "keep"));
    await act(context, reinstateListing, { spot_id: id });
    expect(await spotOf({ spotId: id })).toMatchObject({ status });
  });
});

test("a hidden review leaves the rating, and can come back", async () => {
  const booking = await paidBooking(context);
  const { reference, pass } = booking;
  context.clock.advance({ days: 4 });
  await rateStay(context, { pass, rating: 2 });
  await act(context, hideReview, { reference, ground: "abusive" });
  expect(await spotOf(booking)).toMatchObject({ ratingCount: 0, ratingSum: 0 });
  await act(context, showReview, { reference });
  expect(await spotOf(booking)).toMatchObject({ ratingCount: 1, ratingSum: 2 });
});

test("erasing waits for her stays and refunds, and then leaves her in no table, the audit log included", async () => {
  const her = { email: "erase-me@example.com", plate: "ERASE-ME" };
  const first = await paidBooking(context, { ...her, from: "today" });
  const second = await paidBooking(context, { ...her, email: "erase-me@example.org" });
  await act(context, correctEmail, { reference: second.reference, email: her.email });
  context.clock.advance({ days: 1 });
  const erase = () => act(context, eraseDriver, { reference: first.reference });
  await expect(erase()).rejects.toMatchObject({ details: { params: { kind: "own_bookings" } } });
  await act(context, cancelForDriver, { reference: second.reference, reason: "erase-me asked" });
  await expect(erase()).rejects.toMatchObject({ details: { params: { kind: "refunds" } } });
  await runJobs(context);
  await erase();

  const { rows } = await context.pool.query("select tablename from pg_tables where schemaname = 'public'");
  for (const { tablename } of rows) {
    const found = await context.pool.query(
      `select t::text from ${tablename} t where t::text ilike '%erase-me%'`,
    );
    expect(found.rows, tablename).toEqual([]);
  }
  expect(await booksOf(context, first)).toMatchObject({ stripe: 1200 });
});

test("only the operator changes roles, and each change is audited once", async () => {
  const grant = { actor: { kind: "operator" }, email: "New@example.com", role: "finance" };
  await expect(
    grantRole(context, { ...grant, actor: await staff(context, "finance") }),
  ).rejects.toMatchObject({ code: "forbidden" });
  const changes = [];
  for (const change of [grantRole, grantRole, revokeRole, revokeRole])
    changes.push(await change(context, grant));
  expect(changes).toEqual([true, false, true, false]);
  expect(await auditOf(context, "new@example.com")).toEqual(["grant_role", "revoke_role"]);
});

test("the audit log says who acted, shows each role its own part, and cannot be changed", async () => {
  const { reference } = await paidBooking(context);
  await act(context, resendPass, { reference });
  const read = async (role) =>
    (await listAudit(context, { actor: await staff(context, role), about: reference })).entries;
  expect(await read("support")).toMatchObject([{ email: "support@example.com", via: "console" }]);
  expect(await read("finance")).toEqual([]);
  for (const change of ["update audit_log set email = ''", "delete from audit_log", "truncate audit_log"])
    await expect(context.pool.query(change)).rejects.toThrow("append-only");
});
