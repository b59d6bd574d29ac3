import { isDeepStrictEqual } from "node:util";
import { and, eq, inArray, sql, sum } from "drizzle-orm";
import { z } from "zod";
import { updateBooking, withBooking, withPass } from "@/lib/bookings/find-booking";
import type { BookingRow } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import { today } from "@/lib/core/brussels-time";
import { companyInput, parseCompany, type Seller } from "@/lib/core/company";
import { flagInput, optional, parseInput } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import { vatIn, vatPercentOf } from "@/lib/core/vat";
import { operatorName } from "@/lib/legal/legal-documents";
import { priceAccounts } from "@/lib/payments/ledger";
import { listPayments, type Payment } from "@/lib/payments/payments";
import { ledgerEntries, ledgerLines, payments, refunds } from "@/lib/payments/tables";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { translator } from "@/lib/platform/translator";
import { type Cause, describeOrder } from "./describe-order";
import { issueDocument, signed } from "./issue-document";
import { type Buyer, type DocumentRow, documents } from "./tables";

type Context = Pick<Platform, "db" | "clock" | "settings">;

/**
 * Issues what a booking's ledger entries call for and it does not have yet: an invoice for each paid order, and a
 * credit note for whatever went back. It may run at any time, and any number of times.
 */
export function invoiceBooking(context: Context, { bookingId }: { bookingId: string }): Promise<void> {
  return withBooking(context, bookingId, (store, booking) => catchUp({ ...context, ...store }, booking));
}

/** Each costs the owner a credit note and an invoice, which she must book. */
export const maxCorrections = 3;

const scopeInput = z.object({
  only_future: optional(flagInput).describe(
    "Leaves what is already paid as it is, with or without an invoice, as for a new employer.",
  ),
});

/** The body of `POST /api/v1/bookings/{pass}/company`. */
export const setCompanyInput = z.object({
  company: companyInput.nullable().describe("Null ends the invoices. Those that exist stay."),
  ...scopeInput.shape,
});

/**
 * Says who a booking's invoices are for. Those that name another company are credited and written anew, unless
 * `only_future` leaves them as they are. Without a company they stay too, and their refunds are still credited.
 */
export async function setCompany(
  context: Context,
  input: { pass: unknown; company: unknown; only_future?: unknown },
): Promise<void> {
  const company = input.company === null ? null : parseCompany(input.company || {});
  const { only_future } = parseInput(scopeInput, input);
  await withPass(context, input.pass, async (store, before) => {
    const locked = { ...context, ...store };
    await catchUp(locked, before);
    const leftAlone = only_future ? await listSales(store.db, before) : [];
    const privateOrders = Math.max(0, ...leftAlone.map(({ payment }) => payment.order.position ?? 0));
    const booking = await updateBooking(store.db, before, { company, privateOrders });
    await catchUp(locked, booking);
    if (!company || only_future) return;

    for (const sale of await listSales(store.db, booking)) {
      const billed = billedOn(sale);
      const buyer = sale.issued.at(-1)?.content.buyer;
      if (!buyer || billed === 0 || isDeepStrictEqual(buyer, company)) continue;
      if (sale.issued.filter(({ entryId }) => !entryId).length >= 2 * maxCorrections)
        throw new AppError("invalid_input", "company_corrections", { params: { max: maxCorrections } });
      const correction = { cause: "corrected", at: sale.payment.paidAt ?? store.clock.now() } as const;
      await bill(locked, booking, sale, { ...correction, buyer, target: 0 });
      await bill(locked, booking, sale, { ...correction, buyer: company, target: billed });
    }
  });
}

/** A paid order whose owner gave invoices, with its documents so far. */
interface Sale {
  payment: Payment;
  seller: Seller;
  issued: DocumentRow[];
}

async function listSales(db: Database, { id }: BookingRow): Promise<Sale[]> {
  const paid = and(eq(payments.bookingId, id), eq(payments.status, "paid"));
  const issued = await db
    .select()
    .from(documents)
    .where(eq(documents.bookingId, id))
    .orderBy(documents.position);
  return (await listPayments(db, paid, sql`orders.position`)).flatMap((payment) => {
    const { seller } = payment.order;
    return seller
      ? { payment, seller, issued: issued.filter(({ paymentId }) => paymentId === payment.id) }
      : [];
  });
}

const billedOn = ({ issued }: Sale): Cents =>
  issued.reduce((total, each) => total + signed(each, each.total), 0);

const isPrivate = ({ payment: { order } }: Sale, { privateOrders }: BookingRow) =>
  order.position !== null && order.position <= privateOrders;

async function catchUp(context: Context, booking: BookingRow): Promise<void> {
  const sales = await listSales(context.db, booking);
  const paidSoFar = new Map<Sale, Cents>();
  for (const { paymentId, paid, ...entry } of await listEntries(context.db, sales)) {
    const sale = sales.find(({ payment }) => payment.id === paymentId);
    if (!sale) continue;
    const worth = (paidSoFar.get(sale) ?? 0) + paid;
    paidSoFar.set(sale, worth);
    // A credit note goes to whoever got the invoice, also after the driver has been erased.
    const buyer = sale.issued.at(-1)?.content.buyer ?? (isPrivate(sale, booking) ? null : booking.company);
    if (!buyer || sale.issued.some(({ entryId }) => (entryId ?? 0) >= entry.entryId)) continue;
    // A bank can take back more than is left, and that credits nothing.
    await bill(context, booking, sale, { ...entry, buyer, target: Math.max(0, worth) });
  }
}

/** Each entry on these payments, with what it adds to what the driver has paid. */
function listEntries(db: Database, sales: Sale[]) {
  const { id, paymentId, kind, key, at } = ledgerEntries;
  const ids = sales.map(({ payment }) => payment.id);
  return db
    .select({
      entryId: id,
      paymentId,
      at,
      cause: sql<Cause>`coalesce(min(${refunds.reason}), ${kind})`,
      paid: sql`-${sum(ledgerLines.amount)}`.mapWith(Number),
    })
    .from(ledgerEntries)
    .innerJoin(ledgerLines, and(eq(ledgerLines.entryId, id), inArray(ledgerLines.account, priceAccounts)))
    .leftJoin(
      refunds,
      and(eq(refunds.bookingId, ledgerLines.bookingId), eq(key, sql`'refund_owed:' || ${refunds.id}`)),
    )
    .where(inArray(paymentId, ids))
    .groupBy(id)
    .orderBy(id);
}

interface Step {
  /** What the sale's invoices less its credit notes must come to. */
  target: Cents;
  buyer: Buyer;
  cause: Cause;
  at: Date;
  entryId?: number;
}

async function bill(context: Context, booking: BookingRow, sale: Sale, step: Step): Promise<void> {
  const { payment, seller, issued } = sale;
  const { target, buyer, cause, at, entryId } = step;
  const billed = billedOn(sale);
  if (target === billed) return;

  const { id: bookingId, ownerId, language, reference } = booking;
  const t = translator(language);
  const kind = target > billed ? "invoice" : "credit_note";
  const amount = Math.abs(target - billed);
  // As a difference of what remains, so that part refunds add up to the invoice's VAT exactly.
  const percent = vatPercentOf(seller.status);
  const vat = Math.abs(vatIn(target, percent) - vatIn(billed, percent));
  const { lines, ...supplied } = await describeOrder(context.db, booking, payment.order);
  const invoice = issued.findLast((each) => each.kind === "invoice");
  const settled = t(`documents.causes.${cause}`);
  const document = await issueDocument(context, {
    ...{ kind, ownerId, bookingId, paymentId: payment.id, entryId, seller, buyer, language, reference },
    ...supplied,
    paidOn: today(at),
    corrects:
      kind === "credit_note" && invoice ? { number: invoice.number, issuedOn: invoice.issuedOn } : undefined,
    lines:
      amount === payment.order.total
        ? lines
        : [{ name: t(`documents.part.${kind}`), quantity: 1, amount, vat }],
    notes: [settled, t("documents.agent", { operator: operatorName(context.settings), seller: seller.name })],
  });
  issued.push(document);
}
