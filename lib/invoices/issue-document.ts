import { and, eq, lt, max } from "drizzle-orm";
import { today } from "@/lib/core/brussels-time";
import type { Seller } from "@/lib/core/company";
import type { Language } from "@/lib/core/language";
import { type Cents, totalOf } from "@/lib/core/money";
import type { Store } from "@/lib/platform/context";
import { takeTurn } from "@/lib/platform/database";
import { translator } from "@/lib/platform/translator";
import { queueDelivery } from "./sending/deliveries";
import { type DocumentContent, type DocumentRow, documents } from "./tables";

type Draft = Pick<DocumentRow, "kind" | "ownerId"> &
  Partial<Pick<DocumentRow, "bookingId" | "paymentId" | "entryId" | "month">> &
  Omit<DocumentContent, "legalLanguage" | "exemption" | "vatReturn">;

/**
 * Gives a document the next number of its seller's series, and queues its delivery. Call it in a transaction: the
 * number is taken only if that commits, so the series has no gaps.
 */
export async function issueDocument({ db, clock }: Store, draft: Draft): Promise<DocumentRow> {
  const { kind, ownerId, bookingId, paymentId, entryId, month, ...said } = draft;
  const { seller, language, lines } = said;
  const legalLanguage = legalLanguageOf(seller, language);
  const t = translator(legalLanguage);
  const exemption = seller.status === "small" ? t("documents.exemption") : undefined;
  const vatReturn = kind === "credit_note" && !exemption ? t("documents.vatReturn") : undefined;

  const issuer = seller.number;
  await takeTurn(db, "series", issuer);
  const issuedOn = today(clock.now());
  const year = Number(issuedOn.slice(0, 4));
  const [last] = await db
    .select({ sequence: max(documents.sequence) })
    .from(documents)
    .where(and(eq(documents.issuer, issuer), eq(documents.year, year)));
  const sequence = (last?.sequence ?? 0) + 1;
  const [document] = await db
    .insert(documents)
    .values({
      ...{ kind, ownerId, bookingId, paymentId, entryId, month, issuer, issuedOn, year, sequence },
      // The letters keep it apart from the invoices that the seller writes herself.
      number: `OP${year}-${String(sequence).padStart(5, "0")}`,
      total: totalOf(lines),
      vat: lines.reduce((sum, { vat }) => sum + vat, 0),
      content: { ...said, legalLanguage, exemption, vatReturn },
    })
    .returning();
  if (!document) throw new Error("The document was not stored");
  await queueDelivery({ db, clock }, document);
  return document;
}

/** What a document adds to what its buyer was billed. */
export const signed = ({ kind }: Pick<DocumentRow, "kind">, amount: Cents): Cents =>
  kind === "invoice" ? amount : 0 - amount;

export const keptYears = 10;

/** Whole years go at once, so that what stays of a series is whole. */
export async function eraseOldDocuments({ db, clock }: Store): Promise<void> {
  await db.delete(documents).where(lt(documents.year, Number(today(clock.now()).slice(0, 4)) - keptYears));
}

/** Brussels has two, so there the reader's counts. */
export function legalLanguageOf({ postcode }: Pick<Seller, "postcode">, reader: Language): Language {
  const code = Number(postcode);
  if (code < 1300) return reader === "nl" ? "nl" : "fr";
  if ((code >= 1500 && code < 4000) || code >= 8000) return "nl";
  return code >= 4700 && code < 4800 ? "de" : "fr";
}
