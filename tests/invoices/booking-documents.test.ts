import { describe, expect, test } from "vitest";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { extendBooking } from "@/lib/bookings/changes/extend-booking";
import { moveBooking } from "@/lib/bookings/changes/move-booking";
import { checkoutFields } from "@/lib/bookings/checkout/start-checkout";
import {
  companyFor,
  getDocumentFile,
  listInvoices,
  viewDocuments,
  viewNextInvoicing,
} from "@/lib/invoices/booking-documents";
import { setCompany } from "@/lib/invoices/invoice-booking";
import { addOrder } from "@/lib/payments/orders";
import { getSpot } from "@/lib/search/get-spot";
import { ignoredFields } from "@/lib/web/ignored-fields";
import { holdBooking, paidBooking, thursday } from "../support/bookings";
import { company, giveTaxDetails, spotOf } from "../support/invoices";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";

const context = sandboxContext({ skipSmtp: true });

const book = async (status, order = {}) =>
  paidBooking(context, { spot: await spotOf(context, status, { monthPrice: 15_000 }), company, ...order });

describe("a spot", () => {
  test.each([
    ["vat", {}, "business", "with_vat"],
    ["small", {}, "business", "without_vat"],
    ["private", {}, "private", "none"],
    ["vat", { agreedAt: null }, "business", "none"],
    [null, {}, null, "none"],
  ])("of a %s owner with %o promises what a booking then gives", async (status, profile, let_by, invoice) => {
    const spot = await spotOf(context, status, { profile });
    for (const stay of [{}, { from: thursday }]) {
      const details = await getSpot(context, { spot_id: spot.id, ...stay });
      expect(details).toMatchObject({ let_by, invoice });
      expect(JSON.stringify(details)).not.toMatch(/Test Owner|85073003328|1985|Kerkstraat 12/);
    }
    const { pass } = await paidBooking(context, { spot, company });
    const vat = { with_vat: ["2.08"], without_vat: ["0.00"], none: [] }[invoice];
    expect((await listInvoices(context, { pass })).invoices.map((each) => each.vat)).toEqual(vat);
  });

  test("of an owner who has given nothing is called neither private nor a business", async () => {
    const { id } = await addSpot(context);
    expect(await getSpot(context, { spot_id: id })).toMatchObject({ let_by: null, invoice: "none" });
  });
});

describe("a booking's documents", () => {
  test("are listed before any job has run, with a credit note above zero", async () => {
    const { pass } = await book("vat");
    await cancelBooking(context, { pass });
    const url = (format) =>
      expect.stringMatching(`^${context.settings.PUBLIC_URL}/fr/bookings/${pass}/.+/${format}$`);
    const same = { total: "12.00", vat: "2.08", pdf_url: url("pdf"), ubl_url: url("ubl") };
    expect(await listInvoices(context, { pass, language: "fr" })).toEqual({
      invoices: [
        { number: "OP2027-00001", kind: "invoice", ...same },
        { number: "OP2027-00002", kind: "credit_note", ...same },
      ],
    });
  });

  test("open with its own pass only", async () => {
    const [hers, other] = [await book("vat"), await book("vat")];
    const [{ id }] = (await viewDocuments(context, hers)).documents;
    const file = (asked) => getDocumentFile(context, { pass: hers.pass, id, format: "ubl", ...asked });
    expect(String((await file({})).content)).toContain(company.name);
    for (const asked of [{ pass: other.pass }, { pass: hers.token }, { id: "1" }, { format: "doc" }])
      await expect(file(asked)).rejects.toMatchObject({ code: "not_found" });
    await expect(listInvoices(context, { pass: hers.token })).rejects.toMatchObject({ code: "not_found" });
  });

  test("keep an invoiced month's receipt with the earlier employer", async () => {
    const { pass } = await book("vat", { monthly: true });
    const next = { ...company, name: "Other NV", number: "0999999922" };
    await setCompany(context, { pass, company: next, only_future: true });
    const view = await viewDocuments(context, { pass });
    expect(view.renews).toBe(true);
    expect([companyFor(view, { from: thursday }), companyFor(view)]).toEqual([company, next]);
    await setCompany(context, { pass, company: null });
    const without = await viewDocuments(context, { pass });
    expect([companyFor(without, { from: thursday }), companyFor(without)]).toEqual([company, null]);
  });
});

test("she is told when a further payment gives another document than her last", async () => {
  const booking = await book("vat");
  const { pass, ownerId, stay } = booking;
  expect(await viewNextInvoicing(context, { pass })).toEqual({ invoice: "with_vat", isChanged: false });

  await giveTaxDetails(context, ownerId, "small");
  const lines = [{ kind: "day", days: [], quantity: 1, unitPrice: 1200 }];
  await addOrder(context, booking, { kind: "overstay", stay, total: 1200, lines });
  await giveTaxDetails(context, ownerId, "private");
  expect(await viewNextInvoicing(context, { pass })).toEqual({ invoice: "none", isChanged: true });
  expect(await viewNextInvoicing(context, { pass, isOverstay: true })).toEqual({
    invoice: "without_vat",
    isChanged: true,
  });
});

describe("an invoice that she was promised", () => {
  const refusal = (reason) => ({ code: "price_changed", reason, details: { field: "expected_invoice" } });

  test("stops a checkout once the owner no longer gives it, and nothing is held", async () => {
    const spot = await spotOf(context, "small", { spaces: 1 });
    await expect(holdBooking(context, { spot, company, expected_invoice: "with_vat" })).rejects.toMatchObject(
      refusal("invoice_without_vat"),
    );
    await holdBooking(context, { spot, company, expected_invoice: "without_vat" });
    await holdBooking(context, { spot, company, from: "2027-04-26", expected_invoice: "none" });
  });

  test.each([
    ["an extension", extendBooking, "12.00"],
    ["a move", moveBooking, "24.00"],
  ])("stops %s too, and a hold that gives another is replaced", async (_, change, expected_total) => {
    const { pass, ownerId } = await book("vat");
    const ask = async (expected_invoice) => {
      const answer = await change(context, {
        pass,
        from: thursday,
        to: "2027-04-23",
        expected_total,
        expected_invoice,
      });
      return answer.checkoutUrl ?? answer.checkout_url;
    };
    await giveTaxDetails(context, ownerId, "private");
    await expect(ask("with_vat")).rejects.toMatchObject(refusal("invoice_none"));
    const withoutInvoice = await ask("none");
    await giveTaxDetails(context, ownerId, "vat");
    const withInvoice = await ask("with_vat");
    expect(withInvoice).not.toBe(withoutInvoice);
    // The pass's own button for a pending change promises nothing anew.
    expect(await ask(undefined)).toBe(withInvoice);
  });
});

test("a checkout names the fields that it does not read, also in the company", () => {
  const read = { spot_id: "a", from: "today", destination: "Gent", type: "garage", language: "nl", company };
  expect(ignoredFields(read, checkoutFields)).toEqual({});
  expect(ignoredFields({ ...read, company: null }, checkoutFields)).toEqual({});
  expect(ignoredFields({ ...read, coupon: 1, company: { ...company, vat: 1 } }, checkoutFields)).toEqual({
    ignored_fields: ["coupon", "company.vat"],
  });
});
