import { and, eq, gte, isNotNull, lt, max, min, sql } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { bookings } from "@/lib/bookings/tables";
import { addDays, type Day, hourMs, instantOf, today } from "@/lib/core/brussels-time";
import type { Seller } from "@/lib/core/company";
import { formatDay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { totalOf } from "@/lib/core/money";
import { type Month, monthOf } from "@/lib/core/months";
import { spreadVat } from "@/lib/core/vat";
import { postEntry } from "@/lib/payments/ledger";
import { isTaxedCommission } from "@/lib/payments/summaries/ledger-sums";
import { ledgerEntries, ledgerLines } from "@/lib/payments/tables";
import type { Platform, Store } from "@/lib/platform/context";
import { type Database, takeTurn } from "@/lib/platform/database";
import { translator } from "@/lib/platform/translator";
import { addressOf, findProfile, isBusiness, legalNameOf } from "@/lib/tax/profile";
import { issueDocument, legalLanguageOf, signed } from "./issue-document";
import { operatorAsSeller } from "./operator";
import { type Buyer, documents, invoicedMonths } from "./tables";

/**
 * Gives each owner one document for the commission of each month that is over, and books its VAT in that month.
 * While the settings do not say who the operator is, the months wait.
 */
export async function invoiceCommission(context: Pick<Platform, "db" | "clock" | "settings">): Promise<void> {
  const { db, clock } = context;
  const seller = operatorAsSeller(context.settings);
  const first = await findFirstOpenMonth(db);
  if (!seller || !first) return;
  // A payment of the month's last second may still be on its way into the ledger.
  const settledDay = today(new Date(clock.now().getTime() - hourMs));
  for (let month = monthOf(first, 0); month.to < settledDay; month = monthOf(first, month.index + 1)) {
    const owners = await db
      .selectDistinct({ id: ledgerLines.ownerId })
      .from(ledgerLines)
      .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
      .where(commissionIn(month))
      .orderBy(ledgerLines.ownerId);
    for (const { id } of owners)
      if (id) await db.transaction((tx) => invoiceOwner({ db: tx, clock }, seller, id, month));
    await db.insert(invoicedMonths).values({ month: month.from }).onConflictDoNothing();
  }
}

/** The first day of the first month whose commission is not all invoiced. Nothing before the first sale. */
export async function findFirstOpenMonth(db: Database): Promise<Day | undefined> {
  const [invoiced] = await db.select({ last: max(invoicedMonths.month) }).from(invoicedMonths);
  if (invoiced?.last) return monthOf(invoiced.last, 1).from;
  const [sale] = await db
    .select({ at: min(ledgerEntries.at) })
    .from(ledgerEntries)
    .where(and(eq(ledgerEntries.kind, "charge"), isNotNull(ledgerEntries.paymentId)));
  return sale?.at ? `${today(sale.at).slice(0, 7)}-01` : undefined;
}

const commissionIn = ({ from, to }: Month) =>
  and(
    isTaxedCommission,
    gte(ledgerEntries.at, instantOf(from, "00:00")),
    lt(ledgerEntries.at, instantOf(to, "24:00")),
  );

async function invoiceOwner(store: Store, seller: Seller, ownerId: string, month: Month): Promise<void> {
  const { db } = store;
  const { from, to } = month;
  await takeTurn(db, "series", seller.number);
  if (await db.$count(documents, and(eq(documents.ownerId, ownerId), eq(documents.month, from)))) return;
  const parts = await readParts(db, ownerId, month);
  if (totalOf(parts) === 0) return;

  const kind = totalOf(parts) > 0 ? "invoice" : "credit_note";
  const { buyer, language = legalLanguageOf(seller, "fr") } = await readBuyer(db, ownerId);
  const t = translator(language);
  const amounts = parts.map(({ amount }) => signed({ kind }, amount));
  const vat = spreadVat(amounts);
  const document = await issueDocument(store, {
    ...{ kind, ownerId, month: from, seller, buyer, language },
    about: t("documents.commission.about", {
      month: formatDay(from, language, { month: "long", year: "numeric" }),
    }),
    reference: from.slice(0, 7),
    period: { from, to },
    paidOn: to,
    corrects: kind === "credit_note" ? await findLastInvoice(db, ownerId) : undefined,
    lines: parts.map(({ spot, count, amount }, index) => ({
      name: t(amount > 0 ? "documents.commission.kept" : "documents.commission.returned", { count }),
      detail: spot,
      quantity: 1,
      amount: amounts[index] ?? 0,
      vat: vat[index] ?? 0,
    })),
    notes: [t(`documents.commission.settled.${kind}`)],
  });
  const due = signed(document, document.vat);
  await postEntry(store, {
    kind: "commission_invoiced",
    subject: document.id,
    bookingId: null,
    ownerId,
    at: new Date(instantOf(addDays(to, 1), "00:00").getTime() - 1000),
    amounts: { vat_in_commission: due, vat_due: -due },
  });
}

/** By spot, what was kept of payments and what went back with refunds. */
function readParts(db: Database, ownerId: string, month: Month) {
  const spot = sql<string>`min(concat(${bookings.place}->>'name', ', ', ${bookings.place}->>'city'))`;
  const isReturned = sql`${ledgerLines.amount} > 0`;
  return db
    .select({
      spot,
      count: sql`count(distinct ${bookings.id})`.mapWith(Number),
      amount: sql`-sum(${ledgerLines.amount})`.mapWith(Number),
    })
    .from(ledgerLines)
    .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
    .innerJoin(bookings, eq(bookings.id, ledgerLines.bookingId))
    .where(and(eq(ledgerLines.ownerId, ownerId), commissionIn(month)))
    .groupBy(bookings.spotId, isReturned)
    .orderBy(spot, bookings.spotId, isReturned);
}

/** The VAT is due whether or not she has given her details, so the invoice says what is known. */
async function readBuyer(db: Database, ownerId: string): Promise<{ buyer: Buyer; language?: Language }> {
  const [user] = await db.select().from(users).where(eq(users.id, ownerId));
  const profile = await findProfile(db, ownerId);
  const name =
    (profile && legalNameOf(profile)) || user?.name || user?.email || profile?.lastEmail || ownerId;
  const number = (isBusiness(profile?.status) && profile?.enterpriseNumber) || undefined;
  return {
    buyer: { name, number, country: "BE", ...(profile && addressOf(profile)) },
    language: user?.language ?? profile?.lastLanguage ?? undefined,
  };
}

async function findLastInvoice(db: Database, ownerId: string) {
  const [invoice] = await db
    .select({ number: documents.number, issuedOn: documents.issuedOn })
    .from(documents)
    .where(and(eq(documents.ownerId, ownerId), eq(documents.kind, "invoice"), isNotNull(documents.month)))
    .orderBy(sql`${documents.month} desc`)
    .limit(1);
  return invoice;
}
