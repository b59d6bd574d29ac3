import { expect, test } from "vitest";
import { deleteAccount } from "@/lib/accounts/delete-account";
import { deletionBlockers } from "@/lib/accounts/deletion-blockers";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { cancelBooking, cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { withBooking } from "@/lib/bookings/find-booking";
import { readMoney } from "@/lib/bookings/money/read-money";
import { transition } from "@/lib/bookings/transitions";
import { viewEarnings } from "@/lib/payouts/earnings/view-earnings";
import { exportStatement, readYearlyTotals } from "@/lib/payouts/earnings/yearly-statement";
import { findAccount } from "@/lib/payouts/payout-account";
import { reconcileTransfers } from "@/lib/payouts/reconcile-transfers";
import { finance, support } from "../bookings/support";
import { visitor } from "../support/actors";
import { deliverWebhooks, reload } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { onboard, runPayouts } from "../support/payouts";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { exportAccount } from "../support/streamed";
import { newOwner, payday, refund } from "./support";

const context = sandboxContext({ skipSmtp: true });

async function payoutOf({ actor }, { reference }) {
  const { earnings } = await viewEarnings(context, { actor });
  return earnings.find((earning) => earning.reference === reference).payout;
}

test("each booking says when it is paid or why it waits", async () => {
  const owner = await newOwner(context, { onboarded: false });
  const [large, reported, disputed, cancelled] = await Promise.all([1, 2, 3, 4].map(() => owner.book()));
  const small = await owner.book({ dayPrice: 1200, from: "2027-05-06" });
  await reportCannotPark(context, { pass: reported.pass, problem: "occupied" });
  context.sandbox.openDispute(disputed.checkout.checkout_url);
  await deliverWebhooks(context);
  await cancelBooking(context, cancelled);
  const states = (...some) => Promise.all(some.map(async (each) => (await payoutOf(owner, each)).state));
  expect(await states(large, reported, disputed, cancelled)).toEqual([
    "no_account",
    "case",
    "dispute",
    "refunded",
  ]);
  expect(await viewEarnings(context, owner)).toMatchObject({ account: "none", totals: { next: null } });

  await onboard(context, owner.actor);
  const at = new Date(payday);
  expect(await payoutOf(owner, large)).toEqual({ state: "scheduled", at, belowMinimum: false });
  expect(await payoutOf(owner, small)).toEqual({
    state: "scheduled",
    at: new Date("2027-06-30T22:00:00Z"),
    belowMinimum: true,
  });
  expect((await viewEarnings(context, owner)).totals).toEqual({
    next: { at, amount: 2550 },
    toCome: 3 * 2550 + 1020,
    paidOut: 0,
    debt: 0,
  });

  context.clock.set(payday);
  context.sandbox.setConditions({ emptyBalance: true });
  await runPayouts(context);
  expect(await states(large)).toEqual(["delayed"]);
  context.sandbox.recover();
  await runPayouts(context);
  await refund(context, large, 2000);
  expect(await payoutOf(owner, large)).toEqual({ state: "paid", at, netted: 0, takenBack: 1700 });
  expect(await states(small)).toEqual(["offset"]);
  const { totals, months } = await viewEarnings(context, owner);
  expect(totals).toMatchObject({ next: null, paidOut: 2550, debt: 1700 });
  expect(months.slice(3, 5)).toEqual([
    { month: 4, earned: 850 + 2 * 2550, booked: 0 },
    { month: 5, earned: 0, booked: 1020 },
  ]);
});

test("a booking that is cancelled during a dispute is not still to come, as her mail says", async () => {
  const owner = await newOwner(context);
  const [disputed, standing] = [await owner.book(), await owner.book()];
  for (const { checkout } of [disputed, standing]) context.sandbox.openDispute(checkout.checkout_url);
  await deliverWebhooks(context);
  await cancelWithFullRefund(context, { actor: support, booking_id: disputed.id });
  const { earnings, totals, months } = await viewEarnings(context, owner);
  expect(earnings.find(({ reference }) => reference === disputed.reference)).toMatchObject({
    share: 0,
    payout: { state: "given_up" },
  });
  expect([await payoutOf(owner, standing), totals.toCome, months[3].booked]).toEqual([
    { state: "dispute" },
    2550,
    2550,
  ]);
});

test("a share that release 0.1.1 left her after a cancellation is hers on every page", async () => {
  const owner = await newOwner(context);
  const booking = await owner.book();
  await refund(context, booking, 3000, "platform");
  await withBooking(context, booking.id, (store, row) =>
    transition(store, row, { name: "forfeit", by: "staff", at: context.clock.now(), refund: 0 }),
  );
  context.clock.set(payday);
  await runPayouts(context);
  expect(await owner.received()).toEqual([2550]);
  expect(await readMoney(context.db, await reload(context, booking))).toMatchObject({
    share: 2550,
    overpaid: 0,
  });
});

test("a year or page that does not exist gives the present year and the nearest page", async () => {
  const { actor } = await newOwner(context, { onboarded: false });
  for (const odd of ["1999", "x", "99999999999", "-1"])
    expect(await viewEarnings(context, { actor, year: odd, page: odd })).toMatchObject({
      year: 2027,
      page: 1,
    });
});

test("the statement is by quarter and spot, counts a day once, and keeps a name from being a formula", async () => {
  const owner = await newOwner(context);
  const spot = await addSpot(context, { ownerId: owner.actor.userId, name: "=1+1; Gent", hourPrice: 200 });
  await owner.book({ spot, start_time: "09:00", end_time: "11:00" });
  await owner.book({ spot, start_time: "14:00", end_time: "17:00" });
  await cancelBooking(context, await owner.book({ spot, from: "2027-05-03" }));
  const acrossQuarters = await owner.book({ spot, from: "2027-06-29", to: "2027-07-01" });
  await owner.book({ spot, from: "2027-08-02" });
  await (await newOwner(context, { onboarded: false })).book();
  await refund(context, acrossQuarters, 600);
  await refund(context, acrossQuarters, 500, "platform");
  context.clock.set("2027-07-02T10:00:00Z");
  await runPayouts(context);

  const { filename, content } = await exportStatement(context, { ...owner, year: "2027", language: "nl" });
  const place = `"'=1+1; Gent";Rue de Mérode 147, 1060 Saint-Gilles`;
  expect(filename).toBe("oprit-jaaroverzicht-2027.csv");
  expect(content.split("\r\n")).toEqual([
    expect.stringMatching(/^\uFEFFJaar;Kwartaal;Plaats;Adres;Reservaties;Dagen verhuurd;/),
    `2027;2;${place};2;1;10,00;0,00;1,50;8,50;0,00`,
    `2027;3;${place};1;3;36,00;6,00;4,50;25,50;8,50`,
    "",
  ]);
  expect(await readYearlyTotals(context, { actor: finance, year: 2028 })).toEqual([]);
});

test("a quarter that is over stays as it was after a refund, a cancellation, a lost dispute and a payout", async () => {
  const owner = await newOwner(context);
  const { actor } = owner;
  const spot = await addSpot(context, { ownerId: actor.userId, dayPrice: 3000 });
  const book = (day) => owner.book({ spot, from: `2027-06-${day}` });
  const [refunded, cancelled, disputed] = [await book(28), await book(29), await book(30)];
  const read = async () => ({
    quarters: await readYearlyTotals(context, { actor, year: 2027, owner_id: actor.userId }),
    months: (await viewEarnings(context, owner)).months,
  });
  // Midnight in Brussels, and still June in UTC.
  context.clock.set("2027-06-30T22:00:00Z");
  const filed = await read();
  expect(filed.quarters).toMatchObject([{ quarter: 2, bookings: 3, daysLet: 3, share: 7650 }]);

  await refund(context, refunded, 500);
  await cancelWithFullRefund(context, { actor: support, booking_id: cancelled.id });
  context.sandbox.closeDispute(context.sandbox.openDispute(disputed.checkout.checkout_url).id, "lost");
  await deliverWebhooks(context);
  context.clock.advance({ days: 1 });
  await runPayouts(context);

  const { quarters, months } = await read();
  expect(quarters).toEqual([
    filed.quarters[0],
    {
      ...filed.quarters[0],
      quarter: 3,
      bookings: 0,
      daysLet: 0,
      charged: 0,
      refunded: 6500,
      commission: -975,
      share: -5525,
      paidOut: 2125,
    },
  ]);
  expect(months.slice(5, 7)).toEqual([filed.months[5], { month: 7, earned: -5525, booked: 0 }]);
});

test("only she and finance read her totals", async () => {
  const [owner, other] = [await newOwner(context), await newOwner(context)];
  const { ownerId } = await owner.book();
  context.clock.set(payday);
  for (const actor of [visitor, other.actor, support])
    for (const owner_id of [ownerId, undefined, ""])
      await expect(readYearlyTotals(context, { actor, year: 2027, owner_id })).rejects.toMatchObject({
        code: "forbidden",
      });
  expect((await viewEarnings(context, other)).earnings).toEqual([]);
  expect(await readYearlyTotals(context, { actor: finance, year: 2027 })).toContainEqual(
    expect.objectContaining({ ownerId, quarter: 2, daysLet: 1, share: 2550 }),
  );
});

test("her export holds her payouts, and her account can go once she is paid, leaving the transfer", async () => {
  const owner = await newOwner(context);
  const { actor } = owner;
  const booking = await owner.book();
  await runJobs(context);
  context.clock.set(payday);
  await runPayouts(context);

  const exported = JSON.stringify(await exportAccount(context, { actor }));
  const [transfer] = await owner.transfers();
  expect(exported).toContain(`"stripe_id":"${transfer.destination}"`);
  expect(exported).toContain(
    `"booking":"${booking.reference}","amount":"25.50","netted":"0.00","stripe_id":"${transfer.id}"`,
  );
  await deleteAccount(context, { ...actor, actor });
  expect(await findAccount(context.db, actor.userId)).toBeUndefined();
  expect(await reconcileTransfers(context)).toEqual([]);
});

test("deleting her account pays out less than the minimum at once, but not before the driver's time to report", async () => {
  const owner = await newOwner(context);
  const { actor } = owner;
  await owner.book({ dayPrice: 2349 });
  context.clock.set("2027-04-23T10:00:00Z");
  expect(await deletionBlockers(context, { actor })).toEqual([
    { kind: "owed_later", count: 1997, until: new Date(payday) },
  ]);
  await expect(deleteAccount(context, { ...actor, actor })).rejects.toThrow("account_blocked");

  context.clock.set(payday);
  const destination = await owner.account();
  await expect(deleteAccount(context, { actor, email: "other@example.com" })).rejects.toThrow(
    "account_confirm",
  );
  expect(await owner.received()).toEqual([]);
  expect(await deleteAccount(context, { ...actor, actor })).toEqual({ paidOut: 1997 });
  await runJobs(context);
  expect(context.sandbox.transfers().filter((each) => each.destination === destination)).toMatchObject([
    { amount: 1997 },
  ]);
  expect(await owner.owed()).toBe(0);
});

test.each([
  ["is refused", () => context.sandbox.setConditions({ emptyBalance: true })],
  ["gets no answer", () => context.sandbox.dropReply("POST /v1/transfers")],
])("her account stays if that payout %s, and a second try pays her once", async (_, fail) => {
  const owner = await newOwner(context);
  const { actor } = owner;
  await owner.book({ dayPrice: 2349 });
  context.clock.set(payday);
  const destination = await owner.account();
  fail();
  await expect(deleteAccount(context, { ...actor, actor })).rejects.toThrow("last_payout");
  context.sandbox.recover();
  await deleteAccount(context, { ...actor, actor });
  expect(context.sandbox.transfers().filter((each) => each.destination === destination)).toMatchObject([
    { amount: 1997 },
  ]);
});
