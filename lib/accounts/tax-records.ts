import { and, eq, inArray, lt, type SQL } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { instantOf, today } from "@/lib/core/brussels-time";
import { toDecimal } from "@/lib/core/money";
import { keptYears } from "@/lib/invoices/issue-document";
import { documents } from "@/lib/invoices/tables";
import { ledgerLines } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { inBatches } from "@/lib/platform/in-batches";
import { findProfile, legalNameOf } from "@/lib/tax/profile";
import { saveProfile, splitName } from "@/lib/tax/save-profile";
import { taxProfiles } from "@/lib/tax/tables";
import type { Account } from "./account";

/** Whether the tax office may still ask who she was, because money has moved for her spots. */
async function hasTaxRecords(db: Database, ownerId: string): Promise<boolean> {
  const [line] = await db
    .select({ id: ledgerLines.id })
    .from(ledgerLines)
    .where(and(eq(ledgerLines.ownerId, ownerId), eq(ledgerLines.account, "owed_to_owners")))
    .limit(1);
  return line !== undefined;
}

/** For an account that is being deleted: keeps who she was if the law asks for that, and otherwise erases it. */
export async function closeTaxProfile({ db, clock }: Store, { id, name, email, language }: Account) {
  if (!(await hasTaxRecords(db, id))) {
    await db.delete(taxProfiles).where(eq(taxProfiles.ownerId, id));
    return;
  }
  const profile = await findProfile(db, id);
  const names = profile?.legalForm === "company" ? { companyName: name || null } : splitName(name);
  await saveProfile(db, id, {
    ...(!(profile && legalNameOf(profile)) && names),
    lastEmail: email,
    lastLanguage: language,
    leftAt: clock.now(),
  });
}

/** They go with the documents of the year in which she left. */
export async function eraseOldTaxProfiles({ db, clock }: Store): Promise<void> {
  const firstKeptYear = Number(today(clock.now()).slice(0, 4)) - keptYears;
  await db.delete(taxProfiles).where(lt(taxProfiles.leftAt, instantOf(`${firstKeptYear}-01-01`, "00:00")));
}

export async function exportTaxRecords(db: Database, ownerId: string) {
  const profile = await findProfile(db, ownerId);
  return {
    tax_details: profile
      ? {
          tax_status: profile.status,
          legal_form: profile.legalForm,
          first_name: profile.firstName,
          last_name: profile.lastName,
          company_name: profile.companyName,
          enterprise_number: profile.enterpriseNumber,
          birth_date: profile.birthDate,
          tax_number: profile.taxNumber,
          tax_country: profile.taxCountry,
          street: profile.street,
          postcode: profile.postcode,
          city: profile.city,
          country: profile.country,
          iban: profile.iban,
          agreed_to_invoicing_at: profile.agreedAt,
          first_asked_at: profile.firstAskedAt,
          reminders: profile.reminders,
          reminded_at: profile.remindedAt,
        }
      : null,
    invoices: exportDocuments(db, eq(documents.ownerId, ownerId)),
  };
}

export const exportDriverDocuments = (db: Database, hers: SQL) =>
  exportDocuments(
    db,
    inArray(documents.bookingId, db.select({ id: bookings.id }).from(bookings).where(hers)),
  );

async function* exportDocuments(db: Database, which: SQL) {
  const { position } = documents;
  const positions = db.select({ key: position }).from(documents).where(which).orderBy(position);
  const read = (some: number[]) =>
    db.select().from(documents).where(inArray(position, some)).orderBy(position);
  for await (const { number, kind, issuedOn, total, vat, content } of inBatches(db, positions, read))
    yield {
      number,
      kind,
      issued_on: issuedOn,
      seller: content.seller,
      buyer: content.buyer,
      about: content.about,
      reference: content.reference,
      lines: content.lines.map((line) => ({
        ...line,
        amount: toDecimal(line.amount),
        vat: toDecimal(line.vat),
      })),
      total: toDecimal(total),
      vat: toDecimal(vat),
    };
}
