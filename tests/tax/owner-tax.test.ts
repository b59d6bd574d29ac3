import { eq } from "drizzle-orm";
import { beforeEach, describe, expect, test } from "vitest";
import { deleteAccount } from "@/lib/accounts/delete-account";
import { deletionBlockers } from "@/lib/accounts/deletion-blockers";
import { eraseOldTaxProfiles } from "@/lib/accounts/tax-records";
import { users } from "@/lib/auth/tables";
import { signed } from "@/lib/invoices/issue-document";
import { listOwnProperties, setLandRegisterNumber } from "@/lib/owners/tax/land-register";
import { findOwnDocument, listOwnDocuments } from "@/lib/owners/tax/own-documents";
import { setTaxDetails } from "@/lib/owners/tax/set-tax-details";
import { mailTaxRequest, sweepTaxDetails } from "@/lib/owners/tax/tax-mails";
import { readOwnVat } from "@/lib/owners/tax/turnover";
import { readTaxAnswers, readTaxStanding } from "@/lib/owners/tax/view-tax-details";
import { postEntry } from "@/lib/payments/ledger";
import { viewEarnings } from "@/lib/payouts/earnings/view-earnings";
import { listAudit } from "@/lib/staff/audit-log";
import { findOwners, listHeldOwners, viewOwnerFile } from "@/lib/staff/finance/owner-files";
import { findProfile, findSeller } from "@/lib/tax/profile";
import { finance, support } from "../bookings/support";
import { newOwner, payday, refund } from "../payouts/support";
import { userActor, visitor } from "../support/actors";
import { paidBooking } from "../support/bookings";
import { testStart } from "../support/clock";
import { company, documentsOf, newEnterpriseNumber, operator } from "../support/invoices";
import { runJobs } from "../support/jobs";
import { runPayouts } from "../support/payouts";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { exportAccount } from "../support/streamed";

const context = sandboxContext({ skipSmtp: true });
beforeEach(() => context.clock.set(testStart));

const address = { street: "Kerkstraat 12", postcode: "B-9000", city: "Gent" };
const person = { tax_status: "private", birth_date: "1985-07-30", tax_number: "85.07.30-033.28", ...address };
const business = (tax_status) => ({
  ...person,
  tax_status,
  enterprise_number: newEnterpriseNumber(),
  agrees: "on",
});
const give = (actor, details) => setTaxDetails(context, { actor, ...details });
const operatorSets = (owner, details) =>
  setTaxDetails(context, { actor: { kind: "operator" }, owner, ...details });
const faultOf = (work) =>
  work.then(
    () => "none",
    ({ details, reason }) => `${details.field} ${reason}`,
  );

async function sweep(days = 0) {
  context.clock.advance({ days });
  await sweepTaxDetails(context);
  await runJobs(context);
}

async function english(options) {
  const owner = await newOwner(context, options);
  await context.db.update(users).set({ language: "en" }).where(eq(users.id, owner.actor.userId));
  const taxMails = () =>
    context.inbox
      .mails(owner.actor.email)
      .filter(({ links }) => JSON.stringify(links).includes("/owner/tax"))
      .reverse();
  return { ...owner, taxMails, subjects: () => taxMails().map(({ subject }) => subject) };
}

describe("her own form", () => {
  test.each([
    [{ tax_status: undefined }, "tax_status tax_status"],
    [{ tax_number: "85.07.30-033.29" }, "tax_number national_number"],
    [{ birth_date: "1985-07-31" }, "tax_number other_birth_date"],
    [{ birth_date: "1985-02-30" }, "birth_date birth_date"],
    [{ birth_date: "2031-01-01" }, "birth_date birth_date"],
    [{ tax_number: "" }, "tax_number missing"],
    [{ city: undefined }, "city missing"],
    [{ postcode: "900" }, "postcode belgian_postcode"],
    [{ iban: "BE68 5390 0754 7043" }, "iban iban"],
    [{ tax_status: "vat", enterprise_number: "BE 0123.456.748" }, "enterprise_number enterprise_number"],
    [{ ...business("small"), agrees: undefined }, "agrees invoice_mandate"],
    [{ ...business("vat"), country: "NL" }, "country seller_abroad"],
  ])("refuses %j beside its field, and stores nothing", async (change, fault) => {
    const actor = await userActor(context);
    expect(await faultOf(give(actor, { ...person, ...change }))).toBe(fault);
    expect(await findProfile(context.db, actor.userId)).toBeUndefined();
  });

  test("skips the fields that it hides, and forgets what no longer applies", async () => {
    const actor = await userActor(context);
    const abroad = { country: "NL", postcode: "4811 AA", tax_country: "NL", tax_number: "1234.56.782" };
    await give(actor, {
      ...person,
      ...abroad,
      legal_form: "company",
      company_name: "",
      enterprise_number: "12",
    });
    expect(await readTaxAnswers(context, { actor })).toMatchObject({
      legal_form: "person",
      tax_number: "123456782",
    });

    const firm = { legal_form: "company", company_name: "Example BV", country: "BE", tax_number: "wrong" };
    expect(await give(actor, { ...business("vat"), ...firm })).toMatchObject({ givesInvoices: true });
    expect(await findSeller(context.db, actor.userId)).toMatchObject({
      name: "Example BV",
      postcode: "9000",
    });
    expect(await findProfile(context.db, actor.userId)).toMatchObject({ birthDate: null, taxNumber: null });

    expect(await give(actor, person)).toMatchObject({ givesInvoices: false, missing: [] });
  });

  test("changes nobody else's", async () => {
    const other = await userActor(context);
    for (const actor of [visitor, finance, await userActor(context)])
      await expect(give(actor, { ...person, owner: other.email })).rejects.toMatchObject({
        code: "forbidden",
      });
  });
});

describe("the operator", () => {
  test("sets details one by one, and a business without a birth date is a company", async () => {
    const set = (details) => operatorSets("firm@example.com", details);
    await set({ name: "Example Garages" });
    expect(await set({ tax_status: "vat" })).toMatchObject({
      legalForm: "company",
      legalName: "Example Garages",
      missing: ["address", "enterprise_number"],
      givesInvoices: false,
    });
    expect(
      await set({ ...address, enterprise_number: "BE0123456749", tax_number: "85073003328" }),
    ).toMatchObject({
      missing: [],
      unused: ["tax_number"],
      givesInvoices: true,
    });
    expect(await set({ birth_date: "30/07/1985" })).toMatchObject({
      legalForm: "person",
      missing: ["tax_number"],
    });
    expect(JSON.stringify(await set({ tax_number: "85073003328" }))).not.toMatch(/8507|1985/);
    expect(await faultOf(set({ birth_date: "1990-01-01" }))).toBe("birth_date other_birth_date");
    expect(await set({ tax_country: "FR" })).toMatchObject({ missing: ["tax_number"] });
  });

  test("creates nobody with a refused call", async () => {
    await expect(operatorSets("new@example.com", { name: "New", enterprise_number: "1" })).rejects.toThrow();
    expect(await context.db.$count(users, eq(users.email, "new@example.com"))).toBe(0);
  });
});

describe("missing details", () => {
  test("hold her payouts only after a request, two reminders and 60 days, and giving them pays her", async () => {
    const [owner, idle] = [await english(), await english()];
    const { actor } = owner;
    await owner.book();
    await owner.book({ from: "2027-07-01", to: "2027-07-01" });
    for (const days of [0, 19, 1, 20, 19]) await sweep(days);
    expect(owner.subjects()).toEqual([
      "We still need your tax details",
      "Reminder: we still need your tax details",
      "Last reminder: your payouts stop on 19 June 2027",
    ]);
    expect(idle.subjects()).toEqual([]);
    const states = async () =>
      (await viewEarnings(context, { actor })).earnings.map(({ payout }) => payout.state);
    expect(await states()).toEqual(["tax_details", "scheduled"]);
    await runPayouts(context);
    expect(await owner.received()).toEqual([2550]);

    for (const days of [20, 30]) await sweep(days);
    await runPayouts(context);
    expect([await owner.received(), await states()]).toEqual([[2550], ["tax_details", "paid"]]);
    expect(owner.taxMails().slice(3)).toMatchObject([{ text: expect.stringContaining("25.50") }]);
    expect(await deletionBlockers(context, { actor })).toEqual([{ kind: "tax_details", count: 2550 }]);
    expect(await listHeldOwners(context, { actor: finance })).toMatchObject({
      total: 2550,
      owners: [{ id: actor.userId }],
    });

    expect(await operatorSets(actor.email, address)).toMatchObject({ isHeld: true });
    expect(await give(actor, person)).toMatchObject({ isReleased: true });
    await runJobs(context);
    expect(await owner.received()).toEqual([2550, 2550]);
  });

  test("hold nothing while the mails have not gone out, however long it takes", async () => {
    const owner = await english();
    const { actor } = owner;
    await owner.book();
    await sweep();
    context.clock.advance({ days: 300 });
    const mailer = { send: () => Promise.reject(new Error("No mail server")) };
    await expect(mailTaxRequest({ ...context, mailer }, { ownerId: actor.userId })).rejects.toThrow(
      "No mail",
    );
    expect(await findProfile(context.db, actor.userId)).toMatchObject({ reminders: 0 });
    for (const days of [0, 0, 20, 6]) await sweep(days);
    expect(await readTaxStanding(context, { actor })).toMatchObject({ isHeld: false });
    context.clock.advance({ days: 1 });
    expect(await readTaxStanding(context, { actor })).toMatchObject({ isHeld: true });
  });
});

test("an exempt owner hears once that she nears the limit, and once that she has passed it", async () => {
  const [small, registered] = [await english(), await english()];
  await give(small.actor, business("small"));
  await give(registered.actor, business("vat"));
  const sales = [await small.book(), await registered.book()];
  for (const [more, mails] of [
    [1_996_999, 0],
    [1, 1],
    [500_000, 1],
    [1, 2],
    [100, 2],
  ]) {
    for (const { id, ownerId } of sales) {
      const amounts = { stripe: more, owed_to_owners: -more };
      await postEntry(context, {
        kind: "charge",
        subject: crypto.randomUUID(),
        bookingId: id,
        ownerId,
        amounts,
      });
    }
    await sweep(1);
    expect(small.subjects()).toHaveLength(mails);
  }
  expect(small.subjects().join()).toMatch(/nearing.*has passed/);
  expect(registered.subjects()).toEqual([]);
  context.clock.set("2027-12-31T23:00:00Z");
  expect((await readTaxStanding(context, small)).turnover).toBeUndefined();
});

test("her VAT counts sales without an invoice too, and a refund in its own quarter, as its credit note does", async () => {
  const { actor, book } = await english();
  await book();
  expect(await readOwnVat(context, { actor })).toBeUndefined();
  await give(actor, business("vat"));
  const invoiced = await book({ company, dayPrice: 1200 });
  await book({ dayPrice: 1000 });
  context.clock.set("2027-06-30T22:00:00Z");
  await refund(context, invoiced, 333);
  const [, note] = await documentsOf(context, invoiced);
  expect(await readOwnVat(context, { actor })).toMatchObject({
    untaxed: 3000,
    quarters: [
      { vat: 0 },
      { total: 2200, vat: 208 + 174 },
      { total: -333, vat: signed(note, note.vat) },
      { vat: 0 },
    ],
  });

  expect((await listOwnDocuments(context, { actor })).documents.map(({ kind }) => kind)).toEqual([
    "credit_note",
    "invoice",
  ]);
  expect((await listOwnDocuments(context, { actor, list: "commission" })).documents).toEqual([]);
  expect(await findOwnDocument(context, { actor, id: note.id })).toEqual(note);
  const stranger = await userActor(context);
  expect(await listOwnDocuments(context, { actor: stranger })).toMatchObject({
    list: "commission",
    documents: [],
  });
  await expect(findOwnDocument(context, { actor: stranger, id: note.id })).rejects.toMatchObject({
    code: "not_found",
  });

  const { as_owner } = await exportAccount(context, { actor });
  expect(as_owner).toMatchObject({
    tax_details: { tax_number: "85073003328" },
    invoices: [{ total: "12.00" }, {}],
  });
  const { as_driver } = await exportAccount(context, { actor: await userActor(context, invoiced.email) });
  expect(as_driver.bookings).toContainEqual(expect.objectContaining({ company }));
  expect(JSON.stringify(as_driver)).not.toMatch(/85073003328|1985-07-30/);
});

test("only the operator can give an owner the enterprise number of another, or his own", async () => {
  const [first, second] = [await userActor(context), await userActor(context)];
  const details = business("vat");
  const claim = (enterprise_number) =>
    setTaxDetails({ ...context, settings: operator }, { actor: second, ...details, enterprise_number });
  const taken = "enterprise_number enterprise_number_taken";
  await give(first, details);
  expect(await faultOf(claim(details.enterprise_number))).toBe(taken);
  expect(await faultOf(claim(operator.OPERATOR_COMPANY_NUMBER))).toBe(taken);

  // A number stays with whoever has invoiced under it.
  await documentsOf(
    context,
    await paidBooking(context, { spot: await addSpot(context, { ownerId: first.userId }), company }),
  );
  await give(first, person);
  expect(await faultOf(claim(details.enterprise_number))).toBe(taken);
  expect(await faultOf(give(first, details))).toBe("none");

  await operatorSets(second.email, details);
  expect(await faultOf(claim(details.enterprise_number))).toBe("none");
});

test("a land-register number can go to her other spots at the address, and to nobody else's", async () => {
  const [actor, other] = [await userActor(context), await userActor(context)];
  const at = (ownerId, street) => addSpot(context, { ownerId, street, postcode: "9000" });
  const [first, second] = [await at(actor.userId, "Kerkstraat"), await at(actor.userId, "Kerkstraat")];
  for (const ownerId of [actor.userId, other.userId]) await at(ownerId, "Kerkstraat");
  await at(actor.userId, "Molenweg");
  const set = (spot, land_register_number, who = actor) =>
    setLandRegisterNumber(context, {
      actor: who,
      spot_id: spot.id,
      land_register_number,
      same_address: "on",
    });
  expect([
    await set(first, "44021A0123/00B000"),
    await set(second, "44021A0124"),
    await set(first, ""),
  ]).toEqual([3, 1, 1]);
  await expect(set(first, "1", other)).rejects.toMatchObject({ code: "not_found" });
  const numbers = async (input) =>
    (await listOwnProperties(context, input)).properties.map((spot) => spot.landRegisterNumber).sort();
  expect(await numbers({ actor, query: "KERK" })).toEqual(["44021A0123/00B000", "44021A0124", null]);
  expect(await numbers({ actor: other })).toEqual([null]);
});

test("only finance opens her file, in person, and each look is audited", async () => {
  const actor = await userActor(context);
  await give(actor, person);
  const owner_id = actor.userId;
  for (const [reader, via] of [[support], [actor], [finance, "assistant"]])
    await expect(viewOwnerFile({ ...context, via }, { actor: reader, owner_id })).rejects.toMatchObject({
      code: "forbidden",
    });
  for (const _ of [1, 2])
    expect((await viewOwnerFile(context, { actor: finance, owner_id })).profile.taxNumber).toBe(
      "85073003328",
    );
  const { entries } = await listAudit(context, { actor: finance, about: owner_id });
  expect(entries).toMatchObject([{ action: "view_tax_file", details: {} }, { action: "view_tax_file" }]);
});

test("a deleted account leaves its profile for ten years, and only if she had money", async () => {
  const [earner, idle] = [await english(), await english()];
  await give(idle.actor, person);
  await earner.book();
  context.clock.set(payday);
  for (const { actor } of [earner, idle]) await deleteAccount(context, { actor, email: actor.email });
  const profileOf = ({ actor }) => findProfile(context.db, actor.userId);
  expect(await profileOf(idle)).toBeUndefined();
  expect(await profileOf(earner)).toMatchObject({
    lastName: "owner",
    lastEmail: earner.actor.email,
    lastLanguage: "en",
  });
  expect(await findOwners(context, { actor: finance, query: earner.actor.email })).toHaveLength(1);

  for (const [now, isKept] of [
    ["2037-12-31T22:59:00Z", true],
    ["2037-12-31T23:00:00Z", false],
  ]) {
    context.clock.set(now);
    await eraseOldTaxProfiles(context);
    expect(Boolean(await profileOf(earner))).toBe(isKept);
  }
});
