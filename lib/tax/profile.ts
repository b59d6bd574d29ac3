import { eq, sql } from "drizzle-orm";
import type { Address, Seller } from "@/lib/core/company";
import { builtOnce } from "@/lib/platform/built-once";
import type { Database } from "@/lib/platform/database";
import { type TaxProfile, taxProfiles } from "./tables";

const profileOfOwner = builtOnce((db) =>
  db
    .select()
    .from(taxProfiles)
    .where(eq(taxProfiles.ownerId, sql.placeholder("ownerId"))),
);

export async function findProfile(db: Database, ownerId: string): Promise<TaxProfile | undefined> {
  const [profile] = await profileOfOwner(db).execute({ ownerId });
  return profile;
}

/** Only a business that has said who it is, and has agreed, gives invoices. */
export async function findSeller(db: Database, ownerId: string): Promise<Seller | undefined> {
  return sellerOf(await findProfile(db, ownerId));
}

export function sellerOf(profile: TaxProfile | undefined): Seller | undefined {
  if (!profile?.agreedAt || !isBusiness(profile.status)) return undefined;
  const [name, address, number] = [legalNameOf(profile), addressOf(profile), profile.enterpriseNumber];
  return name && address && number ? { status: profile.status, name, number, ...address } : undefined;
}

export const isBusiness = (status: TaxProfile["status"] | undefined): status is Seller["status"] =>
  status === "small" || status === "vat";

export function legalNameOf({ legalForm, companyName, firstName, lastName }: TaxProfile): string | undefined {
  return (
    (legalForm === "company" ? companyName : [firstName, lastName].filter(Boolean).join(" ")) || undefined
  );
}

export function addressOf({ street, postcode, city, country }: TaxProfile): Address | undefined {
  return street && postcode && city ? { street, postcode, city, country } : undefined;
}

export const taxDetails = [
  "status",
  "name",
  "address",
  "enterprise_number",
  "birth_date",
  "tax_number",
] as const;
export type TaxDetail = (typeof taxDetails)[number];

/** What the yearly report still needs of her. */
export function missingDetails(profile: TaxProfile | undefined): TaxDetail[] {
  const isCompany = profile?.legalForm === "company";
  const isKnown: Record<TaxDetail, unknown> = {
    status: profile?.status,
    name: profile && legalNameOf(profile),
    address: profile && addressOf(profile),
    enterprise_number: profile?.enterpriseNumber || !(isCompany || isBusiness(profile?.status)),
    birth_date: profile?.birthDate || isCompany,
    tax_number: profile?.taxNumber || isCompany,
  };
  return taxDetails.filter((detail) => !isKnown[detail]);
}
