import { and, eq, isNotNull } from "drizzle-orm";
import { expect, test } from "vitest";
import { invoiceCommission } from "@/lib/invoices/invoice-commission";
import { operatorAsSeller } from "@/lib/invoices/operator";
import { documents } from "@/lib/invoices/tables";
import { readBalances } from "@/lib/payments/ledger";
import { ledgerEntries } from "@/lib/payments/tables";
import { refund } from "../payouts/support";
import { paidBooking } from "../support/bookings";
import { operator, spotOf } from "../support/invoices";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";

const context = sandboxContext({ skipSmtp: true, settings: operator });

const commissionOf = ({ ownerId }) =>
  context.db
    .select()
    .from(documents)
    .where(and(eq(documents.ownerId, ownerId), isNotNull(documents.month)))
    .orderBy(documents.month);

test("each owner gets one document a month, and its VAT is booked in that month", async () => {
  const [business, unknown] = [await spotOf(context, "vat", { spaces: 2 }), await addSpot(context)];
  const [first] = [
    await paidBooking(context, { spot: business }),
    await paidBooking(context, { spot: business }),
  ];
  await paidBooking(context, { spot: unknown });
  await refund(context, first, 400);

  context.clock.set("2027-04-30T22:30:00Z");
  await invoiceCommission(context);
  expect(await commissionOf(business)).toEqual([]);

  await refund(context, first, 800);
  context.clock.set("2027-06-01T02:00:00Z");
  await invoiceCommission({ ...context, settings: { ...context.settings, OPERATOR_ADDRESS: "Gent" } });
  expect(await commissionOf(business)).toEqual([]);
  await Promise.all([invoiceCommission(context), invoiceCommission(context)]);

  const [april, may, ...rest] = await commissionOf(business);
  expect(april).toMatchObject({ kind: "invoice", total: 300, vat: 52, issuer: "0999999922" });
  expect(april.content.lines.map(({ amount }) => amount)).toEqual([360, -60]);
  expect(april.content.buyer).toMatchObject({ name: "Test Owner", number: expect.any(String) });
  expect(may).toMatchObject({ kind: "credit_note", total: 120, vat: 21, sequence: 3 });
  expect(may.content.corrects.number).toBe(april.number);
  expect(rest).toEqual([]);
  expect(await commissionOf(unknown)).toMatchObject([
    { total: 180, vat: 31, content: { buyer: { name: "owner@example.com" } } },
  ]);

  expect(await readBalances(context.db)).toMatchObject({
    commission: 360,
    vat_due: 62,
    vat_in_commission: 62,
  });
  const [entry] = await context.db
    .select()
    .from(ledgerEntries)
    .where(eq(ledgerEntries.key, `commission_invoiced:${april.id}`));
  expect(entry.at).toEqual(new Date("2027-04-30T21:59:59Z"));
});

test.each([
  ["Wetstraat 16, 1000 Brussel", "Wetstraat 16", "1000", "Brussel"],
  ["Chaussée de Wavre 1789 B-1160 Auderghem, Belgique", "Chaussée de Wavre 1789", "1160", "Auderghem"],
  ["Kerkstraat 1 bus 2\n9100 Sint-Niklaas", "Kerkstraat 1 bus 2", "9100", "Sint-Niklaas"],
])("the operator's address may read %j", (OPERATOR_ADDRESS, street, postcode, city) => {
  expect(operatorAsSeller({ ...operator, OPERATOR_ADDRESS })).toMatchObject({ street, postcode, city });
});
