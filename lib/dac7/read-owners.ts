import { and, desc, eq, gt, inArray, isNotNull, sql } from "drizzle-orm";
import { union } from "drizzle-orm/pg-core";
import { users } from "@/lib/auth/tables";
import { bookings } from "@/lib/bookings/tables";
import { type Address, formatAddress } from "@/lib/core/company";
import type { Cents } from "@/lib/core/money";
import { type QuarterFigures, readQuarters } from "@/lib/payouts/earnings/yearly-statement";
import { payoutAccounts } from "@/lib/payouts/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { addressOf, isBusiness, legalNameOf, missingDetails, type TaxDetail } from "@/lib/tax/profile";
import { type TaxProfile, taxProfiles } from "@/lib/tax/tables";
import { readPlaceNumbers } from "./places";
import { dac7Messages, dac7Parts } from "./tables";
import { wholeEuros } from "./whole-euros";
import type { Account, Entity, Person, Property } from "./xml";
import { docTypes, fitLine, readRecord, readSeller, sellerBody } from "./xml";

/** An owner in one year: what the books say of her now, and what the tax office was last told. */
export interface ReportableOwner {
  ownerId: string;
  name: string | undefined;
  email: string | undefined;
  missing: TaxDetail[];
  /** Undefined where the schema has no room for her: it demands a name, and of a person a birth date. */
  party: Person | Entity | undefined;
  account: Account | undefined;
  /** Empty if she was filed, and has no figures in this year any more. */
  properties: Property[];
  /** To the cent, as in the ledger. */
  share: Cents;
  commission: Cents;
  filed: { id: string; body: string } | undefined;
}

export const bodyOf = ({ party, account, properties }: ReportableOwner) =>
  party && properties.length > 0 ? sellerBody(party, account, properties) : undefined;

const ownersAtOnce = 250;

/** Everyone with figures in the year or a filed record of it. Only a few are in memory at a time. */
export async function* eachOwner(store: Store, year: number): AsyncGenerator<ReportableOwner> {
  for (let after: string | undefined = ""; after !== undefined; ) {
    const ids = await ownersAfter(store.db, after);
    if (ids.length > 0) yield* await readOwners(store, year, ids);
    after = ids.at(-1);
  }
}

async function ownersAfter(db: Database, after: string): Promise<string[]> {
  const next = (table: typeof bookings | typeof dac7Parts) =>
    db
      .selectDistinct({ id: sql<string>`${table.ownerId}`.as("id") })
      .from(table)
      .where(gt(table.ownerId, after))
      .orderBy(sql`1`)
      .limit(ownersAtOnce);
  const rows = await union(next(bookings), next(dac7Parts)).orderBy(sql`1`).limit(ownersAtOnce);
  return rows.map(({ id }) => id);
}

export async function readOwners(store: Store, year: number, ids: string[]): Promise<ReportableOwner[]> {
  const { db } = store;
  const quarters = new Map(ids.map((id) => [id, [] as QuarterFigures[]]));
  for (const row of await readQuarters(store, year, ids)) quarters.get(row.ownerId)?.push(row);
  const profiles = byId(await db.select().from(taxProfiles).where(inArray(taxProfiles.ownerId, ids)));
  const accounts = byId(
    await db
      .select({
        ownerId: users.id,
        name: users.name,
        email: users.email,
        stripeId: payoutAccounts.stripeAccountId,
      })
      .from(users)
      .leftJoin(payoutAccounts, eq(payoutAccounts.ownerId, users.id))
      .where(inArray(users.id, ids)),
  );
  const numbersOf = await readPlaceNumbers(db, ids);
  const records = byId(await readFiledRecords(db, year, ids));

  return [...quarters].flatMap(([ownerId, rows]) => {
    const [profile, user, last] = [profiles.get(ownerId), accounts.get(ownerId), records.get(ownerId)];
    const filed = last && last.docType !== docTypes.withdrawn ? readRecord(last.xml) : undefined;
    const properties = propertiesOf(rows, numbersOf);
    if (properties.length === 0 && !filed) return [];
    return {
      ownerId,
      name: fitLine(profile && legalNameOf(profile)) ?? fitLine(user?.name),
      email: user?.email ?? profile?.lastEmail ?? undefined,
      missing: missingDetails(profile),
      party: profile && partyOf(profile, user?.name),
      // Her Stripe account's id goes with her account, which is no reason to correct a report.
      account:
        accountOf(profile?.iban, user?.stripeId) ??
        (!user && filed ? readSeller(filed.body).account : undefined),
      properties,
      share: rows.reduce((sum, { share }) => sum + share, 0),
      commission: rows.reduce((sum, { commission }) => sum + commission, 0),
      filed,
    };
  });
}

const byId = <Row extends { ownerId: string | null }>(rows: Row[]) =>
  new Map(rows.map((row) => [row.ownerId, row]));

function readFiledRecords(db: Database, year: number, ownerIds: string[]) {
  const { ownerId, docType, xml } = dac7Parts;
  return db
    .selectDistinctOn([ownerId], { ownerId, docType, xml })
    .from(dac7Parts)
    .innerJoin(dac7Messages, eq(dac7Messages.id, dac7Parts.messageId))
    .where(and(inArray(ownerId, ownerIds), eq(dac7Messages.year, year), isNotNull(dac7Messages.filedAt)))
    .orderBy(ownerId, desc(dac7Messages.sequence));
}

function partyOf(profile: TaxProfile, accountName: string | undefined): Person | Entity | undefined {
  const { country, birthDate, taxNumber, taxCountry } = profile;
  const enterpriseNumber = profile.enterpriseNumber ?? undefined;
  const name = fitLine(legalNameOf(profile)) ?? fitLine(accountName);
  if (!name) return undefined;
  const vatNumber = isBusiness(profile.status) && enterpriseNumber ? `BE${enterpriseNumber}` : undefined;
  const party = { name, country, address: addressOf(profile), vatNumber };
  if (profile.legalForm === "company") return { ...party, enterpriseNumber };
  if (!birthDate) return undefined;
  const [firstName, lastName] = [fitLine(profile.firstName), fitLine(profile.lastName)];
  return {
    ...party,
    ...(firstName && lastName && { firstName, name: lastName }),
    birthDate,
    tax: taxNumber ? { number: taxNumber, country: taxCountry } : undefined,
  };
}

function accountOf(iban?: string | null, stripeId?: string | null): Account | undefined {
  if (iban) return { type: "IBAN", number: iban };
  return stripeId ? { type: "Stripe", number: stripeId } : undefined;
}

const addressAt = ({ street, houseNumber, postcode, city }: QuarterFigures["place"]): Address => ({
  street: fitLine([street, houseNumber].filter(Boolean).join(" ")) ?? "",
  postcode,
  city: fitLine(city) ?? "",
  country: "BE",
});

/**
 * A property is a spot at one address. Only her own amounts decide how hers are rounded, so that correcting one
 * owner changes no other.
 */
function propertiesOf(
  rows: QuarterFigures[],
  numbersOf: Awaited<ReturnType<typeof readPlaceNumbers>>,
): Property[] {
  const addressOfRow = (row: QuarterFigures) => addressAt({ ...row.place, ...numbersOf(row) });
  const groups = new Map<string, [QuarterFigures, ...QuarterFigures[]]>();
  for (const row of rows) {
    const key = `${row.spotId} ${formatAddress(addressOfRow(row))}`;
    groups.set(key, [row, ...(groups.get(key) ?? [])]);
  }
  const [roundShare, roundFees] = [wholeEuros(), wholeEuros()];
  return (
    [...groups.values()]
      // A transfer alone pays what an earlier year has credited, and reported.
      .filter((group) => group.some(({ share, commission }) => share !== 0 || commission !== 0))
      .map((group) => {
        const byQuarter = (figure: "share" | "commission" | "bookings") =>
          [1, 2, 3, 4].map((quarter) => group.find((row) => row.quarter === quarter)?.[figure] ?? 0);
        return {
          address: addressOfRow(group[0]),
          landRegisterNumber: numbersOf(group[0]).landRegisterNumber ?? undefined,
          consideration: byQuarter("share").map(roundShare),
          fees: byQuarter("commission").map(roundFees),
          stays: byQuarter("bookings"),
          daysLet: new Set(group.flatMap(({ days }) => days)).size,
        };
      })
  );
}
