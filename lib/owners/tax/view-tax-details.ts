import { eq } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { formatCompanyNumber } from "@/lib/core/company";
import { formatIban, formatTaxNumber } from "@/lib/core/tax-numbers";
import { vatPercentOf } from "@/lib/core/vat";
import type { Store } from "@/lib/platform/context";
import { holdStartOf, isHeld } from "@/lib/tax/payout-hold";
import { findProfile, legalNameOf, missingDetails, sellerOf } from "@/lib/tax/profile";
import { splitName } from "@/lib/tax/save-profile";
import { readTurnoverWarning } from "./turnover";

export type TaxAnswers = Awaited<ReturnType<typeof readTaxAnswers>>;

/** What her form starts with, by its fields' names. Her account's name stands in until she has given one. */
export async function readTaxAnswers({ db }: Store, { actor }: { actor: Actor }) {
  const ownerId = userIdOf(actor);
  const profile = await findProfile(db, ownerId);
  const [user] = await db.select({ name: users.name }).from(users).where(eq(users.id, ownerId));
  const { firstName, lastName } = profile && legalNameOf(profile) ? profile : splitName(user?.name ?? "");
  const { enterpriseNumber: number, taxNumber, taxCountry = "BE", iban } = profile ?? {};
  return {
    tax_status: profile?.status ?? null,
    legal_form: profile?.legalForm ?? "person",
    first_name: firstName ?? "",
    last_name: lastName ?? "",
    company_name: profile?.companyName ?? "",
    enterprise_number: number ? formatCompanyNumber({ number, country: "BE" }) : "",
    birth_date: profile?.birthDate ?? "",
    tax_country: taxCountry,
    tax_number: taxNumber ? formatTaxNumber(taxNumber, taxCountry) : "",
    street: profile?.street ?? "",
    postcode: profile?.postcode ?? "",
    city: profile?.city ?? "",
    country: profile?.country ?? "BE",
    iban: iban ? formatIban(iban) : "",
    agrees: Boolean(profile?.agreedAt),
  };
}

/** What she must know or do about tax, for her other pages. */
export async function readTaxStanding(store: Store, { actor }: { actor: Actor }) {
  const profile = await findProfile(store.db, userIdOf(actor));
  const now = store.clock.now();
  const holdStart = holdStartOf(profile);
  return {
    isComplete: missingDetails(profile).length === 0,
    isHeld: isHeld(profile, now),
    holdStart: holdStart && holdStart > now ? holdStart : undefined,
    turnover: profile && (await readTurnoverWarning(store, profile)),
  };
}

/** The VAT that comes out of her prices. */
export async function readVatPercent({ db }: Store, { actor }: { actor: Actor }): Promise<number> {
  const profile = await findProfile(db, userIdOf(actor));
  return vatPercentOf(profile && sellerOf(profile)?.status);
}
