import { beforeAll, describe, expect, test } from "vitest";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { extendBooking } from "@/lib/bookings/changes/extend-booking";
import { moveBooking } from "@/lib/bookings/changes/move-booking";
import { sweepRenewals } from "@/lib/bookings/monthly/sweep-renewals";
import { payOverstay } from "@/lib/bookings/overstay/pay-overstay";
import { reportOverstay, sayCarLeft } from "@/lib/bookings/overstay/report-overstay";
import { viewOverstays } from "@/lib/bookings/overstay/view-overstay";
import { toDecimal } from "@/lib/core/money";
import { writeUbl } from "@/lib/invoices/files/ubl";
import { setCompany } from "@/lib/invoices/invoice-booking";
import { invoiceCommission } from "@/lib/invoices/invoice-commission";
import { documents } from "@/lib/invoices/tables";
import { refund } from "../payouts/support";
import { sendAnnouncements } from "../support/announcements";
import { deliverWebhooks, holdBooking, paidBooking, payAndSettle } from "../support/bookings";
import { company, operator, spotOf } from "../support/invoices";
import { runJobs } from "../support/jobs";
import { fatalFindings, hasPeppolRules, hasUblSchemas, schemaErrors } from "../support/peppol-rules";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { foreignNumbers, hostileNames, sampleDocument } from "./sample-document";

describe.skipIf(!hasPeppolRules)("the official rules (need PEPPOL_RULES_DIR)", { timeout: 180_000 }, () => {
  const context = sandboxContext({ skipSmtp: true, settings: operator });
  let issued = [];
  let ubls = [];

  /** Has Oprit issue every kind of document for an owner of each status, and for one who gave no details. */
  async function trade() {
    const listing = { spaces: 9, hourPrice: 250, monthPrice: 15000 };
    const spots = [await addSpot(context, listing)];
    for (const status of ["private", "small", "vat"]) spots.push(await spotOf(context, status, listing));
    const [lateCars, refundedLater] = [[], []];
    for (const spot of spots) {
      const book = (order = {}) => paidBooking(context, { spot, company, ...order });
      const { pass } = await book();
      context.clock.advance({ minutes: 5 });
      const extension = await extendBooking(context, { pass, to: "2027-04-23", expected_total: "12.00" });
      await payAndSettle(context, extension.checkoutUrl);
      const move = { pass, from: "2027-04-26", to: "2027-04-28", expected_total: "36.00" };
      await payAndSettle(context, (await moveBooking(context, move)).checkout_url);
      await setCompany(context, { pass, company: { ...company, name: "Other NV" } });
      await cancelBooking(context, await book());
      await refund(context, await book(), 500);
      if (!spot.owner) {
        refundedLater.push(await book());
        continue;
      }
      const { checkout } = await holdBooking(context, { spot, company, monthly: true });
      context.sandbox.pay(checkout.checkout_url, "card");
      await deliverWebhooks(context);
      lateCars.push({ ...(await book({ start_time: "08:00", end_time: "10:00" })), actor: spot.owner });
    }

    context.clock.set("2027-04-22T13:00:00+02:00");
    for (const { pass, actor, id } of lateCars) {
      await reportOverstay(context, { actor, booking_id: id });
      const view = async () => (await viewOverstays(context, { pass, language: "en" })).overstays[0];
      const about = { pass, overstay_id: (await view()).id };
      await sayCarLeft(context, about);
      const expected_total = toDecimal((await view()).due);
      await payAndSettle(context, await payOverstay(context, { ...about, expected_total }));
    }
    await runJobs(context);
    for (const day of ["09", "12"]) {
      context.clock.set(`2027-05-${day}T09:00:00+02:00`);
      await sweepRenewals(context);
      await sendAnnouncements(context);
      await deliverWebhooks(context);
    }
    for (const booking of refundedLater) await refund(context, booking, 1200);
    context.clock.set("2027-06-01T09:00:00+02:00");
    await invoiceCommission(context);
    await runJobs(context);
  }

  beforeAll(async () => {
    await trade();
    issued = await context.db.select().from(documents);
    const buyers = [
      company,
      { ...company, country: "NL", number: "NL123456789B01" },
      { ...company, country: "US", number: "123456789" },
      { ...company, number: undefined },
      { name: "owner@example.com", country: "BE" },
    ];
    ubls = [
      ...issued,
      ...issued.flatMap((each) => buyers.map((buyer) => ({ ...each, content: { ...each.content, buyer } }))),
      ...foreignNumbers.map(([country, number]) =>
        sampleDocument({ buyer: { ...company, country, number } }),
      ),
      ...hostileNames.map((name) => sampleDocument({ buyer: { ...company, name } })),
    ].map(writeUbl);
  }, 120_000);

  test.each(["small", "vat"])("are tried on every kind of document of a %s owner", (status) => {
    const said = issued
      .filter(({ month, content }) => !month && content.seller.status === status)
      .map(({ kind, content }) => `${kind}: ${content.about} ${content.lines[0].name} ${content.notes[0]}`);
    for (const kind of [
      ...["Parking at", "Extension", "Change", "A month", "Extra", ".*corrected"].map(
        (it) => `invoice: ${it}`,
      ),
      ...["cancelled", "Credit on the price", "corrected"].map((it) => `credit_note: .*${it}`),
    ])
      expect(said).toContainEqual(expect.stringMatching(`^${kind}`));
  });

  test("are tried on both kinds of document for commission", () => {
    const kinds = issued.filter(({ month }) => month).map(({ kind }) => kind);
    expect(new Set(kinds)).toEqual(new Set(["invoice", "credit_note"]));
  });

  test("pass every document for every kind of buyer, and fail what is planted", async () => {
    const good = writeUbl(sampleDocument());
    const [total, endpoint, stranger, ...findings] = await fatalFindings([
      good.replace(/36\.00(?=<\/cbc:TaxInclusiveAmount)/, "36.01"),
      good.replace(/0123456749(?=<\/cbc:EndpointID)/, "0123456748"),
      "<Other/>",
      ...ubls,
    ]);
    expect(total.join()).toContain("BR-CO-15");
    expect(endpoint.join()).toContain("PEPPOL-COMMON-R043");
    expect(stranger).not.toEqual([]);
    expect(findings).toEqual(ubls.map(() => []));
  });

  test.skipIf(!hasUblSchemas)("come with a schema, whose order of elements holds", async () => {
    expect(await schemaErrors(ubls)).toEqual([]);
    const swapped = ubls[0].replace(/(<cbc:ID>.*)(\s+)(<cbc:IssueDate>.*)/, "$3$2$1");
    expect((await schemaErrors([swapped])).join()).toContain("IssueDate");
  });
});
