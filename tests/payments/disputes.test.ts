import { eq } from "drizzle-orm";
import { describe, expect, test, vi } from "vitest";
import { users } from "@/lib/auth/tables";
import { ownerContact } from "@/lib/auth/users";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { isShareFrozen } from "@/lib/bookings/is-share-frozen";
import { reconcile } from "@/lib/bookings/money/reconcile";
import { refundBooking } from "@/lib/bookings/money/refund-booking";
import { syncDispute } from "@/lib/bookings/money/sync-dispute";
import { getReceipt } from "@/lib/bookings/pass/get-receipt";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { viewOwnerBooking } from "@/lib/owners/calendar/owner-bookings";
import { markRefundPaid } from "@/lib/staff/finance/resolve-problems";
import { cancelForDriver } from "@/lib/staff/support/refund-driver";
import { suspendListing } from "@/lib/staff/support/suspend-listing";
import { viewBooking } from "@/lib/staff/support/view-booking";
import { booksOf, ownerOf, refundsOf, stripeRefundsOf, subjectsTo, support } from "../bookings/support";
import { act, amountsOf, prepare } from "../staff/support";
import { deliverWebhooks, paidBooking } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";
import { cancelled, moneyEvents, refundStatus, staffAddress, staffMails, textOf, untouched } from "./support";

const context = sandboxContext({ skipSmtp: true, settings: { OPERATOR_EMAIL: staffAddress } });

describe("a dispute", () => {
  async function close(dispute, outcome) {
    context.sandbox.closeDispute(dispute.id, outcome);
    await deliverWebhooks(context);
    await runJobs(context);
  }

  test.each([
    ["won", untouched],
    ["lost", {}],
  ])("freezes the owner's share until it is %s", async (outcome, books) => {
    const booking = await paidBooking(context);
    expect(await isShareFrozen(context.db, booking.id)).toBe(false);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    expect(await isShareFrozen(context.db, booking.id)).toBe(true);
    expect(await booksOf(context, booking)).toEqual({
      owed_to_owners: 1020,
      commission: 180,
      disputed: 1200,
    });
    expect(await staffMails(context, booking)).toHaveLength(1);
    await close(dispute, outcome);
    expect(await isShareFrozen(context.db, booking.id)).toBe(false);
    expect(await booksOf(context, booking)).toEqual(books);
  });

  test.each([
    [
      "won",
      /does not reverse the payment\. (You get €12\.00 back|€12\.00 refunded)/,
      "does not reverse the payment",
    ],
    ["lost", /Your bank has given you €12\.00 back/, "has given the driver €12.00 back"],
  ])(
    "makes a cancellation's money wait, and all are told so, and that it is %s",
    async (outcome, toDriver, toOwner) => {
      const booking = await paidBooking(context);
      const { email: owner } = await ownerContact(context.db, booking);
      await context.db.update(users).set({ language: "en" }).where(eq(users.id, booking.ownerId));
      const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
      await deliverWebhooks(context);
      const order = { actor: support, reference: booking.reference, reason: "Flooded" };
      expect(await viewBooking(context, order)).toMatchObject({ refundable: 0, heldByDispute: 1200 });
      expect((await cancelForDriver.preview(context, order)).amount).toBe(1200);
      const effects = await act(context, cancelForDriver, order);
      expect(amountsOf(effects)).toEqual({
        refund_waits_for_dispute: 1200,
        owner_bears: 1020,
        platform_bears: 180,
      });
      expect(await textOf(context, booking.email, /cancelled/)).toContain(
        "Your €12.00 waits for the dispute",
      );
      expect(await textOf(context, owner, /cancelled/)).toMatch(
        /You keep nothing.*€12\.00 waits for a dispute.*share: €0\.00/,
      );
      expect((await viewPass(context, booking)).money).toMatchObject([{ kind: "afterDispute" }]);

      await close(dispute, outcome);
      expect(await textOf(context, booking.email, /dispute/)).toMatch(toDriver);
      expect(await textOf(context, owner, /dispute/)).toContain(
        `${toOwner}. You keep nothing of this booking.`,
      );
      expect(await booksOf(context, booking)).toEqual({});
    },
  );

  test("that is partly won costs only what the bank kept", async () => {
    const booking = await paidBooking(context);
    context.sandbox.refundFromDashboard(booking.checkout.checkout_url, 500);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url, 1200);
    await deliverWebhooks(context);
    expect(await booksOf(context, booking)).toMatchObject({ stripe: -500, disputed: 1200 });
    await close(dispute, "lost");
    expect(await booksOf(context, booking)).toEqual({});
    expect(await textOf(context, booking.email, /dispute/)).toContain("Your bank has given you €7.00 back");
    expect(await getReceipt(context, booking)).toMatchObject({
      refunds: [{ amount: 500 }, { amount: 700, state: "returnedByBank" }],
      net: 0,
    });
  });

  async function lostAndAppealed(booking, dispute) {
    await close(dispute, "lost");
    context.sandbox.appealDispute(dispute.id);
    await deliverWebhooks(context);
    expect(await isShareFrozen(context.db, booking.id)).toBe(true);
  }

  test.each([
    ["won", untouched],
    ["lost", {}],
  ])("that is lost, appealed and then %s follows the last verdict", async (outcome, books) => {
    const booking = await paidBooking(context);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await lostAndAppealed(booking, dispute);
    await close(dispute, outcome);
    expect(await booksOf(context, booking)).toEqual(books);
    expect(await isShareFrozen(context.db, booking.id)).toBe(false);
    expect(
      (await subjectsTo(context, booking.email)).filter((subject) => /dispute/.test(subject)),
    ).toHaveLength(2);
  });

  test.each(["lost", "appealed"])(
    "that is won unheard while it stands as %s owes her only what the dashboard has not refunded since",
    async (known) => {
      const { sandbox } = context;
      const booking = await paidBooking(context);
      const dispute = sandbox.openDispute(booking.checkout.checkout_url);
      await cancelBooking(context, booking);
      await close(dispute, "lost");
      sandbox.appealDispute(dispute.id);
      if (known === "appealed") await deliverWebhooks(context);
      sandbox.closeDispute(dispute.id, "won");
      sandbox.loseEvents(sandbox.waitingEvents());
      sandbox.refundFromDashboard(dispute.charge, 1027);
      await deliverWebhooks(context);
      await reconcile(context);
      await runJobs(context);
      expect(stripeRefundsOf(context, booking)).toMatchObject([{ amount: 1027 }, { amount: 173 }]);
      expect(await booksOf(context, booking)).toEqual({});
    },
  );

  test("that is won on appeal sends the refund that its loss had settled", async () => {
    const booking = await paidBooking(context);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await cancelBooking(context, booking);
    await runJobs(context);
    await lostAndAppealed(booking, dispute);
    await close(dispute, "won");
    expect(stripeRefundsOf(context, booking)).toMatchObject([{ amount: 1200, status: "succeeded" }]);
    expect(await moneyEvents(context, booking)).toEqual([
      "refund_owed 1200",
      "refund_failed 1200",
      "dispute_lost 1200",
      "dispute_open 1200",
      "refund_owed 1200",
      "dispute_won 1200",
      "refund_retried 1200",
      "refund_succeeded 1200",
    ]);
    expect(await booksOf(context, booking)).toEqual({});
  });

  test("whose appeal is decided unheard, months later, is found by reconciliation", async () => {
    const booking = await paidBooking(context);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await lostAndAppealed(booking, dispute);
    context.clock.advance({ days: 150 });
    context.sandbox.closeDispute(dispute.id, "won");
    await reconcile(context);
    expect(await booksOf(context, booking)).toEqual(untouched);
  });

  test("that is appealed and won unheard, months after its loss, still gets a cancelled driver her money", async () => {
    const { sandbox } = context;
    const booking = await paidBooking(context);
    const dispute = sandbox.openDispute(booking.checkout.checkout_url);
    await cancelBooking(context, booking);
    await close(dispute, "lost");
    context.clock.advance({ days: 130 });
    sandbox.appealDispute(dispute.id);
    sandbox.closeDispute(dispute.id, "won");
    sandbox.loseEvents();
    await reconcile(context);
    await runJobs(context);
    expect(stripeRefundsOf(context, booking)).toMatchObject([{ amount: 1200, status: "succeeded" }]);
    expect(await booksOf(context, booking)).toEqual({});
  });

  test("that is lost in part leaves a rest that staff pay by transfer, and that an appeal does not send again", async () => {
    const booking = await paidBooking(context);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url, 700);
    await cancelBooking(context, booking);
    await runJobs(context);
    const [{ id: refund_id }] = await refundsOf(context, booking);
    await expect(prepare(context, markRefundPaid, { refund_id })).rejects.toThrow("refund_awaits_verdict");
    context.clock.advance({ days: 30 });
    await close(dispute, "lost");
    expect(await textOf(context, staffAddress, /refund has failed/)).toContain("€5.00");

    expect(amountsOf(await act(context, markRefundPaid, { refund_id }))).toEqual({
      refund_paid_by_hand: 500,
    });
    await runJobs(context);
    await expect(prepare(context, markRefundPaid, { refund_id })).rejects.toThrow("not_found");
    expect(await booksOf(context, booking)).toEqual({ stripe: 500, bank: -500 });
    expect(await textOf(context, booking.email, /transferred €5\.00/)).toContain("to your bank account");
    expect((await viewPass(context, booking)).money.map(({ title }) => title)).toEqual([
      "€5.00 refunded by bank transfer",
      "Your bank has given you €7.00 back",
    ]);

    context.sandbox.appealDispute(dispute.id);
    await close(dispute, "won");
    expect(stripeRefundsOf(context, booking)).toMatchObject([{ amount: 700, status: "succeeded" }]);
    expect(await booksOf(context, booking)).toEqual({ stripe: 500, bank: -500 });
  });

  test("is not opened again by an older answer from Stripe that arrives last", async () => {
    const booking = await paidBooking(context);
    const { id } = context.sandbox.openDispute(booking.checkout.checkout_url);
    const readDispute = vi.fn(context.stripe.readDispute).mockImplementationOnce(async () => {
      const stale = await context.stripe.readDispute(id);
      await close({ id }, "won");
      return stale;
    });
    await syncDispute({ ...context, stripe: { ...context.stripe, readDispute } }, id);
    expect(await booksOf(context, booking)).toEqual(untouched);
    expect(await isShareFrozen(context.db, booking.id)).toBe(false);
  });

  test("that is won releases the refund of a cancellation made meanwhile", async () => {
    const booking = await paidBooking(context);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    const waiting = { refund: 0, afterDispute: 1200 };
    expect((await viewPass(context, booking)).cancellation).toEqual({ free: true, ...waiting });
    expect(
      await viewOwnerBooking(context, { actor: ownerOf(booking), booking_id: booking.id }),
    ).toMatchObject(waiting);
    const suspension = { spot_id: booking.spotId, reason: "Unsafe", future_bookings: "cancel" };
    expect(amountsOf((await prepare(context, suspendListing, suspension)).effects)).toEqual({
      cancelled_and_refunded: 1200,
      refund_waits_for_dispute: 1200,
    });
    expect(await cancelBooking(context, booking)).toMatchObject({ refund: "0.00" });
    await close(dispute, "won");
    expect(await refundStatus(context, booking)).toBe("refunded");
    expect(await booksOf(context, booking)).toEqual({});
  });

  test("that is won sends the refund that it blocked, without staff", async () => {
    const booking = await paidBooking(context);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await cancelBooking(context, booking);
    await runJobs(context);
    await close(dispute, "won");
    expect(await refundStatus(context, booking)).toBe("refunded");
  });

  test("that is lost counts against a refund whose failure we had not heard of", async () => {
    const booking = await cancelled(context);
    context.sandbox.settleRefund(stripeRefundsOf(context, booking)[0].id, "failed");
    context.sandbox.loseEvents();
    await close(context.sandbox.openDispute(booking.checkout.checkout_url), "lost");
    expect(await booksOf(context, booking)).toEqual({});
  });

  test("that is lost in part leaves the rest of a cancelled booking owed to the driver", async () => {
    const booking = await paidBooking(context);
    const refund = context.sandbox.refundFromDashboard(booking.checkout.checkout_url, 403);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    await cancelBooking(context, booking);
    context.sandbox.settleRefund(refund.id, "failed");
    await close(dispute, "lost");
    expect(await booksOf(context, booking)).toEqual({ stripe: 403, owed_to_guests: 403 });
  });

  test("whose win we had not heard of does not shrink a refund after one from the dashboard", async () => {
    const booking = await paidBooking(context);
    await refundBooking(context, {
      actor: support,
      booking_id: booking.id,
      amount: "3.00",
      reason: "Late gate",
      borne_by: "shared",
    });
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    context.sandbox.closeDispute(dispute.id, "won");
    context.sandbox.loseEvents();
    context.sandbox.refundFromDashboard(booking.checkout.checkout_url, 200);
    await runJobs(context);
    expect(stripeRefundsOf(context, booking).map(({ amount }) => amount)).toEqual([200, 300]);
  });

  test("that is lost settles the refund that it blocked, so the driver is not paid twice", async () => {
    const booking = await paidBooking(context);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await cancelBooking(context, booking);
    await runJobs(context);
    expect(await refundsOf(context, booking)).toMatchObject([
      { status: "failed", failure: "charge_disputed" },
    ]);
    await close(dispute, "lost");
    expect(await booksOf(context, booking)).toEqual({});
  });
});
