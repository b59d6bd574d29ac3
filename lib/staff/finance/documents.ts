import { and, desc, eq, lt, or, sql } from "drizzle-orm";
import { z } from "zod";
import { bookings } from "@/lib/bookings/tables";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { formatCompanyNumber } from "@/lib/core/company";
import { numeric, optional, parseInput, text } from "@/lib/core/input";
import { documentFile } from "@/lib/invoices/files/document-file";
import { listDeliveries, peppolNumberOf, queueDelivery } from "@/lib/invoices/sending/deliveries";
import { findReader } from "@/lib/invoices/sending/mail-documents";
import { deliveries } from "@/lib/invoices/sending/tables";
import { type DocumentRow, documents } from "@/lib/invoices/tables";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";
import { defineAction } from "../define-action";

export const deliveryStates = ["waiting", "peppol", "mailed", "failed", "undelivered"] as const;
export type DeliveryState = (typeof deliveryStates)[number];

/** What counts most of a delivery's two ways. A nightly retry leaves a failed one failed. */
const state = sql<DeliveryState>`case
  when ${deliveries.peppol} = 'sent' then 'peppol'
  when ${deliveries.problem} <> 'peppol_delayed' then 'failed'
  when ${deliveries.peppol} = 'waiting' or ${deliveries.mail} in ('held', 'queued') then 'waiting'
  when ${deliveries.mail} = 'sent' then 'mailed'
  else 'undelivered' end`;

const pageSize = 50;

export const documentsInput = z.object({
  query: optional(text(40)).describe("A document's number, such as OP2027-00001, or a booking's reference."),
  state: optional(z.enum(deliveryStates)),
  before: optional(numeric(z.int().min(1))).describe("For the next page."),
});

export type DocumentsPage = Awaited<ReturnType<typeof listDocuments>>;

/** Every seller's documents with their delivery, newest first. It names businesses by number, and no people. */
export async function listDocuments({ db }: StaffContext, input: StaffInput<"query" | "state" | "before">) {
  requireStaff(input.actor, "finance");
  const { query, before, state: wanted } = parseInput(documentsInput, input);
  const term = query?.toUpperCase();
  const { id, position, number, kind, issuer, issuedOn, month, total, vat } = documents;
  const { peppol, peppolAt, sentAs, problem, said, mail, mailedAt } = deliveries;
  const booked = db
    .select({ id: bookings.id })
    .from(bookings)
    .where(eq(bookings.reference, term ?? ""));
  const rows = await db
    .select({
      ...{ id, position, number, kind, issuer, issuedOn, month, total, vat },
      ...{ state, peppol, peppolAt, sentAs, problem, said, mail, mailedAt },
      reference: bookings.reference,
      buyerNumber: sql<string | null>`${documents.content}->'buyer'->>'number'`,
      buyerCountry: sql<string>`${documents.content}->'buyer'->>'country'`,
    })
    .from(documents)
    .innerJoin(deliveries, eq(deliveries.documentId, id))
    .leftJoin(bookings, eq(bookings.id, documents.bookingId))
    .where(
      and(
        term ? or(eq(number, term), eq(documents.bookingId, booked)) : undefined,
        wanted && eq(state, wanted),
        before ? lt(position, before) : undefined,
      ),
    )
    .orderBy(desc(position))
    .limit(pageSize + 1);
  const listed = rows.slice(0, pageSize);
  return { documents: listed, nextBefore: rows.length > pageSize ? listed.at(-1)?.position : undefined };
}

const fileInput = z.object({ id: z.uuid(), format: z.enum(["pdf", "ubl"]) });

/** A document holds names and addresses, so each look at one is audited. */
export async function openDocument(context: StaffContext, input: StaffInput<"id" | "format">) {
  requireStaff(input.actor, "finance");
  const { data } = fileInput.safeParse(input);
  if (!data) throw new AppError("not_found", "general");
  const { document } = await findParcel(context, data.id);
  await recordAudit(context, input.actor, {
    action: "view_document",
    area: "finance",
    subjects: subjectsOf(document),
  });
  return documentFile(document, data.format);
}

async function findParcel({ db }: StaffContext, id: string) {
  const [parcel] = await listDeliveries(db, eq(deliveries.documentId, id));
  if (!parcel) throw new AppError("not_found", "general");
  return parcel;
}

const subjectsOf = ({ number, content }: DocumentRow) => [number, content.reference];

export const resendDocument = defineAction({
  name: "resend_document",
  role: "finance",
  input: z.object({ document_id: z.uuid() }),
  lock: ({ db }, { document_id }) =>
    db.select().from(deliveries).where(eq(deliveries.documentId, document_id)).for("update"),
  async plan(context, { document_id }) {
    const { document, delivery } = await findParcel(context, document_id);
    const isByPeppol = Boolean(peppolNumberOf(document)) && delivery.peppol !== "sent";
    const isByMail = Boolean(await findReader(context.db, document));
    if (!isByPeppol && !isByMail) throw new AppError("invalid_input", "nowhere_to_send");
    const values = { number: document.number };
    const { reference } = document.content;
    const seller = formatCompanyNumber(document.content.seller);
    return {
      subjects: subjectsOf(document),
      effects: [
        // Each seller has a document of this number.
        { kind: "document_named", amount: document.total, values: { ...values, seller, reference } },
        isByPeppol && { kind: "document_by_peppol", values },
        isByMail && { kind: "document_mailed", values },
        delivery.peppol === "sent" && { kind: "document_not_twice" },
        { kind: "books_unchanged" },
      ],
      apply: () => queueDelivery(context, document),
    };
  },
});
