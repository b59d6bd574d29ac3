import { eq } from "drizzle-orm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { eraseDriverOnBookings } from "@/lib/accounts/erase-person";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { extendBooking } from "@/lib/bookings/changes/extend-booking";
import { moveBooking } from "@/lib/bookings/changes/move-booking";
import { invoiceBooking, setCompany } from "@/lib/invoices/invoice-booking";
import { eraseOldDocuments, signed } from "@/lib/invoices/issue-document";
import { documents } from "@/lib/invoices/tables";
import { violatedConstraint } from "@/lib/platform/database";
import { refund } from "../payouts/support";
import { deliverWebhooks, paidBooking, payAndSettle } from "../support/bookings";
import { company, documentsOf, giveTaxDetails, spotOf } from "../support/invoices";
import { sandboxContext } from "../support/sandbox";

const context = sandboxContext({ skipSmtp: true });

const book = async (status, { spot = {}, ...order } = {}) =>
  paidBooking(context, { spot: await spotOf(context, status, spot), company, ...order });

const summary = async (booking) =>
  (await documentsOf(context, booking)).map(({ kind, total, vat }) => `${kind} ${total} ${vat}`);

const other = { ...company, name: "Other NV", number: "0999999922" };

describe("a paid order", () => {
  test("of a VAT-registered owner gives an invoice whose VAT is inside the price", async () => {
    const booking = await book("vat");
    expect(await documentsOf(context, booking)).toMatchObject([
      {
        number: "OP2027-00001",
        issuedOn: "2027-04-20",
        total: 1200,
        vat: 208,
        content: {
          seller: { name: "Test Owner", status: "vat" },
          buyer: company,
          reference: booking.reference,
          period: { from: "2027-04-22", to: "2027-04-22" },
          lines: [{ name: "Parking, by the day", quantity: 1, amount: 1200, vat: 208 }],
        },
      },
    ]);
  });

  test.each([
    ["9000", "fr", "Bijzondere vrijstellingsregeling kleine ondernemingen"],
    ["4000", "nl", "Régime particulier de franchise des petites entreprises"],
    ["1000", "nl", "Bijzondere vrijstellingsregeling kleine ondernemingen"],
    ["1000", "en", "Régime particulier de franchise des petites entreprises"],
  ])(
    "of a small enterprise in %s is exempt in the words of its region",
    async (postcode, language, exemption) => {
      const booking = await book("small", { spot: { profile: { postcode } }, language });
      expect(await documentsOf(context, booking)).toMatchObject([
        { total: 1200, vat: 0, content: { exemption } },
      ]);
    },
  );

  test("gives none for a private owner, also once she has become a business", async () => {
    const booking = await book("private");
    await giveTaxDetails(context, booking.ownerId, "vat");
    await setCompany(context, { pass: booking.pass, company: other });
    expect(await summary(booking)).toEqual([]);
  });

  test("is invoiced as it was sold when the company comes later", async () => {
    const booking = await book("vat", { company: undefined });
    await refund(context, booking, 500);
    expect(await summary(booking)).toEqual([]);
    await giveTaxDetails(context, booking.ownerId, "private");
    await setCompany(context, { pass: booking.pass, company });
    expect(await summary(booking)).toEqual(["invoice 1200 208", "credit_note 500 87"]);
  });

  test("for an extension, and the credit for a move, each have their own", async () => {
    const booking = await book("vat");
    const { pass } = booking;
    context.clock.advance({ minutes: 5 });
    const { checkoutUrl } = await extendBooking(context, { pass, to: "2027-04-24", expected_total: "24.00" });
    await payAndSettle(context, checkoutUrl);
    await moveBooking(context, { pass, from: "2027-04-27", to: "2027-04-28", expected_total: "24.00" });
    expect(await summary(booking)).toEqual(["invoice 1200 208", "invoice 2400 417", "credit_note 1200 209"]);
  });
});

describe("money that goes back", () => {
  test("in any parts cancels the invoice exactly, and base and VAT add up on every document", async () => {
    const cases = fc.tuple(
      fc.integer({ min: 300, max: 9999 }),
      fc.array(fc.tuple(fc.integer({ min: 1, max: 70 }), fc.constantFrom("shared", "owner", "platform")), {
        maxLength: 3,
      }),
    );
    for (const [dayPrice, parts] of fc.sample(cases, { seed: 17, numRuns: 12 })) {
      const booking = await book("vat", { spot: { dayPrice } });
      for (const [amount, bearer] of parts) await refund(context, booking, amount, bearer);
      await cancelBooking(context, { pass: booking.pass });
      const issued = await documentsOf(context, booking);
      expect(issued).toHaveLength(parts.length + 2);
      for (const part of ["total", "vat"])
        expect(issued.reduce((sum, each) => sum + signed(each, each[part]), 0)).toBe(0);
      for (const { total, vat, content } of issued) {
        expect(content.lines.reduce((sum, line) => sum + line.amount - line.vat, 0) + vat).toBe(total);
        expect(Math.abs((total - vat) * 0.21 - vat)).toBeLessThan(1.5);
      }
    }
  });

  test("all at once repeats the invoice's lines, and names it", async () => {
    const booking = await book("vat", { to: "2027-04-24", spot: { weekendPrice: 700 } });
    await cancelBooking(context, { pass: booking.pass });
    const [invoice, credit] = await documentsOf(context, booking);
    expect(credit.content.lines).toEqual(invoice.content.lines);
    expect(credit.content.corrects).toEqual({ number: invoice.number, issuedOn: invoice.issuedOn });
    expect(credit.content.notes[0]).toMatch(/cancelled/);
  });

  test("through her bank is credited as far as it was paid, and invoiced again after an appeal", async () => {
    const booking = await book("vat");
    await refund(context, booking, 500);
    await documentsOf(context, booking);
    const { sandbox } = context;
    const { id } = sandbox.openDispute(booking.payment.paymentIntentId, 1200);
    sandbox.closeDispute(id, "lost");
    await deliverWebhooks(context);
    sandbox.appealDispute(id);
    sandbox.closeDispute(id, "won");
    await deliverWebhooks(context);
    expect(await summary(booking)).toEqual([
      "invoice 1200 208",
      "credit_note 500 87",
      "credit_note 700 121",
      "invoice 700 121",
    ]);
  });

  test("is credited to the company of a driver who has been erased", async () => {
    const booking = await book("vat");
    await documentsOf(context, booking);
    await eraseDriverOnBookings(context.db, booking.email);
    await refund(context, booking, 1200);
    const issued = await documentsOf(context, booking);
    expect(issued.map(({ content }) => content.buyer)).toEqual([company, company]);
    expect(JSON.stringify(issued)).not.toMatch(new RegExp(`${booking.email}|${booking.plate}`));
  });
});

describe("another company", () => {
  const buyers = async (booking) =>
    (await documentsOf(context, booking)).map(
      ({ kind, total, content }) => `${kind} ${total} ${content.buyer.name}`,
    );

  test("gets a new invoice for what is left, once, and the first a credit note", async () => {
    const booking = await book("vat");
    await refund(context, booking, 200);
    await Promise.all([1, 2].map(() => setCompany(context, { pass: booking.pass, company: other })));
    await refund(context, booking, 300);
    expect((await buyers(booking)).slice(2)).toEqual([
      `credit_note 1000 ${company.name}`,
      "invoice 1000 Other NV",
      "credit_note 300 Other NV",
    ]);
  });

  test("can be for later orders alone", async () => {
    const booking = await book("vat");
    const { pass } = booking;
    await setCompany(context, { pass, company: other, only_future: true });
    const { checkoutUrl } = await extendBooking(context, { pass, to: "2027-04-23", expected_total: "12.00" });
    await payAndSettle(context, checkoutUrl);
    expect(await buyers(booking)).toEqual([`invoice 1200 ${company.name}`, "invoice 1200 Other NV"]);
  });

  test("can be taken off, and the next employer gets what was paid meanwhile only if she says so", async () => {
    const booking = await book("vat");
    const { pass } = booking;
    const extendTo = async (to) =>
      payAndSettle(
        context,
        (await extendBooking(context, { pass, to, expected_total: "12.00" })).checkoutUrl,
      );
    await expect(setCompany(context, { pass })).rejects.toMatchObject({ details: { field: "company.name" } });
    await setCompany(context, { pass, company: null });
    await refund(context, booking, 300);
    await extendTo("2027-04-23");
    const ofFirst = [`invoice 1200 ${company.name}`, `credit_note 300 ${company.name}`];
    expect(await buyers(booking)).toEqual(ofFirst);

    await setCompany(context, { pass, company: other, only_future: true });
    expect(await buyers(booking)).toEqual(ofFirst);
    await extendTo("2027-04-24");
    expect(await buyers(booking)).toEqual([...ofFirst, "invoice 1200 Other NV"]);

    await setCompany(context, { pass, company: other });
    expect((await buyers(booking)).slice(3)).toEqual([
      "invoice 1200 Other NV",
      `credit_note 900 ${company.name}`,
      "invoice 900 Other NV",
    ]);
  });

  test("is refused after three corrections", async () => {
    const booking = await book("vat");
    const rename = (name) => setCompany(context, { pass: booking.pass, company: { ...company, name } });
    for (const name of ["A", "B", "C"]) await rename(name);
    await expect(rename("D")).rejects.toMatchObject({ reason: "company_corrections" });
    expect(await buyers(booking)).toHaveLength(7);
  });
});

describe("a series", () => {
  test("has no gap and no number twice when all is issued at once, twice", async () => {
    const spot = await spotOf(context, "vat", { spaces: 8 });
    const all = await Promise.all(Array.from({ length: 8 }, () => paidBooking(context, { spot, company })));
    await Promise.all([...all, ...all].map(({ id }) => invoiceBooking(context, { bookingId: id })));
    const issued = await context.db.select().from(documents).where(eq(documents.ownerId, spot.ownerId));
    expect(issued.map(({ sequence }) => sequence).sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  });

  test("cannot be changed, and goes only after ten whole years", async () => {
    context.clock.set("2012-04-20T08:00:00Z");
    const old = await book("vat", { from: "2012-04-22" });
    await documentsOf(context, old);
    context.clock.set("2022-12-31T12:00:00Z");
    await eraseOldDocuments(context);
    expect(await summary(old)).toHaveLength(1);
    context.clock.set("2023-01-01T12:00:00Z");
    await eraseOldDocuments(context);
    expect(await summary(old)).toEqual([]);

    const { db } = context;
    context.clock.set("2027-04-20T08:00:00Z");
    await documentsOf(context, await book("vat"));
    for (const change of [db.update(documents).set({ vat: 0 }), db.delete(documents)])
      expect(await change.catch(violatedConstraint)).toBe("document_is_final");
  });
});
