import { and, desc, eq, gt, isNotNull, isNull } from "drizzle-orm";
import { z } from "zod";
import { findByPass } from "@/lib/bookings/find-booking";
import type { BookingRow } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import type { Company } from "@/lib/core/company";
import { languageOf } from "@/lib/core/language";
import { invoiceFilePath } from "@/lib/core/links";
import { toDecimal } from "@/lib/core/money";
import type { Month } from "@/lib/core/months";
import { amountSchema } from "@/lib/core/public-price";
import { orders } from "@/lib/payments/tables";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { type Invoicing, invoicingBy, readLetting } from "@/lib/tax/letting";
import { documentFile, documentFormats } from "./files/document-file";
import { invoiceBooking } from "./invoice-booking";
import { type DocumentRow, documentKinds, documents } from "./tables";

type Context = Pick<Platform, "db" | "clock" | "settings">;

export interface BookingDocuments {
  company: Company | null;
  /** Oldest first. */
  documents: DocumentRow[];
  /** What each of her payments gives, oldest first. */
  paid: Invoicing[];
  /** She paid something without a company that could have had an invoice. */
  isPartlyPrivate: boolean;
  /** A monthly stay that is still to be paid again. */
  renews: boolean;
}

/** Issues what is due first, so that it is right just after a payment or a refund. */
export async function viewDocuments(context: Context, input: { pass: unknown }): Promise<BookingDocuments> {
  const { db } = context;
  const booking = await findByPass(db, input.pass);
  const { id, company } = booking;
  const paid = await listInvoicing(db, booking);
  const invoiceable = paid.filter((each) => each !== "none").length;
  if (invoiceable > 0) await invoiceBooking(context, { bookingId: id });
  const issued = await db
    .select()
    .from(documents)
    .where(eq(documents.bookingId, id))
    .orderBy(documents.position);
  return {
    company,
    documents: issued,
    paid,
    isPartlyPrivate: new Set(issued.map(({ paymentId }) => paymentId)).size < invoiceable,
    renews: Boolean(booking.stay.monthly) && booking.status === "confirmed" && !booking.lastDay,
  };
}

async function listInvoicing(db: Database, { id }: BookingRow): Promise<Invoicing[]> {
  const sales = await db
    .select({ seller: orders.seller })
    .from(orders)
    .where(and(eq(orders.bookingId, id), isNotNull(orders.paidAt), gt(orders.total, 0)))
    .orderBy(orders.position);
  return sales.map(({ seller }) => invoicingBy(seller));
}

/** Who a receipt names. A month that was invoiced keeps its company when she changes employer. */
export function companyFor(view: BookingDocuments, month?: Month): Company | null {
  const invoice = view.documents.findLast(
    ({ kind, content }) => kind === "invoice" && content.period.from === month?.from,
  );
  // The buyer of parking is always a company.
  if (invoice) return invoice.content.buyer as Company;
  return view.isPartlyPrivate ? null : view.company;
}

export const invoiceListSchema = z.object({
  invoices: z
    .array(
      z.object({
        number: z.string(),
        kind: z.enum(documentKinds),
        total: amountSchema.describe("With its VAT. Above zero, also for a credit note."),
        vat: amountSchema,
        pdf_url: z.string().describe("It holds the pass, so it is as private."),
        ubl_url: z.string().describe("Peppol BIS Billing 3. As private as the pass."),
      }),
    )
    .describe("Oldest first. Empty without a company, or where the spot gave only a receipt."),
});

export async function listInvoices(
  context: Context,
  input: { pass: string; language?: unknown },
): Promise<z.output<typeof invoiceListSchema>> {
  const invoices = (await viewDocuments(context, input)).documents.map((document) => {
    const { id, number, kind, total, vat, content } = document;
    const url = (format: "pdf" | "ubl") =>
      context.settings.PUBLIC_URL +
      invoiceFilePath(languageOf(input.language) ?? content.language, input.pass, id, format);
    return {
      number,
      kind,
      total: toDecimal(total),
      vat: toDecimal(vat),
      pdf_url: url("pdf"),
      ubl_url: url("ubl"),
    };
  });
  return { invoices };
}

const fileInput = z.object({ id: z.uuid(), format: z.enum(documentFormats) });

/** Another booking's document looks absent. */
export async function getDocumentFile(
  { db }: Pick<Context, "db">,
  input: { pass: unknown; id: unknown; format: unknown },
) {
  const booking = await findByPass(db, input.pass);
  const { data: asked } = fileInput.safeParse(input);
  const [document] = asked
    ? await db
        .select()
        .from(documents)
        .where(and(eq(documents.id, asked.id), eq(documents.bookingId, booking.id)))
    : [];
  if (!asked || !document) throw new AppError("not_found", "invoice");
  return documentFile(document, asked.format);
}

/**
 * What her next payment gives, and whether that is news to her. An overstay is billed before she pays, so there its
 * order decides.
 */
export async function viewNextInvoicing(
  { db }: Pick<Context, "db">,
  input: { pass: unknown; isOverstay?: boolean },
): Promise<{ invoice: Invoicing; isChanged: boolean }> {
  const booking = await findByPass(db, input.pass);
  const last = (await listInvoicing(db, booking)).at(-1) ?? "none";
  // She has neither asked for an invoice nor been promised one.
  if (last === "none" && !booking.company) return { invoice: "none", isChanged: false };
  const [billed] = input.isOverstay
    ? await db
        .select({ seller: orders.seller })
        .from(orders)
        .where(and(eq(orders.bookingId, booking.id), eq(orders.kind, "overstay"), isNull(orders.paidAt)))
        .orderBy(desc(orders.createdAt))
        .limit(1)
    : [];
  const invoice = billed ? invoicingBy(billed.seller) : (await readLetting(db, booking.ownerId)).invoice;
  return { invoice, isChanged: invoice !== last };
}
