import { eq } from "drizzle-orm";
import { beforeAll, expect, test } from "vitest";
import { deleteAccount } from "@/lib/accounts/delete-account";
import { userRoles, users } from "@/lib/auth/tables";
import { bookings } from "@/lib/bookings/tables";
import { eraseOldReports } from "@/lib/dac7/stored-messages";
import { sweepJanuary } from "@/lib/dac7/sweep-january";
import { downloadDac7, recordFiling } from "@/lib/staff/finance/dac7-report";
import { describeEffects } from "@/lib/staff/wording";
import { taxProfiles } from "@/lib/tax/tables";
import { act, auditOf, staff } from "../staff/support";
import { paidBooking } from "../support/bookings";
import { operator, spotOf } from "../support/invoices";
import { runJobs } from "../support/jobs";
import { onboard } from "../support/payouts";
import { sandboxContext } from "../support/sandbox";
import { exported, file, read, sellerOf, textOf } from "./support";

// One year, from its statements to its last correction, so these run in order.
const context = sandboxContext({ skipSmtp: true, settings: operator });
let [steady, mover, late, gone, goneBooking, report] = [];

beforeAll(async () => {
  [steady, mover, gone] = [
    await spotOf(context, "private", { profile: { lastName: "O’Owner & <Co>" } }),
    await spotOf(context, "vat"),
    await spotOf(context, "private"),
  ];
  late = await spotOf(context, "private", { profile: { birthDate: null } });
  await onboard(context, steady.owner);
  for (const spot of [steady, mover, late]) await paidBooking(context, { spot });
  goneBooking = await paidBooking(context, { spot: gone });
  await context.db.update(users).set({ language: "en" });
  await context.db.update(users).set({ language: "nl" }).where(eq(users.id, mover.ownerId));
  const { userId } = await staff(context, "finance");
  await context.db.insert(userRoles).values({ userId, role: "finance" });
}, 30_000);

const change = ({ ownerId }, values) =>
  context.db.update(taxProfiles).set(values).where(eq(taxProfiles.ownerId, ownerId));

/** Newest first. */
async function mailsTo(email) {
  await runJobs(context);
  return context.inbox.mails(email).filter(({ subject }) => /tax office|fiscus|DAC7/.test(subject));
}
const statementsOf = ({ owner }) => mailsTo(owner.email);

async function sweepOn(day) {
  context.clock.set(`${day}T08:00:00Z`);
  await sweepJanuary(context);
}

const specOf = (xml, path) =>
  ["DocTypeIndic", "DocRefId", "CorrDocRefId"].map((name) => read(xml, `${path}//${name}`));
const idOf = ({ xml }, owner) => specOf(xml, owner ? sellerOf(owner) : "//PlatformOperator")[1];
const shapeOf = ({ xml }) => read(xml, 'concat(//MessageTypeIndic, " ", count(//ReportableSeller))');
const refused = (reason) => expect.objectContaining({ reason });

test("statements go out once, in January only, without tax number or birth date", async () => {
  for (const day of ["2028-06-15", "2028-01-01"]) await sweepOn(day);
  expect(await statementsOf(steady)).toEqual([]);
  for (const day of ["2028-01-02", "2028-01-03"]) await sweepOn(day);

  const [statement, ...more] = await statementsOf(steady);
  expect(more).toEqual([]);
  expect(statement.text).toContain("we will report about you for 2027, by 31 January 2028");
  expect(statement.text).toContain("Test O’Owner & <Co>");
  expect(statement.text).toContain("Quarter 2: €10.00 for you, €2.00 commission, 1 booking");
  expect(JSON.stringify(statement)).not.toMatch(/85073003328|1985-07|July 1985/);
  expect((await statementsOf(mover))[0].subject).toBe("Je inkomsten van 2027, zoals de fiscus ze krijgt");
  expect((await statementsOf(late))[0].text).toContain("as soon as we have your name and birth date");
  expect(await mailsTo("finance@example.com")).toHaveLength(1);
  await sweepOn("2028-01-15");
  expect(await mailsTo("finance@example.com")).toHaveLength(2);
});

test("what is recorded is the file as it was downloaded, though the data has changed since", async () => {
  context.clock.set("2028-01-20T08:00:00Z");
  await expect(exported(context, 2027, "correction")).rejects.toEqual(refused("dac7_not_filed"));
  const asked = { actor: await staff(context, "finance"), year: 2027 };
  const download = async (which) => textOf((await downloadDac7(context, { ...asked, ...which })).content);
  report = { xml: await download({ kind: "report" }) };
  const [message_id, other] = [read(report.xml, "//MessageRefId"), await exported(context, 2027)];
  await change(mover, { street: "Nieuwstraat 1" });

  await expect(file(context, { xml: other.xml.replace(">10<", ">1<") })).rejects.toEqual(
    refused("dac7_unknown_file"),
  );
  const effects = await act(context, recordFiling, { year: 2027, message_id });
  expect(describeEffects(effects, "en")).toContain("Owners: 3 new, 0 changed, 0 withdrawn.");
  expect(await download({ message_id })).toBe(report.xml);
  expect(await auditOf(context, message_id)).toEqual([
    "export_dac7",
    "finish_dac7",
    "record_dac7",
    "download_dac7",
  ]);
  await expect(file(context, report)).rejects.toEqual(refused("dac7_recorded"));
  await expect(file(context, other)).rejects.toEqual(refused("dac7_overtaken"));

  await sweepOn("2028-01-25");
  expect(await mailsTo("finance@example.com")).toHaveLength(2);
  expect(await statementsOf(mover)).toHaveLength(1);
});

test("corrections refer to each owner's latest record, and new owners get a message of their own", async () => {
  context.clock.set("2028-02-10T08:00:00Z");
  await change(late, { birthDate: "1985-07-30" });
  // As when a stay turns out to have ended in the next year.
  await context.db
    .update(bookings)
    .set({ stay: { ...goneBooking.stay, from: "2028-01-01", to: "2028-01-01" } })
    .where(eq(bookings.id, goneBooking.id));

  const first = await exported(context, 2027, "correction");
  expect(shapeOf(first)).toBe("DPI402 2");
  expect(specOf(first.xml, "//PlatformOperator")).toEqual(["OECD0", idOf(report), ""]);
  expect(specOf(first.xml, sellerOf(mover))).toEqual([
    "OECD2",
    `${first.id}-${mover.ownerId}`,
    idOf(report, mover),
  ]);
  expect(specOf(first.xml, sellerOf(gone))).toEqual(["OECD3", expect.any(String), idOf(report, gone)]);
  expect(read(first.xml, `sum(${sellerOf(mover)}//Consideration/*)`)).toBe("10");
  // As an editor on Windows saves it.
  await file(context, { xml: `\uFEFF${first.xml.trimEnd().replaceAll("\n", "\r\n")}` });
  const again = await downloadDac7(context, {
    actor: { kind: "operator" },
    year: 2027,
    message_id: first.id,
  });
  expect(await textOf(again.content)).toBe(first.xml);

  const addition = await exported(context, 2027, "correction");
  expect(shapeOf(addition)).toBe("DPI401 1");
  expect(specOf(addition.xml, sellerOf(late))).toEqual(["OECD1", expect.any(String), ""]);
  await file(context, addition);
  await expect(exported(context, 2027, "correction")).rejects.toEqual(refused("dac7_unchanged"));

  expect(await statementsOf(steady)).toHaveLength(1);
  expect((await statementsOf(mover)).map(({ text }) => text.includes("Nieuwstraat 1"))).toEqual([
    true,
    false,
  ]);
  expect((await statementsOf(gone))[0].text).toContain("We have withdrawn");
  expect((await statementsOf(late))[0].text).toContain("we have reported about you");

  await change(mover, { street: "Nieuwstraat 2" });
  const renamed = { ...context, settings: { ...context.settings, OPERATOR_NAME: "Example NV" } };
  const second = await exported(renamed, 2027, "correction");
  expect(shapeOf(second)).toBe("DPI402 1");
  expect(specOf(second.xml, sellerOf(mover))[2]).toBe(idOf(first, mover));
  expect(specOf(second.xml, "//PlatformOperator")).toEqual(["OECD2", `${second.id}-operator`, idOf(report)]);
  await file(context, second);

  await deleteAccount(context, { actor: steady.owner, email: steady.owner.email });
  await expect(exported(renamed, 2027, "correction")).rejects.toEqual(refused("dac7_unchanged"));
});

test("downloads go after 90 days, and all else after ten years", async () => {
  context.clock.set("2028-02-10T08:00:00Z");
  await downloadDac7(context, { actor: { kind: "operator" }, year: 2028, kind: "report" });
  async function keptOn(day) {
    context.clock.set(`${day}T08:00:00Z`);
    await eraseOldReports(context);
    const count = async (table) => (await context.pool.query(`select from dac7_${table}`)).rowCount;
    return Promise.all(["messages", "parts", "statements", "places"].map(count));
  }
  expect(await keptOn("2028-05-01")).toEqual([5, 18, 4, 1]);
  expect(await keptOn("2037-12-31")).toEqual([4, 15, 4, 1]);
  expect(await keptOn("2038-01-01")).toEqual([0, 0, 0, 1]);
  expect(await keptOn("2039-01-01")).toEqual([0, 0, 0, 0]);
});

test("a report that was filed early brings a reminder only once there is something to correct", async () => {
  context.clock.set("2039-12-30T08:00:00Z");
  await file(context, await exported(context, 2039));
  const reminders = async () =>
    (await mailsTo("finance@example.com")).filter(({ subject }) => subject.includes("2039"));
  await sweepOn("2040-01-02");
  expect(await reminders()).toEqual([]);

  context.clock.set("2040-01-15T08:00:00Z");
  await sweepJanuary({ ...context, settings: { ...context.settings, OPERATOR_NAME: "Example NV" } });
  expect(await reminders()).toHaveLength(1);
});
