import { rm } from "node:fs/promises";
import { eq } from "drizzle-orm";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkCommissionInvoices, checkPeppol } from "@/cli/doctor/check-invoices";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { eraseDriverOnBookings } from "@/lib/accounts/erase-person";
import { users } from "@/lib/auth/tables";
import { invoiceBooking, setCompany } from "@/lib/invoices/invoice-booking";
import { invoiceCommission } from "@/lib/invoices/invoice-commission";
import { operatorAsSeller } from "@/lib/invoices/operator";
import {
  retryRefusedDeliveries,
  sendByPeppol,
  sweepLateDeliveries,
} from "@/lib/invoices/sending/send-by-peppol";
import { spots } from "@/lib/listings/tables";
import { createRecommand } from "@/lib/peppol/recommand";
import { listDocuments, openDocument, resendDocument } from "@/lib/staff/finance/documents";
import { listProblems } from "@/lib/staff/finance/list-problems";
import { taxProfiles } from "@/lib/tax/tables";
import { refund } from "../payouts/support";
import { act, auditOf, staff } from "../staff/support";
import { paidBooking } from "../support/bookings";
import { company, giveTaxDetails, newEnterpriseNumber, operator, spotOf } from "../support/invoices";
import { runJobs } from "../support/jobs";
import { temporaryFolder } from "../support/processes";
import { sandboxContext } from "../support/sandbox";

const context = sandboxContext({ skipSmtp: true, settings: operator });
const actor = { kind: "operator" };

/** A booking for a company of its own, whose jobs have not run. */
async function book({ spot = undefined, ...details } = {}) {
  const buyer = { ...company, number: newEnterpriseNumber(), ...details };
  return paidBooking(context, { spot: spot ?? (await spotOf(context, "vat")), company: buyer });
}

const retry = () => runJobs(context, { retries: true, mayFail: true });
const sentTo = (number) => context.sandbox.peppolDocuments().filter(({ recipient }) => recipient === number);
const sentFor = (booking) => sentTo(booking.company.number).map(({ kind }) => kind);
const listed = async ({ reference }) => (await listDocuments(context, { actor, query: reference })).documents;
const statesOf = async (booking) => (await listed(booking)).map(({ state }) => state);
const alerts = async () =>
  (await listProblems(context, { actor })).alerts
    .map(({ kind }) => kind)
    .filter((kind) => kind.startsWith("peppol"));
const mailsTo = ({ email }) =>
  context.inbox
    .mails(email)
    .reverse()
    .filter(({ text }) => /OP20\d\d-/.test(text))
    .map((mail) => ({ ...mail, files: mail.attachments.map(({ filename }) => filename.slice(-3)).join() }));

describe("a driver's documents", () => {
  test("go by Peppol to a Belgian business, with a copy by mail, and never make the owner a receiver", async () => {
    const booking = await book();
    await runJobs(context);
    const [{ sender, xml }] = sentTo(booking.company.number);
    expect(xml).toContain(booking.reference);
    expect(context.sandbox.peppolCompanies()).toMatchObject([
      { enterpriseNumber: sender, isSmpRecipient: false },
    ]);
    expect(mailsTo(booking)).toMatchObject([
      {
        subject: `Invoice OP2027-00001 · ${booking.reference}`,
        text: expect.stringMatching(
          /sent OP2027-00001 to Example Consulting BV over Peppol.*Nothing is due/s,
        ),
        links: [`https://oprit.test/en/bookings/${booking.pass}/invoices`],
        files: "pdf",
      },
    ]);

    await eraseDriverOnBookings(context.db, booking.email);
    await refund(context, booking, 400);
    await runJobs(context);
    expect(sentFor(booking)).toEqual(["invoice", "credit_note"]);
    expect([mailsTo(booking).length, context.sandbox.peppolCompanies().length]).toEqual([1, 1]);
    const [credit] = await listed(booking);
    expect(credit).toMatchObject({ state: "peppol", mail: "no_address" });
    await expect(act(context, resendDocument, { document_id: credit.id })).rejects.toMatchObject({
      reason: "nowhere_to_send",
    });
  });

  test("are mailed to a foreign company, and to everyone without an access point", async () => {
    const foreign = await book({ country: "NL", number: "NL123456789B01", postcode: "1012 AB" });
    await runJobs(context);
    const belgian = await book();
    await runJobs({ ...context, peppol: undefined });
    for (const booking of [foreign, belgian]) {
      expect([sentFor(booking), await statesOf(booking)]).toEqual([[], ["mailed"]]);
      expect(mailsTo(booking)).toMatchObject([
        { files: "pdf,xml", text: expect.not.stringContaining("Peppol") },
      ]);
    }
  });

  test("come in one mail when issued at once", async () => {
    const booking = await paidBooking(context, { spot: await spotOf(context, "vat") });
    await refund(context, booking, 100);
    await refund(context, booking, 200);
    await runJobs(context);
    const buyer = { ...company, number: newEnterpriseNumber() };
    await setCompany(context, { pass: booking.pass, company: buyer });
    await runJobs(context);
    expect(sentFor({ company: buyer })).toEqual(["invoice", "credit_note", "credit_note"]);
    expect(mailsTo(booking)).toMatchObject([
      { subject: expect.stringContaining("3 documents"), files: "pdf,pdf,pdf" },
    ]);
  });
});

describe("a failing access point", () => {
  test("only delays, and after a day the mail goes ahead", async () => {
    const booking = await book();
    context.sandbox.setPeppolOutage(true);
    expect(await retry()).toHaveLength(1);
    context.clock.advance({ hours: 23 });
    await sweepLateDeliveries(context);
    await retry();
    expect([mailsTo(booking), await statesOf(booking), await alerts()]).toEqual([[], ["waiting"], []]);

    context.clock.advance({ hours: 1 });
    await sweepLateDeliveries(context);
    await retry();
    expect(mailsTo(booking)).toMatchObject([
      { files: "pdf,xml", text: expect.stringContaining("is delayed") },
    ]);
    expect(await alerts()).toEqual(["peppol_delayed"]);

    context.sandbox.setPeppolOutage(false);
    context.sandbox.refusePeppolDocument({ status: 422 });
    expect([(await retry()).length, (await retry()).length]).toEqual([1, 0]);
    expect([sentFor(booking), mailsTo(booking).length, await alerts()]).toEqual([["invoice"], 1, []]);
  });

  test("that loses its reply does not send twice", async () => {
    const booking = await book();
    context.sandbox.dropPeppolReply();
    expect(await retry()).toHaveLength(1);
    context.clock.advance({ minutes: 10 });
    expect(await retry()).toEqual([]);
    expect([sentFor(booking), await statesOf(booking)]).toEqual([["invoice"], ["peppol"]]);
  });

  test("is left alone while a try may be under way, as after a kill or on a second instance", async () => {
    const booking = await book();
    await invoiceBooking(context, { bookingId: booking.id });
    await new Promise((isSending) => {
      const send = () => new Promise(() => isSending());
      void sendByPeppol({ ...context, peppol: { ...context.peppol, send } }, { bundle: booking.id });
    });
    expect(await retry()).toMatchObject([{ message: expect.stringContaining("under way") }]);
    expect(sentFor(booking)).toEqual([]);
    context.clock.advance({ minutes: 5 });
    await retry();
    expect(sentFor(booking)).toEqual(["invoice"]);
  });

  test("that refuses a document leaves it to the mail and to finance, who can send it again", async () => {
    const booking = await book();
    context.sandbox.refusePeppolDocument();
    await runJobs(context);
    await retryRefusedDeliveries(context);
    await runJobs(context);
    const { documents } = await listDocuments(context, { actor, state: "failed" });
    expect(documents).toMatchObject([
      { reference: booking.reference, said: expect.stringContaining("refuse") },
    ]);
    expect([sentFor(booking), await alerts()]).toEqual([[], ["peppol_refused"]]);

    for (const _ of [1, 2]) {
      context.clock.advance({ minutes: 1 });
      const [named] = await act(context, resendDocument, { document_id: documents[0].id });
      expect(named).toMatchObject({ amount: documents[0].total, values: { reference: booking.reference } });
      await runJobs(context);
    }
    expect([sentFor(booking), await alerts()]).toEqual([["invoice"], []]);
    expect(mailsTo(booking).map(({ files }) => files)).toEqual(["pdf,xml", "pdf", "pdf"]);
  });

  test("that does not find the buyer is asked again at night", async () => {
    const booking = await book();
    context.sandbox.setOnPeppol(booking.company.number, false);
    await runJobs(context);
    expect(mailsTo(booking)).toMatchObject([
      { files: "pdf,xml", text: expect.stringContaining("could not") },
    ]);
    expect([await statesOf(booking), await alerts()]).toEqual([["failed"], ["peppol_unknown_recipient"]]);

    context.sandbox.setOnPeppol(booking.company.number, true);
    await retryRefusedDeliveries(context);
    await runJobs(context);
    expect([sentFor(booking), mailsTo(booking).length, await alerts()]).toEqual([["invoice"], 1, []]);
  });

  test("that wants the owner verified gets her asked once, and then sends what waited", async () => {
    context.sandbox.requirePeppolVerification();
    const spot = await spotOf(context, "small", { spaces: 2 });
    const bookings = [await book({ spot }), await book({ spot })];
    await runJobs(context);
    await retryRefusedDeliveries(context);
    await runJobs(context);
    const asked = mailsTo(spot.owner);
    expect([asked.length, await alerts()]).toEqual([1, ["peppol_unverified_sender"]]);

    const [link] = asked[0].links;
    expect(link).toContain(context.settings.sandboxUrl);
    await (await fetch(link)).text();
    await retryRefusedDeliveries(context);
    await runJobs(context);
    expect([bookings.map(sentFor), await alerts()]).toEqual([[["invoice"], ["invoice"]], []]);
  });
});

test("only finance opens a document, and each look is audited", async () => {
  const booking = await book();
  await runJobs(context);
  const [{ id, number }] = await listed(booking);
  const [finance, support] = [await staff(context, "finance"), await staff(context, "support")];
  for (const attempt of [listDocuments, openDocument])
    await expect(attempt(context, { actor: support, id, format: "pdf" })).rejects.toMatchObject({
      code: "forbidden",
    });
  const { content } = await openDocument(context, { actor: finance, id, format: "ubl" });
  expect(content.toString()).toBe(sentTo(booking.company.number)[0].xml);
  expect(await auditOf(context, booking.reference)).toEqual(["view_document"]);
  const { documents } = await listDocuments(context, { actor, query: number.toLowerCase() });
  expect(documents[0].id).toBe(id);
});

test("a business gets its commission invoice by Peppol, and a private owner who left at her last address", async () => {
  const [business, left] = [await spotOf(context, "vat"), await spotOf(context, "private")];
  const { enterpriseNumber } = await giveTaxDetails(context, business.ownerId, "vat");
  for (const spot of [business, left]) await paidBooking(context, { spot });
  await runJobs(context);
  const last = { lastEmail: "left@example.com", lastLanguage: "fr" };
  await context.db.update(taxProfiles).set(last).where(eq(taxProfiles.ownerId, left.ownerId));
  await context.db.delete(spots).where(eq(spots.id, left.id));
  await context.db.delete(users).where(eq(users.id, left.ownerId));

  context.clock.set("2027-05-01T02:15:00Z");
  await invoiceCommission(context);
  await runJobs(context);
  expect(sentTo(enterpriseNumber)).toMatchObject([{ sender: "0999999922" }]);
  expect(mailsTo(business.owner)).toMatchObject([
    { files: "pdf", links: [expect.stringMatching(/\/owner\/invoices\?list=commission$/)] },
  ]);
  expect(mailsTo({ email: last.lastEmail })).toMatchObject([
    { files: "pdf,xml", links: [], text: expect.stringContaining("Il ne reste rien à payer") },
  ]);
});

test("the doctor says what is missing, and tries the key", async () => {
  const findings = async (changes) => {
    const doctor = { settings: { ...context.settings, ...changes } };
    const all = [...checkCommissionInvoices(doctor, true), ...(await checkPeppol(doctor, true))];
    return all.map(({ level, text }) => `${level}: ${text}`).join("\n");
  };
  expect(await findings({})).toMatch(/^ok: .*Example BV.*\nok: .*takes the key.\nwarning: .*not verified/);
  expect(await findings({ RECOMMAND_API_SECRET: "wrong" })).toContain("fault: Recommand answers 401");
  expect(await findings({ RECOMMAND_API_KEY: undefined, OPERATOR_ADDRESS: "Gent" })).toMatch(
    /^fault: Owners get no invoice.*\nwarning: No access point. By law/,
  );
});

test("the sandbox remembers what it sent after a restart, and shows it", async () => {
  const dataDir = await temporaryFolder();
  const envelope = { sender: operatorAsSeller(operator), recipient: company.number, kind: "invoice" };
  const first = await startSandbox({ port: 0, dataDir });
  const outcome = await createRecommand(first.settings)
    .send(
      { ...envelope, number: "OP2027-100000" },
      '<Invoice xmlns=""><cbc:ID>OP2027-100000</cbc:ID></Invoice>',
    )
    .finally(first.close);
  const second = await startSandbox({ port: 0, dataDir });
  onTestFinished(() => second.close().then(() => rm(dataDir, { recursive: true })));
  const find = (number) => createRecommand(second.settings).findSent({ ...envelope, number });
  expect([await find("OP2027-100000"), await find("OP2027-10000")]).toEqual([outcome, undefined]);
  expect(await (await fetch(`${second.url}/peppol`)).text()).toContain("OP2027-100000");
});
