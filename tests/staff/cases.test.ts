import { describe, expect, test } from "vitest";
import { eraseDriverOnBookings } from "@/lib/accounts/erase-person";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { isShareFrozen } from "@/lib/bookings/is-share-frozen";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { viewOwnerBooking } from "@/lib/owners/calendar/owner-bookings";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { closeCase } from "@/lib/staff/support/cases";
import { cancelForDriver, refundDriver } from "@/lib/staff/support/refund-driver";
import { describeEffects } from "@/lib/staff/wording";
import { alertsOf, mailsTo } from "../bookings/support";
import { userActor } from "../support/actors";
import { deliverWebhooks, paidBooking } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { act, amountsOf } from "./support";

const context = sandboxContext({ skipSmtp: true, settings: { OPERATOR_EMAIL: "staff@example.com" } });

/** A booking of €12 whose owner reads English. */
async function booked() {
  const owner = await userActor(context, `${randomId(8)}@example.com`);
  await context.pool.query("update users set language = 'en' where id = $1", [owner.userId]);
  const spot = await addSpot(context, { ownerEmail: owner.email, accessCode: "7391" });
  const booking = await paidBooking(context, { spot });
  const { reference, pass } = booking;
  const textsTo = async (address, subject) =>
    (await mailsTo(context, address)).filter((mail) => subject.test(mail.subject)).map(({ text }) => text);
  return {
    ...booking,
    report: () => reportCannotPark(context, { pass, problem: "no_access", message: "7391 fails" }),
    refund: (amount, borne_by) =>
      act(context, refundDriver, { reference, amount, borne_by, reason: "INTERNAL" }),
    close: (more = {}) => act(context, closeCase, { reference, resolution: "INTERNAL", ...more }),
    onPass: async (language = "en") => (await viewPass(context, { pass, language })).report,
    toDriver: (subject) => textsTo(booking.email, subject),
    toOwner: (subject) => textsTo(owner.email, subject),
    ownersPage: () => viewOwnerBooking(context, { actor: owner, booking_id: booking.id, language: "en" }),
  };
}

test("closing a case unfreezes the share and ends its alert", async () => {
  const booking = await booked();
  await booking.report();
  expect(amountsOf(await booking.close())).toEqual({ share_released: 1020 });
  expect(await isShareFrozen(context.db, booking.id)).toBe(false);
  expect(await alertsOf(context, booking)).toMatchObject([{ resolvedAt: context.clock.now() }]);
  await expect(booking.close()).rejects.toMatchObject({ reason: "no_open_case" });
});

test("the mail of an alert links to the page on which staff deal with it", async () => {
  await userActor(context, "staff@example.com");
  await context.pool.query("update users set language = 'en' where email = 'staff@example.com'");
  const booking = await booked();
  await booking.report();
  context.sandbox.openDispute(booking.checkout.checkout_url);
  await deliverWebhooks(context);
  const mails = await mailsTo(context, "staff@example.com");
  const textOf = (title) => mails.find(({ subject }) => subject === `${title} · ${booking.reference}`).text;
  expect(textOf("A guest cannot park")).toContain(`/en/staff/support/bookings/${booking.reference}`);
  expect(textOf("A payment is disputed")).toContain("/en/staff/problems");
});

describe("the driver", () => {
  test("is told when she will hear and what she can expect, and when that time has passed", async () => {
    const booking = await booked();
    context.clock.set("2027-04-22T08:00:00Z");
    await booking.report();
    const { paragraphs } = await booking.onPass();
    expect(paragraphs.join(" ")).toMatch(
      /By Sat.* 24 Apr.*10:00 you will hear.*we refund the time that you lost/,
    );
    const [mail] = await booking.toDriver(/received your report/);
    for (const paragraph of paragraphs) expect(mail).toContain(paragraph);
    context.clock.advance({ hours: 49 });
    expect((await booking.onPass()).paragraphs[0]).toContain("sorry to be late");
  });

  test("gets a plain no with its reason, by mail and on her pass, in any language", async () => {
    const booking = await booked();
    await booking.report();
    await booking.close({ finding: "as_listed", answer: "You were at the neighbour's. 73 91 works." });
    const { title, paragraphs } = await booking.onPass();
    expect([title, ...paragraphs]).toEqual([
      "No, you get no money back for your report",
      "Our finding: The spot was free, reachable and as described.",
      "You were at the neighbour's. •••• works.",
    ]);
    expect((await booking.onPass("nl")).paragraphs[0]).toContain("vrij, bereikbaar en zoals beschreven");
    const mails = await booking.toDriver(/is closed/);
    expect(mails).toHaveLength(1);
    for (const words of [title, ...paragraphs, "/en/contact"]) expect(mails[0]).toContain(words);
    expect(mails[0]).not.toContain("INTERNAL");

    await eraseDriverOnBookings(context.db, booking.email);
    const left = await context.pool.query("select answer from support_cases where booking_id = $1", [
      booking.id,
    ]);
    expect(left.rows).toEqual([{ answer: null }]);
  });

  test("gets a reason if none was chosen, and no yes for a refund from before her report", async () => {
    const booking = await booked();
    await booking.refund("1", "platform");
    context.clock.advance({ hours: 1 });
    await booking.report();
    expect((await booking.close()).map(({ kind }) => kind)).toContain("no_finding");
    expect((await booking.toDriver(/is closed/))[0]).toMatch(/No, you get no money.*could not confirm/s);
  });

  test("keeps her no when the booking is cancelled later on", async () => {
    const booking = await booked();
    await booking.report();
    await booking.close({ finding: "as_listed" });
    context.clock.advance({ hours: 1 });
    await act(context, cancelForDriver, { reference: booking.reference, reason: "Flooded" });
    expect((await booking.onPass()).title).toMatch(/^No/);
  });

  test("is refunded before a spot that could not be used is closed, and gets a yes with the amount", async () => {
    const booking = await booked();
    await booking.report();
    const close = () => booking.close({ finding: "unusable" });
    await expect(close()).rejects.toMatchObject({ reason: "refund_before_closing" });
    // A field's error would stand under each of the findings.
    await expect(close()).rejects.not.toHaveProperty("details.field");
    await booking.refund("5", "shared");
    await runJobs(context);
    await close();
    expect((await booking.toDriver(/is closed/))[0]).toMatch(
      /Yes, you get money.*could not be used.*€5\.00 refunded/s,
    );
    expect((await booking.onPass()).title).toMatch(/^Yes/);
  });

  test("and whoever closes her case are told that its refund has failed", async () => {
    const booking = await booked();
    await booking.report();
    await booking.refund("5", "shared");
    context.sandbox.setConditions({ newRefunds: "failed" });
    await runJobs(context);
    context.sandbox.recover();
    expect(describeEffects(await booking.close(), "en").join()).toContain("The refund of €5.00 has failed");
    expect((await booking.toDriver(/is closed/))[0]).toContain("We still owe you €5.00");
  });
});

describe("the owner", () => {
  test.each([
    ["owner", "€4.00", "€6.20", 1],
    ["shared", "€3.40", "€6.80", 1],
    ["platform", "€0.00", "€10.20", 0],
  ])("sees a refund borne by %s, and is mailed if it costs her", async (bearer, cost, kept, count) => {
    const booking = await booked();
    expect(await booking.ownersPage()).toMatchObject({ cases: [], refundFacts: [], aboutMoney: [] });
    await booking.refund("4", bearer);
    expect(await booking.ownersPage()).toMatchObject({
      refundFacts: [{ value: "€4.00" }, { value: cost }],
      aboutMoney: [`You keep ${kept} of this booking.`],
    });
    const mails = await booking.toOwner(/^Refund/);
    expect(mails).toHaveLength(count);
    for (const mail of mails) {
      expect(mail).toContain(`You keep ${kept}`);
      expect(mail).toContain(`out of your share: ${cost}`);
      expect(mail).not.toContain("INTERNAL");
    }
  });

  test("is not told that a refund lowers a share which is already gone", async () => {
    const booking = await booked();
    await booking.refund("10.20", "owner");
    expect((await booking.refund("1", "owner")).map(({ kind }) => kind)).not.toContain("owner_told");
    await runJobs(context);
    context.sandbox.refundFromDashboard(booking.payment.paymentIntentId, 80);
    await deliverWebhooks(context);
    expect(await booking.toOwner(/^Refund/)).toHaveLength(1);
  });

  test("is mailed a refund from Stripe's dashboard, which she shares in", async () => {
    const booking = await booked();
    context.sandbox.refundFromDashboard(booking.payment.paymentIntentId, 400);
    await deliverWebhooks(context);
    expect(await booking.toOwner(/^Refund/)).toEqual([expect.stringContaining("You keep €6.80")]);
  });

  test("sees a case, and is told how it ended, without what was meant for others", async () => {
    const booking = await booked();
    await booking.report();
    expect(await booking.ownersPage()).toMatchObject({
      cases: [{ problem: "no_access", message: "•••• fails", isOpen: true }],
      aboutMoney: [expect.stringContaining("€10.20 waits")],
    });
    await booking.close({ finding: "solved", answer: "PERSONAL" });
    const page = await booking.ownersPage();
    const [mail] = await booking.toOwner(/^Report closed/);
    for (const text of [mail, JSON.stringify(page)]) {
      expect(text).toMatch(/closed the case.*The problem was solved.*You keep €10\.20/s);
      expect(text).not.toMatch(/INTERNAL|PERSONAL|7391/);
    }
  });
});
