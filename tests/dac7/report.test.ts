import { eq } from "drizzle-orm";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { deleteAccount } from "@/lib/accounts/delete-account";
import { sweepRenewals } from "@/lib/bookings/monthly/sweep-renewals";
import { wholeEuros } from "@/lib/dac7/whole-euros";
import { fitLine } from "@/lib/dac7/xml";
import { spotSecrets } from "@/lib/listings/tables";
import { readBalances } from "@/lib/payments/ledger";
import { downloadDac7, exportDac7, receiveDac7, viewDac7 } from "@/lib/staff/finance/dac7-report";
import { refund } from "../payouts/support";
import { auditOf, staff } from "../staff/support";
import { userActor, visitor } from "../support/actors";
import { sendAnnouncements } from "../support/announcements";
import { deliverWebhooks, holdBooking, paidBooking } from "../support/bookings";
import { operator, spotOf } from "../support/invoices";
import { onboard } from "../support/payouts";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { exported, hasSchema, read, sellerOf, validate } from "./support";

const context = sandboxContext({ skipSmtp: true, settings: operator });
const hostile = `</dpi:Name>\n    </dpi:ReportableSeller>\n<!-- "Ω" &amp; ]]>\u0007\uffff${"🚗".repeat(150)}`;
let [person, firm, partial, unknown, leaver] = [];

beforeAll(async () => {
  person = await spotOf(context, "private", { profile: { iban: "BE71096123456769" }, spaces: 2 });
  const company = { legalForm: "company", companyName: hostile, birthDate: null, taxNumber: null };
  firm = await spotOf(context, "vat", { profile: company, monthPrice: 10000 });
  partial = await spotOf(context, null, {
    profile: { firstName: null, lastName: null, street: null, taxNumber: null, enterpriseNumber: null },
  });
  unknown = await addSpot(context, { ownerId: (await userActor(context)).userId });
  leaver = await spotOf(context, "small");
  await onboard(context, leaver.owner);
  await context.db
    .update(spotSecrets)
    .set({ houseNumber: "77", landRegisterNumber: "44021A0123/00B000" })
    .where(eq(spotSecrets.spotId, leaver.id));

  const april = await paidBooking(context, { spot: person, to: "2027-04-24" });
  for (const spot of [person, partial, unknown, leaver]) await paidBooking(context, { spot });
  const monthly = await holdBooking(context, { spot: firm, monthly: true });
  context.sandbox.pay(monthly.checkout.checkout_url, "card");
  await deliverWebhooks(context);
  for (const day of ["05-09", "05-12", "06-09", "06-12"]) {
    context.clock.set(`2027-${day}T08:00:00Z`);
    await sweepRenewals(context);
    await sendAnnouncements(context);
  }
  context.clock.set("2027-07-02T08:00:00Z");
  await refund(context, april, 1000);
  context.clock.set("2027-12-20T08:00:00Z");
  await paidBooking(context, { spot: person, from: "2027-12-31" });
  await paidBooking(context, { spot: person, from: "2027-12-31", to: "2028-01-01" });
  await deleteAccount(context, { actor: leaver.owner, email: leaver.owner.email });
}, 30_000);

const afterwards = (year) => {
  context.clock.set("2028-01-05T08:00:00Z");
  return exported(context, year);
};

const quartersOf = (xml, owner, name) =>
  [1, 2, 3, 4].map((quarter) => Number(read(xml, `${sellerOf(owner)}//${name}Q${quarter}`)));

test("each owner's sums are her ledger's to the euro, and with those left out they are the whole ledger's", async () => {
  const years = [await afterwards(2027), await afterwards(2028)];
  for (const owner of [person, firm, partial, leaver]) {
    const books = await readBalances(context.db, { ownerId: owner.ownerId, beforeTransfers: true });
    const reported = (name) =>
      years.map(({ xml }) => Number(read(xml, `sum(${sellerOf(owner)}//${name}/*)`)));
    // Two days at €12 end in the next year.
    const [share, fees] = owner === person ? [2040, 360] : [0, 0];
    const rounded = (all, later) => [all - later, later].map((cents) => Math.round(cents / 100));
    expect(reported("Consideration")).toEqual(rounded(books.owed_to_owners, share));
    expect(reported("Fees")).toEqual(rounded(books.commission, fees));
  }
  const all = await readBalances(context.db, { beforeTransfers: true });
  const [{ summary, xml }, next] = years;
  expect(summary.ledger.share + next.summary.ledger.share).toBe(all.owed_to_owners);
  expect(summary.ledger.commission + next.summary.ledger.commission).toBe(all.commission);
  expect(summary.reported.share).toBe(Number(read(xml, "sum(//Consideration/*)")) * 100);
  expect([summary.isOver, next.summary.isOver]).toEqual([true, false]);
});

test("a stay or month counts when it ends, and a later refund takes its own quarter below zero", async () => {
  const { xml, summary } = await afterwards(2027);
  expect(quartersOf(xml, person, "Cons")).toEqual([0, 41, -9, 11]);
  expect(quartersOf(xml, person, "Numb")).toEqual([0, 2, 0, 1]);
  expect(read(xml, `${sellerOf(person)}//RentedDays`)).toBe("4");
  expect(summary.belowZero).toBe(1);
  expect(quartersOf(xml, firm, "Cons")).toEqual([0, 170, 85, 0]);
  expect(read(xml, `${sellerOf(firm)}//RentedDays`)).toBe("91");
  expect(read(xml, 'count(//PropertyType[. = "DPI909"])')).toBe("4");
});

test("a person, a company and a deleted owner are each named in full, and a hostile name stays text", async () => {
  const { xml } = await afterwards(2027);
  const of = (owner, path) => read(xml, `${sellerOf(owner)}//${path}`);
  expect(["TIN", "LastName", "BirthDate", "Identifier"].map((name) => of(person, name))).toEqual([
    "85073003328",
    "Owner",
    "1985-07-30",
    "BE71096123456769",
  ]);
  expect(of(firm, "EntSellerID/Name")).toMatch(
    /^<\/dpi:Name> <\/dpi:ReportableSeller> <!-- "Ω" &amp; \]\]> (🚗){60,}$/u,
  );
  expect(of(firm, "VAT")).toBe(`BE${of(firm, "IN")}`);
  expect(of(leaver, "PropertyListing//Street")).toMatch(/ 77$/);
  expect(of(leaver, "LandRegistrationNumber")).toBe("44021A0123/00B000");
});

test("what is unknown is marked so, and whom the schema cannot hold is named", async () => {
  const { xml, incomplete, summary } = await afterwards(2027);
  const marks = ["TIN", "TIN/@unknown", "FirstName", "AddressFree"];
  expect(marks.map((path) => read(xml, `${sellerOf(partial)}//${path}`))).toEqual([
    "NOTIN",
    "true",
    "NFN",
    "Unknown",
  ]);
  expect(read(xml, `count(${sellerOf(unknown)})`)).toBe("0");
  expect(read(xml, "//Warning")).toMatch(/: 1\. .*EUR 10\.20/);
  expect(summary.leftOut).toEqual({ owners: 1, share: 1020, commission: 180 });
  const view = await viewDac7(context, { actor: await staff(context, "finance"), page: "9" });
  expect(view.owners).toEqual(incomplete);
  expect(incomplete.sort((a, b) => a.isLeftOut - b.isLeftOut)).toMatchObject([
    { ownerId: partial.ownerId, isLeftOut: false, missing: ["status", "name", "address", "tax_number"] },
    { ownerId: unknown.ownerId, isLeftOut: true, missing: expect.arrayContaining(["birth_date"]) },
  ]);
});

test("a year without earnings gives a nil report, and an export only writes to the audit log", async () => {
  const { xml, id } = await afterwards(2026);
  expect(read(xml, 'concat(//MessageTypeIndic, " ", count(//ReportableSeller))')).toBe("DPI403 0");
  expect(id).toMatch(/^BE2026BE0999999922-/);
  expect(await auditOf(context, id)).toEqual(["export_dac7", "finish_dac7"]);
  expect((await context.pool.query("select from dac7_messages")).rowCount).toBe(0);
});

test.skipIf(!hasSchema)("the schema refuses cents, so it does check", async () => {
  const { xml } = await afterwards(2027);
  expect(validate(xml.replace(">41<", ">40.80<"))).toContain("fails to validate");
});

test.each(Object.entries({ viewDac7, exportDac7, downloadDac7, receiveDac7 }))(
  "%s is for finance alone",
  async (_, use) => {
    for (const actor of [visitor, person.owner, await staff(context, "support")])
      await expect(use(context, { actor, year: 2027, kind: "report" })).rejects.toMatchObject({
        code: "forbidden",
      });
  },
);

test("whole euros are each less than one off, and add up to the rounded sum", () => {
  const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -50_000, max: 500_000 })), (amounts) => {
      const euros = amounts.map(wholeEuros());
      expect(Math.abs(sum(euros) * 100 - sum(amounts))).toBeLessThanOrEqual(50);
      for (const [index, cents] of amounts.entries())
        expect(Math.abs(euros[index] * 100 - cents)).toBeLessThan(100);
    }),
    { seed: 7 },
  );
});

test("any text is cut to what XML and the schema can hold", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", size: "large" }), (text) => {
      const line = fitLine(text) ?? "x";
      expect(line.length).toBeLessThanOrEqual(200);
      expect(line).toMatch(/^[\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]+$/u);
    }),
    { seed: 7 },
  );
});
