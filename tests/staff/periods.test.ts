import { buffer } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { sql } from "drizzle-orm";
import fc from "fast-check";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { daysOfPeriod, quarterOf } from "@/lib/core/book-periods";
import { addDays } from "@/lib/core/brussels-time";
import { setCompany } from "@/lib/invoices/invoice-booking";
import { invoiceCommission } from "@/lib/invoices/invoice-commission";
import { postEntry, readBalances } from "@/lib/payments/ledger";
import { closedPeriods, ledgerEntries } from "@/lib/payments/tables";
import { violatedConstraint } from "@/lib/platform/database";
import { closePeriod } from "@/lib/staff/finance/periods/close-period";
import { exportPeriod } from "@/lib/staff/finance/periods/export-period";
import { readVatReport } from "@/lib/staff/finance/periods/vat-figures";
import { describeEffects } from "@/lib/staff/wording";
import { refund } from "../payouts/support";
import { paidBooking } from "../support/bookings";
import { suiteContext } from "../support/context";
import { describeWith } from "../support/describe-with";
import { company, documentsOf, operator, spotOf } from "../support/invoices";
import { sandboxContext } from "../support/sandbox";
import { unzip } from "../support/zip";
import { act, auditOf, prepare, staff } from "./support";

const actor = { kind: "operator" };
const rowsOf = (csv) => parse(csv, { columns: true });
const fee = (subject, at) => ({
  ...{ kind: "charge", subject, bookingId: null, ownerId: null, at: at && new Date(at) },
  amounts: { stripe: -25, stripe_fees: 25 },
});

test("a day lies in its quarter, and quarters follow each other", () => {
  const days = fc.integer({ min: 0, max: 20_000 }).map((count) => addDays("2020-01-01", count));
  fc.assert(
    fc.property(days, (day) => {
      const { from, to } = daysOfPeriod(quarterOf(day));
      return from <= day && day <= to && daysOfPeriod(quarterOf(addDays(to, 1))).from === addDays(to, 1);
    }),
    { seed: 17 },
  );
  expect(daysOfPeriod("2028-02")).toEqual({ from: "2028-02-01", to: "2028-02-29" });
  expect(daysOfPeriod("2027")).toEqual({ from: "2027-01-01", to: "2027-12-31" });
  for (const name of ["2027-Q5", "2027-13", "2027-02-30", "27", ""])
    expect(daysOfPeriod(name)).toBeUndefined();
});

describe("a quarter", () => {
  const context = sandboxContext({ skipSmtp: true, settings: operator });
  const hostile = '=1+1; "<b>Ωμέγα</b>"';
  const close = (period) => act(context, closePeriod, { period });
  const refusal = (period) => close(period).catch(({ reason }) => reason);
  const exported = async (input) => buffer((await exportPeriod(context, { actor, ...input })).content);
  const july = () => context.clock.set("2027-07-01T08:00:00Z");
  beforeEach(july);
  let invoiced = null;
  let plain = null;

  test("shows its VAT by grid, equal to the ledger's", async () => {
    context.clock.set("2027-04-10T08:00:00Z");
    expect(await refusal("2026-Q4")).toBe("period_empty");
    const spot = await spotOf(context, "vat", { spaces: 2 });
    [invoiced, plain] = [await paidBooking(context, { spot }), await paidBooking(context, { spot })];
    await setCompany(context, { pass: invoiced.pass, company: { ...company, name: hostile } });
    await postEntry(context, { ...fee("old"), amounts: { stripe: 100, commission: -100 } });
    await postEntry(context, fee("fee"));
    expect(await readVatReport(context, { actor })).toMatchObject({
      ...{ period: { name: "2027-Q2" }, due: 0 },
      ...{ notInvoiced: 360, outsideVat: 100, stripeFees: 25 },
    });

    context.clock.set("2027-04-30T22:30:00Z");
    await refund(context, invoiced, 800);
    await documentsOf(context, invoiced);
    expect(await refusal("2027-04")).toBe("period_running");
    july();
    expect(await refusal("2027-04")).toBe("period_uninvoiced");
    await invoiceCommission(context);
    expect(await readVatReport(context, { actor, period: "2027-q2" })).toMatchObject({
      grids: { "03": 298, 54: 62, 49: 99, 64: 21 },
      ...{ due: 41, dueInLedger: 41, notInvoiced: 0 },
    });
    expect((await readBalances(context.db)).vat_due).toBe(41);
    expect(await readVatReport(context, { actor, period: "2027-05" })).toMatchObject({
      due: -21,
      dueInLedger: -21,
    });
  });

  test("closes in order, once, and for good", async () => {
    expect(await refusal("2027-05")).toBe("period_skips");
    expect(await refusal("2027")).toBe("month_or_quarter");
    expect(String((await unzip(await exported({ from: "2027-04" })))["README.txt"])).toContain("NOT closed");
    expect(await close("2027-04")).toContainEqual({ kind: "period_outside_vat", amount: 100 });
    expect(await refusal("2027-04")).toBe("period_closed");
    expect(describeEffects(await close("2027-Q2"), "en").join()).toMatch(/2027.*1 May.*30 Jun.*-€0.21/);
    expect(await auditOf(context, "2027-Q2")).toEqual(["close_period"]);

    const insert = (at) =>
      context.db.insert(ledgerEntries).values({ key: at, kind: "charge", at: new Date(at) });
    expect(await insert("2027-06-30T21:59:59.999Z").catch(violatedConstraint)).toBe("period_is_closed");
    expect(await insert("2020-01-01T00:00:00Z").catch(violatedConstraint)).toBe("period_is_closed");
    await insert("2027-06-30T22:00:00Z");
    expect(await context.db.delete(closedPeriods).catch(violatedConstraint)).toBe("ledger_append_only");
  });

  test("exports its journal and documents, and the same again once closed", async () => {
    const before = await exported({ from: "2027-Q2" });
    const files = await unzip(before);
    expect(String(files["README.txt"])).toContain("This period is closed");
    for (const account of Object.keys(await readBalances(context.db)))
      expect(String(files["README.txt"])).toContain(`\n${account} `);
    const register = rowsOf(files["documents.csv"]);
    expect(register).toMatchObject([
      { books: "owners", kind: "invoice", buyer: `'${hostile}`, base: "9.92", vat: "2.08", total: "12.00" },
      { books: "owners", kind: "credit_note", total: "-8.00", corrects: "OP2027-00001" },
      { books: "operator", issued_on: "2027-07-01", paid_on: "2027-04-30", total: "3.60" },
      { books: "operator", total: "-1.20" },
    ]);
    expect(Object.keys(files)).toHaveLength(6 + 2 * 4);
    for (const { file, number } of register) {
      expect(String(files[file].subarray(0, 4))).toBe("%PDF");
      expect(String(files[file.replace(".pdf", ".xml")])).toContain(number);
    }
    const named = rowsOf(files["journal.csv"]).flatMap(({ issuer, document }) =>
      document ? `${issuer} ${document}` : [],
    );
    expect(new Set(named)).toEqual(new Set(register.map(({ issuer, number }) => `${issuer} ${number}`)));
    expect(rowsOf(files["clients.csv"])).toEqual([
      { vat_number: register[0].issuer, name: "Test Owner", base: "1.99", vat: "0.41" },
    ]);
    expect(rowsOf(files["vat.csv"]).map(({ amount }) => amount)).toEqual(["2.98", "0.62", "0.99", "0.21"]);

    // In a spreadsheet, an apostrophe that guards digits would show.
    const belgian = await unzip(await exported({ from: "2027-Q2", dialect: "belgian" }));
    expect(String(belgian["documents.csv"])).toContain(`;BE${company.number};`);
    for (const name of ["journal.csv", "vat.csv", "documents.csv"])
      expect(String(belgian[name])).not.toMatch(/'0\d/);

    await setCompany(context, { pass: plain.pass, company });
    await refund(context, invoiced, 100);
    await postEntry(context, fee("late", "2027-06-15T12:00:00Z"));
    expect(await documentsOf(context, plain)).toHaveLength(1);
    expect((await exported({ from: "2027-04-01", to: "2027-06" })).equals(before)).toBe(true);
    expect((await readVatReport(context, { actor, period: "2027-07" })).stripeFees).toBeGreaterThanOrEqual(
      25,
    );
  });

  test("gives each commission document to the days that hold its month's end, and balances that follow on", async () => {
    const read = async (from, to) => unzip(await exported({ from, to }));
    const [early, late] = [await read("2027-04-01", "2027-04-29"), await read("2027-04-30", "2027-05-30")];
    const commissionIn = (files) =>
      rowsOf(files["documents.csv"]).filter(({ books }) => books === "operator");
    expect([commissionIn(early), commissionIn(late)]).toMatchObject([[], [{ reference: "2027-04" }]]);
    const commission = (files) =>
      rowsOf(files["balances.csv"]).find(({ account }) => account === "commission");
    expect(commission(early)).toMatchObject({ opening: "0.00", credit: "4.60", closing: "-4.60" });
    expect(commission(late)).toMatchObject({ opening: "-4.60", debit: "1.20", closing: "-3.40" });
  });

  test("leaves out what is booked while the export is read", async () => {
    const whole = await exported({ from: "2027-07" });
    const { content } = await exportPeriod(context, { actor, from: "2027-07" });
    await refund(context, invoiced, 100);
    await documentsOf(context, invoiced);
    expect((await buffer(content)).equals(whole)).toBe(true);
    expect((await exported({ from: "2027-07" })).equals(whole)).toBe(false);
  });

  test("is for finance only, and needs days in order", async () => {
    for (const read of [readVatReport, exportPeriod])
      await expect(read(context, { actor: await staff(context, "support") })).rejects.toMatchObject({
        code: "forbidden",
      });
    await expect(exported({ from: "2027-Q2", to: "2027-03" })).rejects.toMatchObject({
      reason: "period_order",
    });
    await expect(exported({ from: "April" })).rejects.toMatchObject({ reason: "period_name" });
  });
});

describeWith("PostgreSQL", "closing while entries are booked", () => {
  const context = suiteContext({ engine: "postgres" });
  const someoneWaits = () =>
    vi.waitFor(async () => {
      const { rowCount } = await context.db.execute(sql`
        select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'`);
      expect(rowCount).toBe(1);
    }, 10_000);

  test("waits for an entry that is under way, while other entries do not", async () => {
    await postEntry(context, fee("first"));
    context.clock.set("2027-07-01T08:00:00Z");
    const { confirm } = await prepare(context, closePeriod, { period: "2027-04" });
    let closing = null;
    await context.db.transaction(async (db) => {
      await postEntry({ ...context, db }, fee("slow", "2027-04-30T12:00:00Z"));
      await postEntry(context, fee("beside"));
      closing = confirm();
      await someoneWaits();
    });
    await closing;
    expect((await readVatReport(context, { actor, period: "2027-04" })).stripeFees).toBe(50);
  });

  test("refuses an entry that began while the period was being closed", async () => {
    context.clock.set("2027-07-01T08:00:00Z");
    const { confirm } = await prepare(context, closePeriod, { period: "2027-05" });
    let booking = null;
    await context.db.transaction(async (db) => {
      await confirm({ ...context, db });
      booking = postEntry(context, fee("racing", "2027-05-31T12:00:00Z")).catch(violatedConstraint);
      await someoneWaits();
    });
    expect(await booking).toBe("period_is_closed");
  });
});
